#include "config.h"

#include "cli/gn-saving.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/gn-console.h"
#include "cli/gn-loading.h"
#include "document/gn-document-figures.h"
#include "document/gn-document-file.h"

#define GN_TYPE_SAVING_OPTIONS (gn_saving_options_get_type ())
G_DECLARE_FINAL_TYPE (GnSavingOptions, gn_saving_options, GN, SAVING_OPTIONS, GnOptions)

struct _GnSavingOptions
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnSavingOptions, gn_saving_options, GN_TYPE_OPTIONS)

static gboolean
check_name (const char *text, GError **error)
{
  return text[strspn (text, " ")] != '\0' || gn_refuse_value (error, _ ("Expected a name"));
}

static const GnOption options[] = {
  { "save-figure", GN_OPTION_TEXT, N_ ("Save Figure"),
    N_ ("Keep the figure under this name in an analysis, for “figures” to write in the formats "
        "that -o names"),
    "NAME", .check = check_name },
  { "analysis", GN_OPTION_TEXT, N_ ("Analysis"),
    N_ ("The analysis to keep it in, which is made if need be; by default the one that is read"),
    "FILE", .check = check_name },
};

static void
gn_saving_options_class_init (GnSavingOptionsClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_saving_options_init (GnSavingOptions *self)
{
}

GnOptions *
gn_saving_options_new (void)
{
  return g_object_new (GN_TYPE_SAVING_OPTIONS, NULL);
}

gboolean
gn_saving_is_wanted (GnCommandLine *line)
{
  return line->saving != NULL && gn_options_is_set (line->saving, "save-figure");
}

gboolean
gn_saving_prepare (GnCommandLine *line, GPtrArray *inputs, GError **error)
{
  g_autoptr (GPtrArray) named = NULL;

  if (line->saving == NULL)
    return TRUE;
  named = gn_files_for_paths (gn_options_get_list (line->saving, "analysis"));
  if (!gn_saving_is_wanted (line))
    return named->len == 0 || gn_refuse_value (error, _ ("--analysis needs --save-figure"));
  if (named->len > 0)
    return !g_file_query_exists (named->pdata[0], NULL) ||
           gn_is_analysis_file (named->pdata[0], NULL) ||
           gn_refuse_value (error, _ ("--analysis names a file that is no analysis"));
  if (inputs->len > 1 || !gn_is_analysis_file (inputs->pdata[0], NULL))
    return gn_refuse_value (error,
                            _ ("--save-figure needs --analysis, unless the input is an analysis"));
  return gn_options_parse (line->saving, "analysis", line->paths[0], error);
}

/* A command knows the base of a comparison by the order of its runs, and a saved figure by a mark.
 * Returns: (transfer full) */
static GnRunSet *
mark_base (GnDocument *document, GnRunSet *runs, const GnPair *pair)
{
  GnRunSet *marked = gn_document_new_run_set (document);

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);

      gn_run_set_pick (marked, entry->number, entry->is_renamed ? entry->label : NULL);
    }
  gn_run_set_set_baseline (marked, pair->base->number);
  return marked;
}

/* Returns: (transfer full) */
static GnSavedFigure *
make_figure (GnCommandLine *line, GnDocument *document, GnRunSet *runs, GnResult *result)
{
  const GnPair *pair = gn_result_get_pair (result);
  g_autoptr (GnRunSet) marked =
      pair != NULL ? mark_base (document, runs, pair) : g_object_ref (runs);
  GnSavedFigure *figure = gn_saved_figure_new_for_view (
      gn_options_get_text (line->saving, "save-figure"), line->view, marked, line->figure);
  GnImageFormats formats = 0;

  for (const char *const *path = gn_options_get_list (line->common, "output"); *path != NULL;
       path++)
    if (strrchr (*path, '.') != NULL)
      formats |= gn_export_find_format (strrchr (*path, '.') + 1);
  if (formats != 0)
    figure->formats = formats;
  return figure;
}

/* A saved figure is one that a page can show, and a few lines ask for more than that. */
static gboolean
check_figure (GnSavedFigure *figure, GnDocument *document, GnChart *chart, GError **error)
{
  g_autoptr (GBytes) wanted = gn_render (chart, figure->figure, GN_IMAGE_SVG, error);
  g_autoptr (GnChart) drawn =
      wanted != NULL ? gn_document_draw_figure (document, figure, NULL, NULL, error) : NULL;
  g_autoptr (GBytes) given =
      drawn != NULL ? gn_render (drawn, figure->figure, GN_IMAGE_SVG, error) : NULL;

  return given != NULL &&
         (g_bytes_equal (wanted, given) ||
          gn_refuse_value (
              error, _ ("This figure cannot be saved, as the window would draw it differently")));
}

static gboolean
same_item (const GnOption *option, const char *a, const char *b)
{
  g_autoptr (GFile) file_a = g_file_new_for_commandline_arg (a);
  g_autoptr (GFile) file_b = g_file_new_for_commandline_arg (b);

  return gn_option_takes_path (option) ? g_file_equal (file_a, file_b) : g_str_equal (a, b);
}

