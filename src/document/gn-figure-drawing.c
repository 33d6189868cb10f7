/* From a saved figure to its chart, and to its files. */

#include "config.h"

#include <glib/gi18n.h>

#include "document/gn-document-figures.h"
#include "io/gn-file.h"

static gboolean
has_any_option (GnView *view)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (view));

  for (guint i = 0; i < options->len; i++)
    if (gn_options_is_set (GN_OPTIONS (view), ((const GnOption *) options->pdata[i])->name))
      return TRUE;
  return FALSE;
}

static void
add_notes (GPtrArray *notes, GnResult *result, GnRunSet *runs)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);
      GPtrArray *warnings = gn_run_get_warnings (entry->run);

      for (guint j = 0; j < warnings->len; j++)
        g_ptr_array_add (
            notes, g_strdup_printf (_ ("%s: %s"), entry->label, (const char *) warnings->pdata[j]));
    }
  for (guint i = 0; i < gn_result_get_notes (result)->len; i++)
    g_ptr_array_add (notes, g_strdup (gn_result_get_notes (result)->pdata[i]));
}

/* The chart is that of the page, where an option that does not fit falls back on its default. So
 * the view is first asked as a command would ask it, which refuses such an option. */
static GnChart *
draw_view (GnDocument *self, GnSavedFigure *figure, GPtrArray *notes, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GnDocument) opened = gn_document_copy (self);
  g_autoptr (GnResult) strict = NULL;
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GnRunSet) runs = NULL;
  GnView *view, *checked;

  if (!gn_document_open_figure (opened, figure, error))
    return NULL;
  view = gn_document_get_shown (opened);
  runs = gn_document_pick_runs (opened, view);
  checked = figure->fitting != NULL ? figure->fitting : view;
  if (has_any_option (checked) &&
      (strict = gn_view_compute (checked, runs, GN_COMPUTE_DEFAULT, cancellable, error)) == NULL)
    return NULL;

  result = gn_view_compute (view, runs, GN_COMPUTE_FALL_BACK, cancellable, error);
  if (result == NULL)
    return NULL;
  if (notes != NULL)
    add_notes (notes, strict != NULL && checked == view ? strict : result, runs);
  if (gn_result_get_chart (result) != NULL)
    return g_object_ref (gn_result_get_chart (result));
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                       _ ("its runs no longer give a chart"));
  return NULL;
}

static GnChart *
draw_sheet (GnDocument *self, GnSavedFigure *sheet, GPtrArray *notes, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GPtrArray) charts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) figures = g_ptr_array_new ();

  for (guint i = 0; i < sheet->parts->len; i++)
    {
      const char *name = sheet->parts->pdata[i];
      GnSavedFigure *part = gn_document_find_figure (self, name);
      GnChart *chart;

      if (part == NULL || gn_saved_figure_is_sheet (part))
        {
          g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                       part == NULL ? _ ("its part “%s” is no longer among the saved figures")
                                    : _ ("its part “%s” is a sheet itself"),
                       name);
          return NULL;
        }
      chart = draw_view (self, part, notes, cancellable, error);
      if (chart != NULL)
        g_ptr_array_add (charts, chart);
      if (chart == NULL || !gn_export_check_zoom (chart, part->figure, error))
        {
          /* Translators: the name of a figure on a sheet; an error follows */
          g_prefix_error (error, _ ("its part “%s”: "), name);
          return NULL;
        }
      g_ptr_array_add (figures, part->figure);
    }
  return gn_export_join_charts (charts, figures);
}

GnChart *
gn_document_draw_figure (GnDocument *self, GnSavedFigure *figure, GPtrArray *notes,
                         GCancellable *cancellable, GError **error)
{
  return gn_saved_figure_is_sheet (figure) && figure->unreadable == NULL
             ? draw_sheet (self, figure, notes, cancellable, error)
             : draw_view (self, figure, notes, cancellable, error);
}

GPtrArray *
gn_list_figure_files (const char *name, GnImageFormats formats, GFile *folder)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *stem = gn_figure_name_to_stem (name);

  for (guint format = 0; format < GN_N_IMAGE_FORMATS; format++)
    if (formats & GN_IMAGE_BIT (format))
      {
        g_autofree char *base = g_strconcat (stem, gn_export_get_extension (format), NULL);

        g_ptr_array_add (files, g_file_get_child (folder, base));
      }
  return files;
}

gboolean
gn_document_write_figure (GnDocument *self, GnSavedFigure *figure, GFile *folder, GPtrArray *notes,
                          GError **error)
{
  g_autoptr (GPtrArray) files = gn_list_figure_files (figure->name, figure->formats, folder);
  g_autoptr (GnChart) chart = gn_document_draw_figure (self, figure, notes, NULL, error);

  if (chart == NULL || !gn_file_ensure_folder (folder, NULL, error))
    return FALSE;
  if (notes != NULL)
    gn_export_list_unmatched (chart, figure->figure, notes);
  for (guint i = 0; i < files->len; i++)
    if (!gn_document_check_destination (self, files->pdata[i], NULL, error) ||
        !gn_export_chart (chart, figure->figure, files->pdata[i], GN_IMAGE_PDF, error))
      return FALSE;
  return TRUE;
}
