/* A document's list of runs: their order, names and ticks, and which of them a view is about. */

#include "config.h"

#include "document/gn-document-private.h"

static GnRunState *
find_state (GnDocument *self, GnRunId id)
{
  guint position = gn_document_get_position (self, id);

  return position != GN_NONE ? self->listed->pdata[position] : NULL;
}

static void
pick (GnRunSet *set, const GnRunState *state)
{
  gn_run_set_pick (set, state->number, state->name);
}

GnRunSet *
gn_document_new_run_set (GnDocument *self)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  const GnRunState *baseline = find_state (self, self->baseline);
  GnRunSet *set;

  for (guint number = 0; number < self->sources.runs->len; number++)
    g_ptr_array_add (runs, self->sources.runs->pdata[number]);
  for (guint i = 0; i < self->listed->len; i++)
    {
      const GnRunState *state = self->listed->pdata[i];

      if (state->mean != NULL)
        runs->pdata[state->number] = state->mean;
    }
  set = gn_run_set_new (runs);
  gn_run_set_set_baseline (set, baseline != NULL ? baseline->number : GN_NONE);
  return set;
}

void
gn_document_settle (GnDocument *self)
{
  g_hash_table_remove_all (self->positions);
  for (guint i = 0; i < self->listed->len; i++)
    g_hash_table_insert (self->positions,
                         GUINT_TO_POINTER (((GnRunState *) self->listed->pdata[i])->id),
                         GUINT_TO_POINTER (i + 1));
  if (find_state (self, self->current) == NULL)
    self->current = GN_NO_RUN;
  if (find_state (self, self->baseline) == NULL)
    self->baseline = GN_NO_RUN;

  g_object_unref (self->all);
  self->all = gn_document_new_run_set (self);
  for (guint i = 0; i < self->listed->len; i++)
    pick (self->all, self->listed->pdata[i]);
  g_signal_emit_by_name (self, "runs-changed");
}

GnRunSet *
gn_document_get_runs (GnDocument *self)
{
  return self->all;
}

guint
gn_document_get_n_runs (GnDocument *self)
{
  return self->listed->len;
}

const GnRunEntry *
gn_document_get_entry (GnDocument *self, guint position)
{
  return gn_run_set_get_picked (self->all, position);
}

const GnRunEntry *
gn_document_find_entry (GnDocument *self, GnRunId id)
{
  guint position = gn_document_get_position (self, id);

  return position != GN_NONE ? gn_document_get_entry (self, position) : NULL;
}

guint
gn_document_get_position (GnDocument *self, GnRunId id)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->positions, GUINT_TO_POINTER (id)));

  return place > 0 ? place - 1 : GN_NONE;
}

GnRunId
gn_document_get_id (GnDocument *self, guint number)
{
  return number < self->sources.runs->len ? gn_run_set_get_open (self->all, number)->id : GN_NO_RUN;
}

void
gn_document_move (GnDocument *self, GnRunId id, guint position)
{
  GnRunState *state = find_state (self, id);

  if (state == NULL || position >= self->listed->len)
    return;
  g_ptr_array_remove (self->listed, state);
  g_ptr_array_insert (self->listed, (int) position, state);
  gn_document_settle (self);
}

void
gn_document_sort (GnDocument *self, GnRunOrder order)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree GnRunState **by_number = g_new (GnRunState *, self->sources.runs->len);

  for (guint i = 0; i < self->listed->len; i++)
    {
      GnRunState *state = self->listed->pdata[i];

      by_number[state->number] = state;
      g_array_append_val (numbers, state->number);
    }
  gn_sort_runs (numbers, self->all, GN_RUN_ORDER_OPENED);
  gn_sort_runs (numbers, self->all, order);
  for (guint i = 0; i < numbers->len; i++)
    self->listed->pdata[i] = by_number[g_array_index (numbers, guint, i)];
  gn_document_settle (self);
}

void
gn_document_rename (GnDocument *self, GnRunId id, const char *name)
{
  GnRunState *state = find_state (self, id);
  g_autofree char *old = state != NULL ? state->name : NULL;

  if (state == NULL)
    return;
  state->name = g_strdup (name);
  gn_document_settle (self);
}

