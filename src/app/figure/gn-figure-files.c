#include "config.h"

#include "app/figure/gn-figure-files.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"

#define MAX_LISTED_FILES 8

/* Counted, since a question to the user holds it too. */
typedef struct
{
  GtkWindow *dialog;
  GnDocument *document; /* a copy */
  GPtrArray *figures;   /* GnSavedFigure */
  GnChart *chart;       /* (nullable): that of the only figure, if it is drawn already */
  GFile *file, *folder; /* one of them */
} Job;

static Job *
job_new (GtkWindow *dialog, GnDocument *document)
{
  Job *job = g_atomic_rc_box_new0 (Job);

  job->dialog = dialog;
  job->document = gn_document_copy (document);
  return job;
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_object_unref (job->document);
  g_ptr_array_unref (job->figures);
  g_clear_object (&job->chart);
  g_clear_object (&job->file);
  g_clear_object (&job->folder);
}

static void
job_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static void
job_unref_cb (gpointer job, GClosure *closure)
{
  job_unref (job);
}

/* Returns: (transfer full) (element-type GFile) */
static GPtrArray *
list_files (const Job *job)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  if (job->file != NULL)
    g_ptr_array_add (files, g_object_ref (job->file));
  for (guint i = 0; job->folder != NULL && i < job->figures->len; i++)
    {
      GnSavedFigure *figure = job->figures->pdata[i];

      g_ptr_array_extend_and_steal (
          files, gn_list_figure_files (figure->name, figure->formats, job->folder));
    }
  return files;
}

static GnImageFormat
get_first_format (GnSavedFigure *figure)
{
  return g_bit_nth_lsf (figure->formats, -1);
}

static void
write_drawn (const Job *job, GPtrArray *failures)
{
  GnSavedFigure *figure = job->figures->pdata[0];
  g_autoptr (GPtrArray) files = list_files (job);

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!gn_document_check_destination (job->document, files->pdata[i], NULL, &error) ||
          !gn_export_chart (job->chart, figure->figure, files->pdata[i], get_first_format (figure),
                            &error))
        g_ptr_array_add (failures, g_strdup (error->message));
    }
}

static void
write_saved (const Job *job, GPtrArray *failures)
{
  for (guint i = 0; i < job->figures->len; i++)
    {
      GnSavedFigure *figure = job->figures->pdata[i];
      g_autoptr (GError) error = NULL;

      if (!gn_document_write_figure (job->document, figure, job->folder, NULL, &error))
        g_ptr_array_add (failures,
                         g_strdup_printf (_ ("Figure “%s”: %s"), figure->name, error->message));
    }
}

/* Returns: (transfer full): a GPtrArray of what failed in a folder */
static gpointer
write_work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func (g_free);

  if (job->chart != NULL)
    write_drawn (job, failures);
  else
    write_saved (job, failures);
  if (job->file == NULL || failures->len == 0)
    return g_steal_pointer (&failures);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, failures->pdata[0]);
  return NULL;
}

static void
write_done (gpointer window, gpointer input, gpointer output, const GError *error)
{
  g_autoptr (GPtrArray) files = list_files (input);
  g_autofree char *name = g_file_get_basename (files->pdata[0]);
  g_autofree char *done =
      files->len == 1
          ? g_strdup_printf (_ ("Exported %s"), name)
          : g_strdup_printf (ngettext ("Exported %u file", "Exported %u files", files->len),
                             files->len);
  GPtrArray *failures = output;

  if (error != NULL)
    gn_show_message (window, _ ("Could Not Export"), error->message);
  else if (failures->len > 0)
    gn_show_messages (window, _ ("Could Not Export Everything"), failures);
  else
    gn_show_toast (window, done);
}

static void
start_writing (Job *job)
{
  static const GnTask task = { write_work, write_done, job_unref,
                               (GDestroyNotify) g_ptr_array_unref };
  GnSavedFigure *first = job->figures->pdata[0];

  if (job->chart != NULL && !gn_saved_figure_is_sheet (first))
    gn_settings_save_figure (first->figure);
  if (job->chart != NULL)
    gn_settings_save_formats (first->formats);
  gn_task_see_through (&task, GTK_APPLICATION_WINDOW (gtk_window_get_transient_for (job->dialog)),
                       g_atomic_rc_box_acquire (job));
  gn_dialog_close_soon (job->dialog);
}

static void
file_chosen_cb (gpointer dialog, GFile *file, gpointer data)
{
  Job *job = data;

  job->file = g_object_ref (file);
  start_writing (job);
  job_unref (job);
}

/* @names: (element-type utf8) */
static void
ask_to_replace (Job *job, GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);
  AdwMessageDialog *question =
      gn_ask (job->dialog, _ ("Replace Files?"), NULL, "replace", _ ("_Replace"));

  for (guint i = 0; i < MIN (names->len, MAX_LISTED_FILES + 1); i++)
    g_string_append_printf (list, "\n%s", i < MAX_LISTED_FILES ? (char *) names->pdata[i] : "…");
  adw_message_dialog_format_body (question, "%s\n%s",
                                  ngettext ("This file is in the folder already:",
                                            "These files are in the folder already:", names->len),
                                  list->str);
  adw_message_dialog_set_response_appearance (question, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (question, "close");
  g_signal_connect_data (question, "response::replace", G_CALLBACK (start_writing),
                         g_atomic_rc_box_acquire (job), job_unref_cb, G_CONNECT_SWAPPED);
}

static void
folder_chosen_cb (gpointer dialog, GFile *folder, gpointer data)
{
  g_autoptr (GPtrArray) existing = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = NULL;
  Job *job = data;

  job->folder = g_object_ref (folder);
  files = list_files (job);
  for (guint i = 0; i < files->len; i++)
    if (g_file_query_exists (files->pdata[i], NULL))
      g_ptr_array_add (existing, g_file_get_basename (files->pdata[i]));
  if (existing->len > 0)
    ask_to_replace (job, existing);
  else
    start_writing (job);
  job_unref (job);
}

void
gn_export_drawn_figure (GtkWindow *dialog, GnDocument *document, GnSavedFigure *figure,
                        GnChart *chart)
{
  Job *job = job_new (dialog, document);
  g_autofree char *stem = gn_figure_name_to_stem (figure->name);
  g_autofree char *name =
      g_strconcat (stem, gn_export_get_extension (get_first_format (figure)), NULL);

  job->figures = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (job->figures, g_object_ref (figure));
  job->chart = g_object_ref (chart);
  if (figure->formats == GN_IMAGE_BIT (get_first_format (figure)))
    gn_choose_destination (dialog, _ ("Save Figure"), name, file_chosen_cb, job, job_unref);
  else
    gn_choose_destination_folder (dialog, _ ("Export to Folder"), folder_chosen_cb, job, job_unref);
}

void
gn_export_saved_figures (GtkWindow *dialog, GnDocument *document)
{
  Job *job = job_new (dialog, document);

  job->figures = g_ptr_array_ref (gn_document_get_saved_figures (document));
  gn_choose_destination_folder (dialog, _ ("Export to Folder"), folder_chosen_cb, job, job_unref);
}
