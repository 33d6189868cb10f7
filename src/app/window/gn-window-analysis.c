/* Makes a window's work repeatable: as an analysis file, and as a command line. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-task.h"
#include "app/window/gn-places.h"
#include "app/window/gn-session-analysis.h"
#include "io/gn-file.h"
#include "readers/gn-destination.h"
#include "readers/gn-fingerprint.h"
#include "views/gn-command-text.h"
#include "writers/gn-analysis-writer.h"

typedef struct
{
  GnAnalysis *analysis;
  GPtrArray *files;   /* GFile: what must not be overwritten */
  GPtrArray *claimed; /* GFile: what the fingerprints are taken of */
  GFile *destination;
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  gn_analysis_free (saving->analysis);
  g_ptr_array_unref (saving->files);
  g_ptr_array_unref (saving->claimed);
  g_object_unref (saving->destination);
  g_free (saving);
}

static gpointer
save_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Saving *saving = input;
  g_autoptr (GnLoadOptions) declared = gn_load_options_new ();

  gn_options_restore (GN_OPTIONS (declared), saving->analysis->load_options);
  if (!gn_check_destination (saving->destination, saving->files, GN_OPTIONS (declared), NULL,
                             error))
    return NULL;

  for (guint i = 0; i < saving->analysis->inputs->len; i++)
    {
      GnSavedInput *saved = &g_array_index (saving->analysis->inputs, GnSavedInput, i);

      saved->fingerprint = gn_fingerprint_input (saved->file, saving->claimed, NULL);
    }
  return gn_write_analysis (saving->analysis, GN_OPTIONS (declared), saving->destination, NULL,
                            error)
             ? saving
             : NULL;
}

static void
save_done (gpointer self, gpointer input, gpointer output, const GError *error)
{
  g_autoptr (GPtrArray) saved = g_ptr_array_new ();

  if (error != NULL)
    {
      gn_show_message (self, _ ("Could Not Save"), error->message);
      return;
    }
  g_ptr_array_add (saved, ((Saving *) input)->destination);
  gn_places_add_recent (saved);
  gn_show_toast (self, _ ("Analysis saved"));
}

static void
destination_cb (gpointer window, GFile *file, gpointer data)
{
  static const GnTask task = { save_work, save_done, saving_free };
  GnWindow *self = window;
  Saving *saving = g_new (Saving, 1);

  *saving = (Saving){ gn_analysis_new (), gn_window_list_sources (self),
                      gn_files_copy (self->claimed), g_object_ref (file) };
  gn_session_save (self->session, saving->analysis);
  gn_pages_save (self->pages, saving->analysis);
  gn_task_see_through (&task, window, saving);
}

static void
save_analysis_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_destination (self, _ ("Save Analysis"), "analysis.gnomon", destination_cb, NULL, NULL);
}

static void
open_analysis_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_files (self, _ ("Open Analysis"), (GnChosenFunc) gn_window_open);
}

static gboolean
has_example (GPtrArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++)
    if (g_file_has_uri_scheme (inputs->pdata[i], "resource"))
      return TRUE;
  return FALSE;
}

static void
copy_command_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnWindow *self = data;
  GnPage *page = gn_pages_get_shown (self->pages);
  GnResult *result = gn_page_get_result (page);
  g_autoptr (GnQuestion) question = gn_page_ask_chart (page);
  g_autoptr (GnFigure) figure = gn_window_create_figure (self);
  g_autofree char *stem = gn_question_suggest_name (question);
  g_autofree char *output =
      gn_result_get_chart (result) != NULL ? g_strconcat (stem, ".pdf", NULL) : NULL;
  GnInvocation invocation = {
    gn_session_get_inputs (self->session),
    GN_OPTIONS (gn_session_get_load_options (self->session)),
    question->runs,
    question->view,
    result,
    figure,
    output,
  };
  g_autofree char *text = gn_invocation_dup_text (&invocation);

  if (has_example (invocation.inputs))
    {
      gn_show_toast (self,
                     _ ("The examples are built into the window, so no command can read them"));
      return;
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  gn_show_toast (self, _ ("Command copied"));
}

void
gn_window_init_analysis (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "save-analysis", save_analysis_cb },
    { "open-analysis", open_analysis_cb },
    { "copy-command", copy_command_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
