/* How tables and reports get out of a window to files, and figures to the clipboard. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "charts/output/gn-render.h"
#include "io/gn-language.h"
#include "model/gn-text.h"
#include "views/gn-convert.h"
#include "views/gn-export.h"

typedef struct
{
  GnQuestion *question;
  GnFigure *figure;
  GFile *file;                  /* NULL for the clipboard */
  const char *extension;        /* settles the format if the name of @file does not */
  const GnConverter *converter; /* if set, writes the runs in place of the answer */
  GnDocument *document;         /* whose sources @file must not replace */
} Export;

static GnPage *
get_page (GnWindow *self)
{
  return gn_pages_get_shown (self->pages);
}

static Export *
export_new (const GnQuestion *question, GnFigure *figure)
{
  Export *export = g_new0 (Export, 1);

  export->question = gn_question_copy (question);
  export->figure = figure != NULL ? gn_options_copy (figure) : NULL;
  return export;
}

static void
export_free (gpointer data)
{
  Export *export = data;

  gn_question_free (export->question);
  g_clear_object (&export->figure);
  g_clear_object (&export->file);
  g_clear_object (&export->document);
  g_free (export);
}

/* Returns: (transfer full): a GPtrArray of notes for the user */
static gpointer
write_work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Export *export = input;
  gboolean is_data =
      export->converter != NULL || gn_export_is_data (export->file, export->extension);
  g_autoptr (GnUntranslated) untranslated = is_data ? gn_untranslated_new () : NULL;
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GPtrArray) summary = NULL;

  if (!gn_document_check_destination (export->document, export->file,
                                      export->converter != NULL ? &summary : NULL, error))
    return NULL;
  if (is_data)
    {
      g_autoptr (GnRunSet) for_people = export->question->runs;

      export->question->runs = gn_run_set_spell_out (for_people);
    }
  if (export->converter != NULL)
    return gn_convert_to_file (export->converter, export->question->runs,
                               GN_OPTIONS (export->question->view), export->file, summary, NULL,
                               error);

  result = gn_question_answer (export->question, NULL, error);
  /* A failed write is told in the user's language. */
  g_clear_pointer (&untranslated, gn_untranslated_free);
  if (result == NULL ||
      !gn_export_as (result, export->file, export->extension, export->figure, NULL, NULL, error))
    return NULL;
  return g_ptr_array_new ();
}

static void
write_done (gpointer self, gpointer input, gpointer output, const GError *error)
{
  GPtrArray *notes = output;
  g_autofree char *base = g_file_get_basename (((Export *) input)->file);
  g_autofree char *name = gn_text_printable (base);
  g_autofree char *done = g_strdup_printf (_ ("Exported %s"), name);

  if (error != NULL)
    gn_show_message (self, _ ("Could Not Export"), error->message);
  else if (notes->len > 0)
    gn_show_messages (self, done, notes);
  else
    gn_show_toast (self, done);
}

/* @data: (transfer full): an Export */
static void
start_export (gpointer window, GFile *file, gpointer data)
{
  static const GnTask task = { write_work, write_done, export_free,
                               (GDestroyNotify) g_ptr_array_unref };
  GnWindow *self = window;
  Export *export = data;

  export->file = g_object_ref (file);
  export->document = gn_document_copy (self->document);
  gn_task_see_through (&task, window, export);
}

/* @extension: static, with its dot. @stem: (nullable) */
static void
export_answer (GnWindow *self, const GnQuestion *question, const GnConverter *converter,
               const char *stem, const char *extension)
{
  g_autofree char *suggested = gn_question_suggest_name (question);
  g_autofree char *name = g_strconcat (stem != NULL ? stem : suggested, extension, NULL);
  Export *export = export_new (question, NULL);

  export->extension = extension;
  export->converter = converter;
  gn_choose_destination (self,
                         g_str_equal (extension, ".pdf") ? _ ("Export Report") : _ ("Export Table"),
                         name, start_export, export, export_free);
}

