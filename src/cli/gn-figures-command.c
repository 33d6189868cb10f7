#include "config.h"

#include "cli/gn-figures-command.h"

#include <glib/gi18n.h>

#include "cli/gn-loading.h"
#include "document/gn-document-figures.h"
#include "document/gn-document-file.h"
#include "io/gn-file.h"
#include "readers/gn-destination.h"

const GnCommandInfo gn_figures_command = {
  "figures",
  N_ ("Write the figures that are saved in an analysis, from its profiles as they are now"),
  "gnomon-cli figures paper.gnomon -o figs/\n"
  "gnomon-cli figures paper.gnomon --figure scaling -o figs/\n"
  "gnomon-cli figures paper.gnomon",
};

#define GN_TYPE_FIGURES_OPTIONS (gn_figures_options_get_type ())
G_DECLARE_FINAL_TYPE (GnFiguresOptions, gn_figures_options, GN, FIGURES_OPTIONS, GnOptions)

struct _GnFiguresOptions
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnFiguresOptions, gn_figures_options, GN_TYPE_OPTIONS)

static const GnOption options[] = {
  { "output", GN_OPTION_TEXT, N_ ("Output"),
    N_ ("The folder to write the figures into; without one they are listed"), "DIR",
    .short_name = 'o' },
  { "figure", GN_OPTION_LIST, N_ ("Figures"), N_ ("Only the figure of this name"), "NAME" },
  { "help", GN_OPTION_FLAG, N_ ("Help"), N_ ("Show this help"), .short_name = 'h' },
  { "version", GN_OPTION_FLAG, N_ ("Version"), N_ ("Show the version") },
};

static void
gn_figures_options_class_init (GnFiguresOptionsClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_figures_options_init (GnFiguresOptions *self)
{
}

GnCommandLine *
gn_figures_command_line_new (void)
{
  g_autoptr (GnOptions) own = g_object_new (GN_TYPE_FIGURES_OPTIONS, NULL);

  return gn_command_line_new_for_options (&gn_figures_command, own);
}

static void
refuse_name (const char *name, GPtrArray *saved)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *valid = NULL;

  for (guint i = 0; i < saved->len; i++)
    g_ptr_array_add (names, GN_SAVED_FIGURE (saved->pdata[i])->name);
  valid = gn_view_list_names (names);
  gn_console_say (GN_MESSAGE_ERROR, _ ("There is no figure “%s”. The analysis has: %s"), name,
                  valid);
}

/* Says what is wrong. Returns: (transfer container) (nullable) (element-type GnSavedFigure) */
static GPtrArray *
choose_figures (GnCommandLine *line, GnDocument *document)
{
  GPtrArray *saved = gn_document_get_saved_figures (document);
  const char *const *names = gn_options_get_list (line->own, "figure");
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  if (saved->len == 0)
    {
      gn_console_say (GN_MESSAGE_ERROR,
                      _ ("%s: no figure is saved in this analysis. Save one in the window’s figure "
                         "editor (Ctrl+E), or add --save-figure NAME to a command that draws one."),
                      line->paths[0]);
      return NULL;
    }
  if (*names == NULL)
    return g_ptr_array_ref (saved);

  for (; *names != NULL; names++)
    {
      GnSavedFigure *figure = gn_document_find_figure (document, *names);

      if (figure == NULL)
        {
          refuse_name (*names, saved);
          return NULL;
        }
      g_ptr_array_add (chosen, figure);
    }
  return g_steal_pointer (&chosen);
}

static void
append_row (GnTable *table, GnSavedFigure *figure)
{
  g_autofree char *stem = gn_figure_name_to_stem (figure->name);
  g_autoptr (GString) files = g_string_new (NULL);
  g_autoptr (GString) parts = g_string_new (NULL);

  for (guint format = 0; format < GN_N_IMAGE_FORMATS; format++)
    if (figure->formats & GN_IMAGE_BIT (format))
      g_string_append_printf (files, "%s%s%s", files->len > 0 ? " " : "", stem,
                              gn_export_get_extension (format));
  for (guint i = 0; i < figure->parts->len; i++)
    g_string_append_printf (parts, "%s%s", i > 0 ? "; " : "", (char *) figure->parts->pdata[i]);

  gn_table_append_text (table, figure->name);
  gn_table_append_text (table, figure->view != NULL ? gn_view_get_id (figure->view) : NULL);
  gn_table_append_number (table, figure->view != NULL ? (double) figure->runs->len : NAN);
  gn_table_append_text (table, files->str);
  gn_table_append_text (table, parts->len > 0 ? parts->str : NULL);
}

