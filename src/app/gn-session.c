#include "config.h"

#include "app/gn-session.h"

#include "analysis/gn-repeats.h"
#include "views/gn-views.h"

typedef struct
{
  gboolean ticked;
  char *name; /* the user's, or NULL */

  /* Of a run that stands for a group, else NULL. */
  GArray *repeats; /* guint: their numbers, its own first */
  GnRun *original;
} RunState;

struct _GnSession
{
  GObject parent_instance;

  GPtrArray *inputs;
  GnLoadOptions *load_options;
  GPtrArray *broken_files;
  GPtrArray *skipped_files;

  GPtrArray *runs; /* by number */
  GArray *states;  /* RunState, by number */
  GArray *order;   /* guint: numbers, as the user has arranged them; no later repeats of groups */
  GnRunSet *all;   /* every run, picked in that order */
  guint current;
  guint baseline;
};

enum
{
  SIGNAL_RUNS_CHANGED,
  SIGNAL_TICKS_CHANGED,
  SIGNAL_CURRENT_CHANGED,
  SIGNAL_REPLACED,
  SIGNAL_BASELINE_MARKED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnSession, gn_session, G_TYPE_OBJECT)

static RunState *
state_of (GnSession *self, guint number)
{
  return &g_array_index (self->states, RunState, number);
}

static void
clear_state (gpointer data)
{
  RunState *state = data;

  g_free (state->name);
  g_clear_pointer (&state->repeats, g_array_unref);
  g_clear_object (&state->original);
}

static GArray *
states_new (void)
{
  GArray *states = g_array_new (FALSE, FALSE, sizeof (RunState));

  g_array_set_clear_func (states, clear_state);
  return states;
}

static void
pick (GnSession *self, GnRunSet *set, guint number)
{
  gn_run_set_pick (set, number, state_of (self, number)->name);
}

static void
runs_changed (GnSession *self)
{
  g_clear_object (&self->all);
  self->all = gn_run_set_new (self->runs);
  gn_run_set_set_baseline (self->all, self->baseline);
  for (guint i = 0; i < self->order->len; i++)
    pick (self, self->all, g_array_index (self->order, guint, i));
  g_signal_emit (self, signals[SIGNAL_RUNS_CHANGED], 0);
}

static void
forget_all (GnSession *self)
{
  g_ptr_array_set_size (self->inputs, 0);
  g_ptr_array_set_size (self->broken_files, 0);
  g_ptr_array_set_size (self->skipped_files, 0);
  g_ptr_array_set_size (self->runs, 0);
  g_array_set_size (self->states, 0);
  g_array_set_size (self->order, 0);
  self->current = self->baseline = GN_NONE;
}

static void
close_all (GnSession *self)
{
  forget_all (self);
  g_signal_emit (self, signals[SIGNAL_REPLACED], 0);
}

static void
place (GnSession *self, guint number, guint position)
{
  g_array_remove_index (self->order, gn_session_get_position (self, number));
  g_array_insert_val (self->order, position, number);
}

static void
gn_session_finalize (GObject *object)
{
  GnSession *self = GN_SESSION (object);

  g_ptr_array_unref (self->inputs);
  g_object_unref (self->load_options);
  g_ptr_array_unref (self->broken_files);
  g_ptr_array_unref (self->skipped_files);
  g_ptr_array_unref (self->runs);
  g_array_unref (self->states);
  g_array_unref (self->order);
  g_object_unref (self->all);

  G_OBJECT_CLASS (gn_session_parent_class)->finalize (object);
}

static void
gn_session_class_init (GnSessionClass *klass)
{
  static const char *const names[N_SIGNALS] = { "runs-changed", "ticks-changed", "current-changed",
                                                "replaced", "baseline-marked" };

  G_OBJECT_CLASS (klass)->finalize = gn_session_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], GN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
gn_session_init (GnSession *self)
{
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  self->load_options = gn_load_options_new ();
  self->broken_files = g_ptr_array_new_with_free_func (g_free);
  self->skipped_files = g_ptr_array_new_with_free_func (g_free);
  self->runs = g_ptr_array_new_with_free_func (g_object_unref);
  self->states = states_new ();
  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->all = gn_run_set_new (self->runs);
  self->current = self->baseline = GN_NONE;
}

GnSession *
gn_session_new (void)
{
  return g_object_new (GN_TYPE_SESSION, NULL);
}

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
      RunState state = { .ticked = gn_run_is_complete (run) || !any_complete };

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
      pick (self, candidates, number);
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

static void
replace_run (GnSession *self, guint number, GnRun *run)
{
  g_object_unref (self->runs->pdata[number]);
  self->runs->pdata[number] = run;
}

static void
dissolve_group (GnSession *self, guint number)
{
  RunState *state = state_of (self, number);
  g_autoptr (GArray) repeats = g_steal_pointer (&state->repeats);

  if (repeats == NULL)
    return;
  replace_run (self, number, g_steal_pointer (&state->original));
  g_array_insert_vals (self->order, gn_session_get_position (self, number) + 1,
                       &g_array_index (repeats, guint, 1), repeats->len - 1);
}

