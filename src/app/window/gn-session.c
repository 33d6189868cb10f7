#include "config.h"

#include "app/window/gn-session-private.h"

enum
{
  SIGNAL_RUNS_CHANGED,
  SIGNAL_TICKS_CHANGED,
  SIGNAL_CURRENT_CHANGED,
  SIGNAL_REPLACED,
  SIGNAL_BASELINE_MARKED,
  SIGNAL_RENUMBERED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnSession, gn_session, G_TYPE_OBJECT)

GnRunState *
gn_session_get_state (GnSession *self, guint number)
{
  return &g_array_index (self->states, GnRunState, number);
}

static void
clear_state (gpointer data)
{
  GnRunState *state = data;

  g_free (state->name);
  g_clear_pointer (&state->repeats, g_array_unref);
  g_clear_object (&state->original);
}

GArray *
gn_run_states_new (void)
{
  GArray *states = g_array_new (FALSE, FALSE, sizeof (GnRunState));

  g_array_set_clear_func (states, clear_state);
  return states;
}

void
gn_session_pick (GnSession *self, GnRunSet *set, guint number)
{
  gn_run_set_pick (set, number, gn_session_get_state (self, number)->name);
}

void
gn_session_emit_runs_changed (GnSession *self)
{
  g_clear_object (&self->all);
  self->all = gn_run_set_new (self->runs);
  gn_run_set_set_baseline (self->all, self->baseline);
  for (guint i = 0; i < self->order->len; i++)
    gn_session_pick (self, self->all, g_array_index (self->order, guint, i));
  g_signal_emit (self, signals[SIGNAL_RUNS_CHANGED], 0);
}

void
gn_session_forget_all (GnSession *self)
{
  g_ptr_array_set_size (self->inputs, 0);
  g_ptr_array_set_size (self->broken_files, 0);
  g_ptr_array_set_size (self->skipped_files, 0);
  g_ptr_array_set_size (self->runs, 0);
  g_array_set_size (self->states, 0);
  g_array_set_size (self->order, 0);
  self->current = self->baseline = GN_NONE;
}

void
gn_session_close_all (GnSession *self)
{
  gn_session_forget_all (self);
  g_signal_emit (self, signals[SIGNAL_REPLACED], 0);
}

void
gn_session_place (GnSession *self, guint number, guint position)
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
  static const char *const names[] = { "runs-changed", "ticks-changed", "current-changed",
                                       "replaced", "baseline-marked" };

  G_OBJECT_CLASS (klass)->finalize = gn_session_finalize;

  signals[SIGNAL_RENUMBERED] = g_signal_new ("renumbered", GN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                             NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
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
  self->states = gn_run_states_new ();
  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->all = gn_run_set_new (self->runs);
  self->current = self->baseline = GN_NONE;
}

GnSession *
gn_session_new (void)
{
  return g_object_new (GN_TYPE_SESSION, NULL);
}

void
gn_session_clear (GnSession *self)
{
  gn_session_close_all (self);
  gn_session_emit_runs_changed (self);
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

  gn_session_place (self, number, position);
  gn_session_emit_runs_changed (self);
}

void
gn_session_sort (GnSession *self, GnRunOrder order)
{
  gn_sort_runs (self->order, self->all, GN_RUN_ORDER_OPENED);
  gn_sort_runs (self->order, self->all, order);
  gn_session_emit_runs_changed (self);
}

void
gn_session_rename (GnSession *self, guint number, const char *name)
{
  g_autofree char *old = gn_session_get_state (self, number)->name;

  gn_session_get_state (self, number)->name = g_strdup (name);
  gn_session_emit_runs_changed (self);
}

void
gn_session_tick_last (GnSession *self)
{
  for (guint number = 0; number < self->runs->len; number++)
    gn_session_get_state (self, number)->ticked = gn_run_set_is_last_of_source (self->all, number);
  g_signal_emit (self, signals[SIGNAL_TICKS_CHANGED], 0);
}

gboolean
gn_session_is_ticked (GnSession *self, guint number)
{
  return gn_session_get_state (self, number)->ticked;
}

void
gn_session_set_ticked (GnSession *self, guint number, gboolean ticked)
{
  if (gn_session_get_state (self, number)->ticked == ticked)
    return;

  gn_session_get_state (self, number)->ticked = ticked;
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
  gn_session_emit_runs_changed (self);
  g_signal_emit (self, signals[SIGNAL_BASELINE_MARKED], 0);
}

guint
gn_session_get_n_opened_runs (GnSession *self)
{
  return self->runs->len;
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
      GnPair pair;

      if (gn_view_find_pair (view, self->all, self->current, &pair))
        {
          gn_session_pick (self, set, pair.base->number);
          gn_session_pick (self, set, pair.other->number);
        }
    }
  else if (!GN_VIEW_GET_CLASS (view)->one_run)
    {
      for (guint i = 0; i < self->order->len; i++)
        if (gn_session_is_ticked (self, g_array_index (self->order, guint, i)))
          gn_session_pick (self, set, g_array_index (self->order, guint, i));
      if (GN_VIEW_GET_CLASS (view)->has_selected && self->current != GN_NONE)
        gn_run_set_select (set, self->current, gn_session_get_state (self, self->current)->name);
    }
  else if (self->current != GN_NONE &&
           gn_view_supports (view, g_ptr_array_index (self->runs, self->current)))
    {
      gn_session_pick (self, set, self->current);
    }
  else
    {
      const GnRunEntry *entry = gn_view_find_default_run (view, self->all);

      if (entry != NULL)
        gn_session_pick (self, set, entry->number);
    }
  return set;
}
