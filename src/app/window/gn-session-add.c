/* How runs enter a session: in place of others, beside them, or read again. */

#include "config.h"

#include "app/window/gn-session-private.h"

#include "views/gn-views.h"

static void
append_runs (GnSession *self, GPtrArray *runs)
{
  g_autoptr (GHashTable) open_sources = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean any_complete = FALSE;

  for (guint i = 0; i < self->runs->len; i++)
    g_hash_table_add (open_sources, (char *) gn_run_get_source (g_ptr_array_index (self->runs, i)));
  for (guint i = 0; i < runs->len; i++)
    any_complete |= gn_run_is_complete (g_ptr_array_index (runs, i));

  for (guint i = 0; i < runs->len; i++)
    {
      GnRun *run = g_ptr_array_index (runs, i);
      GnRunState state = { .ticked = gn_run_is_complete (run) || !any_complete };

      if (g_hash_table_contains (open_sources, gn_run_get_source (run)))
        continue;
      g_array_append_val (self->order, self->runs->len);
      g_array_append_val (self->states, state);
      g_ptr_array_add (self->runs, g_object_ref (run));
    }
}

/* The run to show first, among those from number @first on. */
static guint
find_default_run (GnSession *self, guint first)
{
  g_autoptr (GnView) view = gn_views_create ("tree");
  g_autoptr (GnRunSet) candidates = gn_run_set_new (self->runs);
  const GnRunEntry *entry;

  for (guint number = first; number < self->runs->len; number++)
    if (gn_session_get_position (self, number) != GN_NONE)
      gn_session_pick (self, candidates, number);
  entry = gn_view_find_default_run (view, candidates);
  return entry != NULL ? entry->number : first;
}

static void
append_messages (GPtrArray *to, GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (g_ptr_array_index (from, i)));
}

/* Returns: (transfer full): by number, a name for each run that survives reading its file again */
static GPtrArray *
identify_runs (GPtrArray *runs)
{
  GPtrArray *identities = g_ptr_array_new_with_free_func (g_free);
  guint index = 0;

  for (guint i = 0; i < runs->len; i++)
    {
      const char *source = gn_run_get_source (runs->pdata[i]);

      index = i > 0 && g_str_equal (source, gn_run_get_source (runs->pdata[i - 1])) ? index + 1 : 0;
      g_ptr_array_add (identities, g_strdup_printf ("%u %s", index, source));
    }
  return identities;
}

/* Returns: (transfer full) (element-type guint): for each of @old, its number among @runs, or
 * GN_NONE */
static GArray *
find_runs_again (GPtrArray *old, GPtrArray *runs)
{
  g_autoptr (GPtrArray) old_ids = identify_runs (old);
  g_autoptr (GPtrArray) new_ids = identify_runs (runs);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < old->len; i++)
    {
      guint number;

      if (!g_ptr_array_find_with_equal_func (new_ids, old_ids->pdata[i], g_str_equal, &number))
        number = GN_NONE;
      g_array_append_val (numbers, number);
    }
  return numbers;
}

/* A group whose runs no longer go together stays apart. */
static void
restore_group (GnSession *self, GArray *old_numbers, GArray *new_numbers)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < old_numbers->len; i++)
    {
      guint number = g_array_index (new_numbers, guint, g_array_index (old_numbers, guint, i));

      if (number != GN_NONE)
        g_array_append_val (numbers, number);
    }
  if (numbers->len > 1)
    gn_session_form_group (self, numbers, NULL);
}

static void
reload_runs (GnSession *self, GPtrArray *runs)
{
  g_autoptr (GPtrArray) groups = gn_session_dissolve_groups (self);
  g_autoptr (GArray) numbers = find_runs_again (self->runs, runs);
  g_autoptr (GArray) old_order = g_array_copy (self->order);
  g_autoptr (GArray) old_states = g_steal_pointer (&self->states);
  guint old_current = self->current;
  guint old_baseline = self->baseline;
  guint n_kept = 0;

  self->states = gn_run_states_new ();
  gn_session_forget_all (self);
  append_runs (self, runs);
  for (guint i = 0; i < old_order->len; i++)
    {
      guint old = g_array_index (old_order, guint, i);
      GnRunState *state = &g_array_index (old_states, GnRunState, old);
      guint number = g_array_index (numbers, guint, old);

      if (number == GN_NONE)
        continue;
      *gn_session_get_state (self, number) =
          (GnRunState){ state->ticked, g_steal_pointer (&state->name) };
      gn_session_place (self, number, n_kept++);
      if (old == old_current)
        self->current = number;
      if (old == old_baseline)
        self->baseline = number;
    }
  for (guint i = 0; i < groups->len; i++)
    restore_group (self, groups->pdata[i], numbers);
  g_signal_emit_by_name (self, "renumbered", numbers);
}

void
gn_session_add (GnSession *self, GnOpened *opened, GPtrArray *inputs, GnLoadOptions *options,
                GnAddMode mode)
{
  guint first_new = mode == GN_ADD_BESIDE ? self->runs->len : 0;

  if (mode == GN_ADD_REPLACE)
    gn_session_close_all (self);
  if (mode == GN_ADD_RELOAD)
    reload_runs (self, opened->runs);
  else
    append_runs (self, opened->runs);
  if (self->runs->len == first_new && mode == GN_ADD_BESIDE)
    return;

  gn_options_assign (GN_OPTIONS (self->load_options), GN_OPTIONS (options));
  for (guint i = 0; i < inputs->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->inputs, inputs->pdata[i],
                                           (GEqualFunc) g_file_equal, NULL) ||
        mode != GN_ADD_BESIDE)
      g_ptr_array_add (self->inputs, g_object_ref (g_ptr_array_index (inputs, i)));
  append_messages (self->broken_files, opened->errors);
  append_messages (self->broken_files, opened->broken);
  append_messages (self->skipped_files, opened->skipped);
  if (self->runs->len > first_new && (mode != GN_ADD_RELOAD || self->current == GN_NONE))
    self->current = find_default_run (self, first_new);
  gn_session_emit_runs_changed (self);
}