static gboolean
form_group (GnSession *self, GArray *numbers, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  guint first = g_array_index (numbers, guint, 0);
  GArray *repeats;
  GnRun *group;

  for (guint i = 0; i < numbers->len; i++)
    g_ptr_array_add (runs, self->runs->pdata[g_array_index (numbers, guint, i)]);
  group = gn_repeats_group (runs, error);
  if (group == NULL)
    return FALSE;

  repeats = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i);
      GArray *inner = state_of (self, number)->repeats;

      g_array_append_vals (repeats, inner != NULL ? (gpointer) inner->data : &number,
                           inner != NULL ? inner->len : 1);
      dissolve_group (self, number);
    }
  for (guint i = 1; i < repeats->len; i++)
    {
      guint number = g_array_index (repeats, guint, i);

      g_array_remove_index (self->order, gn_session_get_position (self, number));
      self->current = self->current == number ? first : self->current;
      self->baseline = self->baseline == number ? first : self->baseline;
    }
  state_of (self, first)->repeats = repeats;
  state_of (self, first)->original = g_object_ref (self->runs->pdata[first]);
  replace_run (self, first, group);
  return TRUE;
}

/* Returns: (transfer full): the numbers that each group had */
static GPtrArray *
dissolve_groups (GnSession *self)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint number = 0; number < self->runs->len; number++)
    if (state_of (self, number)->repeats != NULL)
      {
        g_ptr_array_add (groups, g_array_ref (state_of (self, number)->repeats));
        dissolve_group (self, number);
      }
  return groups;
}

/* A group whose runs no longer go together stays apart. */
static void
restore_group (GnSession *self, GArray *old_numbers, GPtrArray *old_ids, GPtrArray *new_ids)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  guint number;

  for (guint i = 0; i < old_numbers->len; i++)
    if (g_ptr_array_find_with_equal_func (
            new_ids, old_ids->pdata[g_array_index (old_numbers, guint, i)], g_str_equal, &number))
      g_array_append_val (numbers, number);
  if (numbers->len > 1)
    form_group (self, numbers, NULL);
}

static void
reload_runs (GnSession *self, GPtrArray *runs)
{
  g_autoptr (GPtrArray) groups = dissolve_groups (self);
  g_autoptr (GPtrArray) old_ids = identify_runs (self->runs);
  g_autoptr (GPtrArray) new_ids = identify_runs (runs);
  g_autoptr (GArray) old_order = g_array_copy (self->order);
  g_autoptr (GArray) old_states = g_steal_pointer (&self->states);
  guint old_current = self->current;
  guint old_baseline = self->baseline;
  guint n_kept = 0;

  self->states = states_new ();
  forget_all (self);
  append_runs (self, runs);
  for (guint i = 0; i < old_order->len; i++)
    {
      guint old = g_array_index (old_order, guint, i);
      RunState *state = &g_array_index (old_states, RunState, old);
      guint number;

      if (!g_ptr_array_find_with_equal_func (new_ids, old_ids->pdata[old], g_str_equal, &number))
        continue;
      *state_of (self, number) = (RunState){ state->ticked, g_steal_pointer (&state->name) };
      place (self, number, n_kept++);
      if (old == old_current)
        self->current = number;
      if (old == old_baseline)
        self->baseline = number;
    }
  for (guint i = 0; i < groups->len; i++)
    restore_group (self, groups->pdata[i], old_ids, new_ids);
}

void
gn_session_add (GnSession *self, GnOpened *opened, GPtrArray *inputs, GnLoadOptions *options,
                GnAddMode mode)
{
  guint first_new = mode == GN_ADD_BESIDE ? self->runs->len : 0;

  if (mode == GN_ADD_REPLACE)
    close_all (self);
  if (mode == GN_ADD_RELOAD)
    reload_runs (self, opened->runs);
  else
    append_runs (self, opened->runs);
  if (self->runs->len == first_new && mode == GN_ADD_BESIDE)
    return;

  gn_options_assign (GN_OPTIONS (self->load_options), GN_OPTIONS (options));
  for (guint i = 0; i < inputs->len; i++)
    g_ptr_array_add (self->inputs, g_object_ref (g_ptr_array_index (inputs, i)));
  append_messages (self->broken_files, opened->errors);
  append_messages (self->broken_files, opened->warnings);
  append_messages (self->skipped_files, opened->skipped);
  if (self->runs->len > first_new && (mode != GN_ADD_RELOAD || self->current == GN_NONE))
    self->current = find_default_run (self, first_new);
  runs_changed (self);
}

void
gn_session_clear (GnSession *self)
{
  close_all (self);
  runs_changed (self);
}

GPtrArray *
gn_session_get_inputs (GnSession *self)
{
  return self->inputs;
}

GnLoadOptions *
gn_session_get_load_options (GnSession *self)
{
  return self->load_options;
}

GPtrArray *
gn_session_get_broken_files (GnSession *self)
{
  return self->broken_files;
}