static void
export_data (GnWindow *self, const GnConverter *converter, const char *stem, const char *extension)
{
  g_autoptr (GnQuestion) question = gn_page_ask_table (get_page (self));

  export_answer (self, question, converter, stem, extension);
}

static void
export_report_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnWindow *self = data;
  GnView *report = gn_document_get_view (self->document, "report");
  g_autoptr (GnRunSet) runs = gn_document_pick_runs (self->document, report);
  g_autoptr (GnQuestion) question = gn_question_new (report, runs);

  gn_options_assign (GN_OPTIONS (question->view),
                     GN_OPTIONS (gn_document_get_view (self->document, "summary")));
  export_answer (self, question, NULL, NULL, ".pdf");
}

static void
export_table_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  export_data (self, NULL, NULL, ".csv");
}

static void
export_gnuplot_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  export_data (self, NULL, NULL, ".dat");
}

static void
convert_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  const GnConverter *converter = gn_converters_find (g_variant_get_string (id, NULL));

  if (converter != NULL)
    export_data (self, converter, converter->basename, converter->extension);
}

static gpointer
copy_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Export *export = input;
  g_autoptr (GnResult) result = gn_question_answer (export->question, cancellable, error);
  g_autoptr (GBytes) png =
      result != NULL ? gn_render (gn_result_get_chart (result), export->figure, GN_IMAGE_PNG, error)
                     : NULL;

  return png != NULL ? gdk_texture_new_from_bytes (png, error) : NULL;
}

static void
copy_done (gpointer self, gpointer input, gpointer texture, const GError *error)
{
  if (error != NULL)
    {
      gn_show_message (self, _ ("Could Not Copy the Image"), error->message);
      return;
    }
  gdk_clipboard_set_texture (gtk_widget_get_clipboard (self), texture);
  gn_show_toast (self, _ ("Image copied"));
}

static void
copy_image_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const GnTask task = { copy_work, copy_done, export_free, g_object_unref };
  GnWindow *self = data;
  g_autoptr (GnQuestion) question = gn_page_ask_chart (get_page (self));
  g_autoptr (GnFigure) figure = gn_page_create_figure (get_page (self));

  gn_task_start (&self->copy_task, &task, self, export_new (question, figure));
}

void
gn_window_init_exporting (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "export-table", export_table_cb },     { "export-report", export_report_cb },
    { "export-gnuplot", export_gnuplot_cb }, { "convert", convert_cb, "s" },
    { "copy-image", copy_image_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
gn_window_update_exporting (GnWindow *self)
{
  GnPage *page = get_page (self);
  GnResult *result = page != NULL ? gn_page_get_result (page) : NULL;
  g_autoptr (GnQuestion) question = result != NULL ? gn_page_ask_chart (page) : NULL;
  gboolean has_chart = result != NULL && gn_result_get_chart (result) != NULL;

  gn_window_enable_action (self, "export-figure", has_chart);
  gn_window_enable_action (self, "saved-figures", page != NULL);
  gn_window_enable_action (self, "copy-image", has_chart);
  gn_window_enable_action (self, "export-table", result != NULL);
  gn_window_enable_action (self, "export-gnuplot",
                           result != NULL && gn_result_get_grid (result) !=
                                                 gn_result_get_table_for (result, GN_TABLE_CSV));
  gn_window_enable_action (self, "copy-command", result != NULL);
  gn_window_enable_action (self, "export-report", page != NULL);
  gn_window_enable_action (self, "convert", result != NULL);

  g_menu_remove_all (self->convert_menu);
  for (const GnConverter *const *converter = gn_converters; question != NULL && *converter != NULL;
       converter++)
    if (gn_converter_count_supported (*converter, question->runs, NULL) > 0)
      {
        g_autofree char *label = g_strdup_printf (_ ("Convert to %s…"), _ ((*converter)->title));
        g_autofree char *action = g_strconcat ("win.convert::", (*converter)->id, NULL);

        gn_menu_append_text (self->convert_menu, label, action);
      }
}