/* No profile is read for this. */
static GnExitStatus
list_figures (GnCommandLine *line, GFile *analysis)
{
  const GnColumn columns[] = {
    { "figure", _ ("Figure") },
    { "view", _ ("View") },
    { "runs", _ ("Runs"), GN_COLUMN_COUNT },
    { "files", _ ("Files") },
    { "sheet", _ ("Sheet Of") },
  };
  g_autoptr (GPtrArray) fingerprints = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GnDocument) document = gn_document_new ();
  g_autoptr (GnResult) result = gn_result_new ();
  g_autoptr (GPtrArray) figures = NULL;
  g_autoptr (GError) error = NULL;

  if (!gn_document_read (document, analysis, &(GnSaved){ fingerprints }, NULL, &error))
    return gn_console_fail (error);
  figures = choose_figures (line, document);
  if (figures == NULL)
    return GN_EXIT_TROUBLE;

  gn_result_take_table (result, gn_table_new_with_columns (columns, G_N_ELEMENTS (columns)));
  for (guint i = 0; i < figures->len; i++)
    append_row (gn_result_get_table (result), figures->pdata[i]);
  return gn_console_print_result (result, line->style);
}

/* The document spares its profiles, but does not know the file that it came from.
 * @analysis: (element-type GFile) */
static gboolean
check_files (GnSavedFigure *figure, GFile *folder, GPtrArray *analysis, GError **error)
{
  g_autoptr (GPtrArray) files = gn_list_figure_files (figure->name, figure->formats, folder);
  g_autoptr (GnLoadOptions) none = gn_load_options_new ();

  for (guint i = 0; i < files->len; i++)
    if (!gn_check_destination (files->pdata[i], analysis, GN_OPTIONS (none), NULL, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_figure (GnDocument *document, GnSavedFigure *figure, GFile *folder, GPtrArray *analysis)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  gboolean is_written = check_files (figure, folder, analysis, &error) &&
                        gn_document_write_figure (document, figure, folder, notes, &error);

  for (guint i = 0; i < notes->len; i++)
    /* Translators: the name of a saved figure, and a message about it */
    gn_console_say (GN_MESSAGE_NOTE, _ ("Figure “%s”: %s"), figure->name, (char *) notes->pdata[i]);
  if (!is_written)
    gn_console_say (GN_MESSAGE_ERROR, _ ("Figure “%s”: %s"), figure->name, error->message);
  return is_written;
}

static GnExitStatus
write_figures (GnCommandLine *line, GPtrArray *inputs)
{
  g_autoptr (GPtrArray) outputs = gn_files_for_paths (gn_options_get_list (line->own, "output"));
  g_autoptr (GnLoad) load = gn_load_inputs (inputs, line->load, FALSE);
  g_autoptr (GPtrArray) figures = load != NULL ? choose_figures (line, load->document) : NULL;
  gboolean is_done = figures != NULL && load->opened->errors->len == 0;

  for (guint i = 0; figures != NULL && i < figures->len; i++)
    is_done &= write_figure (load->document, figures->pdata[i], outputs->pdata[0], inputs);
  return is_done ? GN_EXIT_DONE : GN_EXIT_TROUBLE;
}

GnExitStatus
gn_figures_command_run (GnCommandLine *line)
{
  g_autoptr (GPtrArray) inputs = gn_files_for_paths ((const char *const *) line->paths);
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GError) error = NULL;

  info = g_file_query_info (inputs->pdata[0], G_FILE_ATTRIBUTE_STANDARD_TYPE,
                            G_FILE_QUERY_INFO_NONE, NULL, &error);
  if (info == NULL)
    {
      gn_file_error_set_name (&error, line->paths[0]);
      return gn_console_fail (error);
    }
  if (inputs->len > 1 || !gn_is_analysis_file (inputs->pdata[0], NULL))
    {
      gn_console_say (GN_MESSAGE_ERROR,
                      _ ("Name one analysis, such as paper.gnomon, and nothing else"));
      return GN_EXIT_TROUBLE;
    }
  if (g_strcmp0 (gn_options_get_text (line->own, "output"), "") == 0)
    {
      gn_console_say (GN_MESSAGE_ERROR, _ ("--output needs the name of a folder"));
      return GN_EXIT_TROUBLE;
    }
  return gn_options_is_set (line->own, "output") ? write_figures (line, inputs)
                                                 : list_figures (line, inputs->pdata[0]);
}