GPtrArray *
gn_session_get_skipped_files (GnSession *self)
{
  return self->skipped_files;
}

guint
gn_session_get_n_runs (GnSession *self)
{
  return self->order->len;
}

const GnRunEntry *
gn_session_get_entry (GnSession *self, guint position)
{
  return gn_run_set_get_picked (self->all, position);
}

const GnRunEntry *
gn_session_find_entry (GnSession *self, guint number)
{
  guint position = gn_session_get_position (self, number);

  return position != GN_NONE ? gn_session_get_entry (self, position) : NULL;
}

guint
gn_session_get_position (GnSession *self, guint number)
{
  for (guint i = 0; i < self->order->len; i++)
    if (g_array_index (self->order, guint, i) == number)
      return i;
  return GN_NONE;
}

void
gn_session_move (GnSession *self, guint number, guint position)
{
  g_return_if_fail (number < self->runs->len && position < self->order->len);

  place (self, number, position);
  runs_changed (self);
}

void
gn_session_sort (GnSession *self, GnRunOrder order)
{
  gn_sort_runs (self->order, self->all, GN_RUN_ORDER_OPENED);
  gn_sort_runs (self->order, self->all, order);
  runs_changed (self);
}

void
gn_session_rename (GnSession *self, guint number, const char *name)
{
  g_autofree char *old = state_of (self, number)->name;

  state_of (self, number)->name = g_strdup (name);
  runs_changed (self);
}

void
gn_session_tick_last (GnSession *self)
{
  for (guint number = 0; number < self->runs->len; number++)
    state_of (self, number)->ticked = gn_run_set_is_last_of_source (self->all, number);
  g_signal_emit (self, signals[SIGNAL_TICKS_CHANGED], 0);
}

gboolean
gn_session_is_ticked (GnSession *self, guint number)
{
  return state_of (self, number)->ticked;
}

void
gn_session_set_ticked (GnSession *self, guint number, gboolean ticked)
{
  if (state_of (self, number)->ticked == ticked)
    return;

  state_of (self, number)->ticked = ticked;
  g_signal_emit (self, signals[SIGNAL_TICKS_CHANGED], 0);
}

guint
gn_session_get_current (GnSession *self)
{
  return self->current;
}

void
gn_session_set_current (GnSession *self, guint number)
{
  if (self->current == number)
    return;

  self->current = number;
  g_signal_emit (self, signals[SIGNAL_CURRENT_CHANGED], 0);
}

guint
gn_session_get_baseline (GnSession *self)
{
  return self->baseline;
}

void
gn_session_set_baseline (GnSession *self, guint number)
{
  g_return_if_fail (number == GN_NONE || gn_session_get_position (self, number) != GN_NONE);

  if (self->baseline == number)
    return;

  self->baseline = number;
  runs_changed (self);
  g_signal_emit (self, signals[SIGNAL_BASELINE_MARKED], 0);
}

gboolean
gn_session_group (GnSession *self, GArray *numbers, GError **error)
{
  g_return_val_if_fail (numbers->len > 1, FALSE);

  if (!form_group (self, numbers, error))
    return FALSE;
  runs_changed (self);
  return TRUE;
}

void
gn_session_ungroup (GnSession *self, guint number)
{
  dissolve_group (self, number);
  runs_changed (self);
}

GArray *
gn_session_get_repeats (GnSession *self, guint number)
{
  return state_of (self, number)->repeats;
}

guint
gn_session_get_n_opened_runs (GnSession *self)
{
  return self->runs->len;
}

GnRun *
gn_session_get_opened_run (GnSession *self, guint number)
{
  g_return_val_if_fail (number < self->runs->len, NULL);

  return state_of (self, number)->original != NULL ? state_of (self, number)->original
                                                   : self->runs->pdata[number];
}

gboolean
gn_session_supports (GnSession *self, GnView *view)
{
  return gn_view_has_enough_runs (view, self->all);
}

GnRunSet *
gn_session_pick_runs (GnSession *self, GnView *view)
{
  GnRunSet *set = gn_run_set_new (self->runs);

  gn_run_set_set_baseline (set, self->baseline);
  if (GN_VIEW_GET_CLASS (view)->two_runs)
    {
      const GnRunEntry *base, *other;

      if (gn_view_find_pair (view, self->all, self->current, &base, &other))
        {
          pick (self, set, base->number);
          pick (self, set, other->number);
        }
    }
  else if (!GN_VIEW_GET_CLASS (view)->one_run)
    {
      for (guint i = 0; i < self->order->len; i++)
        if (gn_session_is_ticked (self, g_array_index (self->order, guint, i)))
          pick (self, set, g_array_index (self->order, guint, i));
    }
  else if (self->current != GN_NONE &&
           gn_view_supports (view, g_ptr_array_index (self->runs, self->current)))
    {
      pick (self, set, self->current);
    }
  else
    {
      const GnRunEntry *entry = gn_view_find_default_run (view, self->all);

      if (entry != NULL)
        pick (self, set, entry->number);
    }
  return set;
}