static void
set_aside (GnDocument *self, GnRunState *state)
{
  for (guint i = 0; i < self->views->len; i++)
    if (gn_view_is_given (self->views->pdata[i], "baseline") &&
        gn_options_get_integer (self->views->pdata[i], "baseline", 0) == state->number)
      gn_options_unset (self->views->pdata[i], "baseline");
  g_ptr_array_remove (self->listed, state);
  g_ptr_array_add (self->removed, state);
  gn_run_states_unfold (self->removed, self->removed->len - 1);
}

void
gn_document_remove (GnDocument *self, GnRunId id)
{
  guint position = gn_document_get_position (self, id);

  if (position == GN_NONE)
    return;
  set_aside (self, self->listed->pdata[position]);
  if (self->current == id && self->listed->len > 0)
    self->current = ((GnRunState *) self->listed->pdata[MIN (position, self->listed->len - 1)])->id;
  gn_document_settle (self);
}

void
gn_document_unlist (GnDocument *self, GArray *ids)
{
  g_autoptr (GPtrArray) unlisted = g_ptr_array_new ();

  for (guint i = 0; i < ids->len; i++)
    if (find_state (self, g_array_index (ids, GnRunId, i)) != NULL)
      g_ptr_array_add (unlisted, find_state (self, g_array_index (ids, GnRunId, i)));
  for (guint i = 0; i < unlisted->len; i++)
    set_aside (self, unlisted->pdata[i]);
  gn_document_settle (self);
}

gboolean
gn_document_is_ticked (GnDocument *self, GnRunId id)
{
  return find_state (self, id) != NULL && find_state (self, id)->is_ticked;
}

void
gn_document_set_ticked (GnDocument *self, GnRunId id, gboolean is_ticked)
{
  GnRunState *state = find_state (self, id);

  if (state == NULL || state->is_ticked == is_ticked)
    return;
  state->is_ticked = is_ticked;
  g_signal_emit_by_name (self, "ticks-changed");
}

void
gn_document_tick_last (GnDocument *self)
{
  for (guint i = 0; i < self->listed->len; i++)
    {
      GnRunState *state = self->listed->pdata[i];

      state->is_ticked = gn_run_set_is_last_of_source (self->all, state->number);
    }
  g_signal_emit_by_name (self, "ticks-changed");
}

GnRunId
gn_document_get_current (GnDocument *self)
{
  return self->current;
}

void
gn_document_set_current (GnDocument *self, GnRunId id)
{
  if (self->current == id || find_state (self, id) == NULL)
    return;
  self->current = id;
  g_signal_emit_by_name (self, "current-changed");
}

GnRunId
gn_document_get_baseline (GnDocument *self)
{
  return self->baseline;
}

void
gn_document_set_baseline (GnDocument *self, GnRunId id)
{
  if (self->baseline == id || (id != GN_NO_RUN && find_state (self, id) == NULL))
    return;
  self->baseline = id;
  gn_document_settle (self);
  for (guint i = 0; i < self->views->len; i++)
    if (gn_view_is_given (self->views->pdata[i], "baseline"))
      gn_options_unset (self->views->pdata[i], "baseline");
  g_signal_emit_by_name (self, "baseline-marked");
}

GnRunSet *
gn_document_pick_runs (GnDocument *self, GnView *view)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (view);
  GnRunSet *set = gn_document_new_run_set (self);
  const GnRunEntry *shown = gn_document_find_entry (self, self->current);
  GnPair pair;

  if (klass->two_runs)
    {
      if (gn_view_find_pair (view, self->all, shown != NULL ? shown->number : GN_NONE, &pair))
        {
          pick (set, find_state (self, pair.base->id));
          pick (set, find_state (self, pair.other->id));
        }
    }
  else if (gn_view_shows_one_run (view))
    {
      if (shown == NULL || !gn_view_supports (view, shown->run))
        shown = gn_view_find_default_run (view, self->all);
      if (shown != NULL)
        pick (set, find_state (self, shown->id));
    }
  else
    {
      for (guint i = 0; i < self->listed->len; i++)
        if (((GnRunState *) self->listed->pdata[i])->is_ticked)
          pick (set, self->listed->pdata[i]);
      if (klass->has_selected && shown != NULL)
        gn_run_set_select (set, shown->number, find_state (self, shown->id)->name);
    }
  return set;
}
