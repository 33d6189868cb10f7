/* Sets a document as it was when a figure was saved, as far as that figure can tell. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-repeats.h"
#include "document/gn-document-figures.h"
#include "document/gn-document-private.h"
#include "io/gn-file.h"

static char *
name_run (GnRunId id)
{
  guint index;
  g_autoptr (GFile) source = gn_run_id_dup_source (id, &index);
  g_autofree char *name = gn_file_dup_name (source);

  /* Translators: a file, and which of the runs in it is meant */
  return index > 0 ? g_strdup_printf (_ ("%s (no. %u)"), name, index + 1) : g_steal_pointer (&name);
}

static gboolean
holds (const GnRunState *state, GnRunId id)
{
  for (guint i = 0; i < state->repeats->len; i++)
    if (((GnRunState *) state->repeats->pdata[i])->id == id)
      return TRUE;
  return state->id == id;
}

/* Lists the run by itself, even if it was in a group or removed. The caller settles.
 * Returns: (nullable) */
static GnRunState *
single_out (GnDocument *self, GnRunId id)
{
  for (guint i = 0; i < self->removed->len; i++)
    if (holds (self->removed->pdata[i], id))
      g_ptr_array_add (self->listed, g_ptr_array_remove_index (self->removed, i));
  for (guint i = 0; i < self->listed->len; i++)
    {
      GnRunState *state = self->listed->pdata[i];

      if (holds (state, id))
        gn_run_states_unfold (self->listed, i);
      if (state->id == id)
        return state;
    }
  return NULL;
}

/* Returns: (nullable) */
static GnRunState *
find_as_saved (GnDocument *self, const GnSavedRun *run)
{
  guint position = gn_document_get_position (self, run->id);
  GnRunState *state = position != GN_NONE ? self->listed->pdata[position] : NULL;
  gboolean is_same = state != NULL && state->repeats->len == run->repeats->len;

  for (guint i = 0; is_same && i < run->repeats->len; i++)
    is_same =
        ((GnRunState *) state->repeats->pdata[i])->id == g_array_index (run->repeats, GnRunId, i);
  return is_same ? state : NULL;
}

static gboolean
list_run (GnDocument *self, const GnSavedRun *run, GError **error)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  g_autoptr (GnRun) mean = NULL;
  GnRunId missing = GN_NO_RUN;

  for (guint i = 0; i <= run->repeats->len; i++)
    {
      GnRunId id = i == 0 ? run->id : g_array_index (run->repeats, GnRunId, i - 1);
      const GnRunState *state = single_out (self, id);

      if (state != NULL)
        g_ptr_array_add (members, self->sources.runs->pdata[state->number]);
      else
        missing = id;
    }
  gn_document_settle (self);
  if (missing != GN_NO_RUN)
    {
      g_autofree char *name = name_run (missing);

      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, _ ("its run %s is no longer there"),
                   name);
      return FALSE;
    }
  if (members->len == 1)
    return TRUE;

  mean = gn_repeats_group (members, error);
  if (mean != NULL)
    gn_document_add_group (self, mean);
  return mean != NULL;
}

/* @states: (element-type GnRunState): gains the runs of @figure */
static gboolean
list_runs (GnDocument *self, GnSavedFigure *figure, GPtrArray *states, GError **error)
{
  for (guint i = 0; i < figure->runs->len; i++)
    {
      const GnSavedRun *run = figure->runs->pdata[i];
      GnRunState *state;

      if (find_as_saved (self, run) == NULL &&
          !list_run (self, run, run->is_passed_over ? NULL : error))
        {
          if (run->is_passed_over)
            continue;
          return FALSE;
        }
      if (!run->is_passed_over &&
          !gn_view_supports (figure->view, gn_document_find_entry (self, run->id)->run))
        {
          g_autofree char *name = name_run (run->id);

          g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                       _ ("its run %s no longer holds what it shows"), name);
          return FALSE;
        }

      state = self->listed->pdata[gn_document_get_position (self, run->id)];
      g_free (state->name);
      state->name = g_strdup (run->name);
      g_ptr_array_add (states, state);
    }
  return TRUE;
}

/* They change places only among themselves. */
static void
tick_in_order (GnDocument *self, GPtrArray *states)
{
  for (guint i = 0, n_placed = 0; i < self->listed->len; i++)
    {
      gboolean is_wanted = g_ptr_array_find (states, self->listed->pdata[i], NULL);

      if (is_wanted)
        self->listed->pdata[i] = states->pdata[n_placed++];
      ((GnRunState *) self->listed->pdata[i])->is_ticked = is_wanted;
    }
}

static void
pick_runs (GnDocument *self, GnSavedFigure *figure, GPtrArray *states)
{
  const GnViewClass *klass = GN_VIEW_GET_CLASS (figure->view);

  if (!gn_view_shows_one_run (figure->view) && !klass->two_runs)
    tick_in_order (self, states);
  for (guint i = 0; i < states->len; i++)
    {
      GnRunId id = ((GnRunState *) states->pdata[i])->id;

      if (gn_view_shows_one_run (figure->view) || (klass->two_runs && id != figure->baseline))
        self->current = id;
      if (!gn_view_shows_one_run (figure->view) && (id == figure->baseline || id == self->baseline))
        self->baseline = figure->baseline;
    }
  gn_document_settle (self);
}

gboolean
gn_document_open_figure (GnDocument *self, GnSavedFigure *figure, GError **error)
{
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  const GnRunEntry *baseline;
  GnView *view;

  if (figure->unreadable != NULL)
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                           _ ("it is damaged, or needs a newer Gnomon"));
      return FALSE;
    }
  g_return_val_if_fail (figure->view != NULL, FALSE);

  if (!list_runs (self, figure, states, error))
    return FALSE;
  pick_runs (self, figure, states);

  view = gn_document_get_view (self, gn_view_get_id (figure->view));
  gn_options_assign (GN_OPTIONS (view), GN_OPTIONS (figure->view));
  baseline = gn_document_find_entry (self, figure->view_baseline);
  if (baseline != NULL && gn_options_find (GN_OPTIONS (view), "baseline") != NULL)
    {
      g_autofree char *number = g_strdup_printf ("%u", baseline->number);

      g_object_set (view, "baseline", number, NULL);
    }
  gn_options_assign (GN_OPTIONS (gn_document_get_figure (self, view)), GN_OPTIONS (figure->figure));
  gn_document_set_shown (self, view);
  return TRUE;
}