static gboolean
read_alike (GnLoadOptions *a, GnLoadOptions *b)
{
  g_autoptr (GPtrArray) declared = gn_options_list (GN_OPTIONS (a));

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];
      const char *const *items = gn_options_get_list (a, option->name);
      const char *const *others = gn_options_get_list (b, option->name);

      for (; *items != NULL && *others != NULL && same_item (option, *items, *others); items++)
        others++;
      if (*items != NULL || *others != NULL)
        return FALSE;
    }
  return TRUE;
}

/* Returns: (transfer full) (nullable) */
static GnLoad *
load_into (GnDocument *document, GnLoadMode mode, GPtrArray *inputs, GnLoadOptions *load_options,
           GError **error)
{
  g_autoptr (GnLoad) load = gn_load_new (document, mode);

  if (!gn_load_run (load, inputs, load_options, NULL, NULL, NULL, error))
    return NULL;
  /* Writing the analysis again would forget what it says of the runs in that file. */
  if (load->opened->errors->len > 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The figure was not saved: %s"),
                   (const char *) load->opened->errors->pdata[0]);
      return NULL;
    }
  gn_load_apply (load, document);
  return g_steal_pointer (&load);
}

/* What other commands draw from the analysis stays as it is. */
static void
untick (GnDocument *document, GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    gn_document_set_ticked (document, g_array_index (ids, GnRunId, i), FALSE);
}

static gboolean
add_sources (GnDocument *analysis, GPtrArray *file, const GnSources *sources, GError **error)
{
  g_autoptr (GnLoad) old = load_into (analysis, GN_LOAD_REPLACE, file, NULL, error);
  g_autoptr (GnLoad) more = NULL;
  GnRunId current = gn_document_get_current (analysis);
  gboolean has_all = TRUE;

  if (old == NULL)
    return FALSE;
  if (!read_alike (gn_document_get_sources (analysis)->options, sources->options))
    return gn_refuse_value (error,
                            _ ("The figure was not saved: the analysis has other reading options"));
  if (old->added->len < gn_document_get_n_runs (analysis))
    untick (analysis, old->added);

  for (guint i = 0; i < sources->inputs->len; i++)
    has_all &= g_ptr_array_find_with_equal_func (gn_document_get_sources (analysis)->inputs,
                                                 sources->inputs->pdata[i],
                                                 (GEqualFunc) g_file_equal, NULL);
  if (has_all)
    return TRUE;
  more = load_into (analysis, GN_LOAD_BESIDE, sources->inputs,
                    gn_document_get_sources (analysis)->options, error);
  if (more == NULL)
    return FALSE;
  untick (analysis, more->added);
  gn_document_set_current (analysis, current);
  return TRUE;
}

/* The command has grouped and picked the runs of its own document, so they are read again.
 * @file: (element-type GFile): the analysis. Returns: (transfer full) (nullable) */
static GnDocument *
open_analysis (GPtrArray *file, const GnSources *sources, GError **error)
{
  g_autoptr (GnDocument) analysis = gn_document_new ();
  g_autoptr (GnLoad) load = NULL;

  if (g_file_query_exists (file->pdata[0], NULL))
    return add_sources (analysis, file, sources, error) ? g_steal_pointer (&analysis) : NULL;
  load = load_into (analysis, GN_LOAD_REPLACE, sources->inputs, sources->options, error);
  return load != NULL ? g_steal_pointer (&analysis) : NULL;
}

gboolean
gn_saving_run (GnCommandLine *line, GnDocument *document, GnRunSet *runs, GnResult *result,
               GError **error)
{
  const char *const *path = gn_options_get_list (line->saving, "analysis");
  g_autoptr (GPtrArray) file = gn_files_for_paths (path);
  g_autoptr (GnSavedFigure) figure = NULL;
  g_autoptr (GnDocument) analysis = NULL;
  GnSavedFigure *old;

  if (gn_result_get_chart (result) == NULL)
    return gn_refuse_value (error, _ ("This table has no figure to save"));
  if (GN_VIEW_GET_CLASS (line->view)->two_runs && gn_run_set_get_n_picked (runs) > 2)
    return gn_refuse_value (error,
                            _ ("To save a comparison, pick its two runs with --run or --repeats"));
  figure = make_figure (line, document, runs, result);
  if (!check_figure (figure, document, gn_result_get_chart (result), error) ||
      (analysis = open_analysis (file, gn_document_get_sources (document), error)) == NULL)
    return FALSE;

  old = gn_document_find_figure (analysis, figure->name);
  if (old != NULL && !g_str_equal (old->name, figure->name))
    return gn_refuse_value (error, _ ("“%s” would be written to the same file as the figure “%s”"),
                            figure->name, old->name);
  gn_document_save_figure (analysis, figure);
  if (!gn_document_write (analysis, file->pdata[0], error))
    return FALSE;
  gn_console_say (GN_MESSAGE_NOTE,
                  old != NULL ? _ ("Replaced the figure “%s” in %s")
                              : _ ("Saved the figure “%s” in %s"),
                  figure->name, *path);
  return TRUE;
}
