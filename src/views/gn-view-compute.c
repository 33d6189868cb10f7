/* Asks a view, through its delegate, about one run or each of several. */

#include "config.h"

#include "views/gn-view.h"

#include <glib/gi18n.h>

#include "views/gn-filters.h"

/* Returns: (transfer full) (nullable): the view that answers for @self */
static GnView *
find_delegate (GnView *self, const GnRequest *request, GError **error)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);
  GnView *delegate;
  GType type;

  if (klass->delegate == NULL)
    return g_object_ref (self);
  type = klass->delegate (self, request, error);
  if (type == G_TYPE_INVALID)
    return NULL;
  delegate = g_object_new (type, NULL);
  gn_options_assign (GN_OPTIONS (delegate), GN_OPTIONS (self));
  return delegate;
}

static gboolean
derive_runs (GnView *self, GnRequest *request, GError **error)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);
  GnRunSet *runs;

  if (klass->derive_runs == NULL)
    return TRUE;
  runs = klass->derive_runs (self, request, error);
  if (runs == NULL)
    return FALSE;
  gn_result_take_runs (request->result, runs);
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (gn_run_set_get_picked (request->runs, i) == request->entry)
      request->entry = gn_run_set_get_picked (runs, i);
  request->runs = runs;
  return TRUE;
}

static GnResult *
answer (GnView *self, GnRequest request, GError **error)
{
  g_autoptr (GnView) view = find_delegate (self, &request, error);
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (self));
  g_autoptr (GnResult) result = NULL;

  if (view == NULL || g_cancellable_set_error_if_cancelled (request.cancellable, error))
    return NULL;
  request.result = result = g_object_new (GN_VIEW_GET_CLASS (view)->result_type, NULL);
  if (!derive_runs (view, &request, error) ||
      !GN_VIEW_GET_CLASS (view)->compute (view, &request, error))
    return NULL;
  for (guint i = 0; view != self && i < options->len; i++)
    if (gn_options_find (GN_OPTIONS (view), ((const GnOption *) options->pdata[i])->name) == NULL)
      gn_result_hide_option (result, ((const GnOption *) options->pdata[i])->name);
  gn_filters_announce (GN_OPTIONS (view), result);
  gn_table_choose_units (gn_result_get_table (result));
  return g_steal_pointer (&result);
}

/* @entry: (nullable): a run that is not supported. Returns: (transfer full) */
static char *
dup_needs (GnView *self, const GnRunEntry *entry)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);
  g_autofree char *advice =
      klass->advise != NULL && entry != NULL ? klass->advise (entry->run) : NULL;

  return g_strjoin (". ", _ (klass->needs), advice, NULL);
}

static char *
dup_for_run (const GnRunEntry *entry, const char *text)
{
  /* Translators: a run's number, and a message about it */
  return g_strdup_printf (_ ("Run %u: %s"), entry->number, text);
}

static void
copy_for_run (GPtrArray *to, GPtrArray *lines, const GnRunEntry *entry)
{
  for (guint i = 0; i < lines->len; i++)
    g_ptr_array_add (to, dup_for_run (entry, g_ptr_array_index (lines, i)));
}

/* Asks a view of one run about each picked run, and puts the tables one below the other. */
static GnResult *
answer_for_each (GnView *self, GnRequest request, GError **error)
{
  g_autoptr (GnResult) result = gn_result_new ();
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) captions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) entries = gn_view_list_supported (self, request.runs);
  g_autofree double *numbers = g_new (double, gn_run_set_get_n_picked (request.runs));
  GnColumn run_column = { "run", _ ("Run"), GN_COLUMN_INTEGER };

  gn_result_set_joined (result);
  for (guint i = 0; i < gn_run_set_get_n_picked (request.runs); i++)
    {
      g_autoptr (GnResult) part = NULL;

      request.entry = gn_run_set_get_picked (request.runs, i);
      if (!gn_view_supports (self, request.entry->run))
        {
          g_autofree char *needs = dup_needs (self, request.entry);

          g_ptr_array_add (gn_result_get_notes (result), dup_for_run (request.entry, needs));
          continue;
        }

      part = answer (self, request, error);
      if (part == NULL)
        {
          g_autofree char *prefix = dup_for_run (request.entry, "");

          g_prefix_error (error, "%s", prefix);
          return NULL;
        }
      g_ptr_array_add (parts, g_object_ref (part));
      numbers[tables->len] = request.entry->number;
      g_ptr_array_add (tables, g_object_ref (gn_result_get_table (part)));
      g_ptr_array_add (records, g_object_ref (gn_result_get_table_for (part, GN_TABLE_CSV)));
      copy_for_run (captions, gn_table_get_captions (gn_result_get_table (part)), request.entry);
      copy_for_run (gn_result_get_notes (result), gn_result_get_notes (part), request.entry);
      if (gn_result_get_filters (result) == NULL && gn_result_get_filters (part) != NULL)
        gn_result_add_filter (result, NULL, "%s", gn_result_get_filters (part));
    }

  gn_result_take_table (result, gn_table_concatenate (tables, &run_column, numbers));
  gn_table_choose_units (gn_result_get_table (result));
  gn_result_take_records (result, gn_table_concatenate (records, &run_column, numbers));
  for (guint i = 0; i < captions->len; i++)
    gn_table_add_caption (gn_result_get_table (result), g_ptr_array_index (captions, i));
  request.result = result;
  if (GN_VIEW_GET_CLASS (self)->join != NULL)
    GN_VIEW_GET_CLASS (self)->join (self, &request, entries, parts);
  return g_steal_pointer (&result);
}

GnResult *
gn_view_compute (GnView *self, GnRunSet *runs, GnComputeFlags flags, GCancellable *cancellable,
                 GError **error)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);
  GnRequest request = { runs, gn_view_find_default_run (self, runs), flags, cancellable };

  if (request.entry == NULL)
    {
      g_autofree char *needs = dup_needs (
          self, gn_run_set_get_n_picked (runs) > 0 ? gn_run_set_get_picked (runs, 0) : NULL);

      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, needs);
      return NULL;
    }
  if (klass->one_run && gn_run_set_get_n_picked (runs) > 1)
    return answer_for_each (self, request, error);
  return answer (self, request, error);
}
