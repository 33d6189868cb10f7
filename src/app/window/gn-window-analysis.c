/* Makes a window's work repeatable: as an analysis file, and as a command line. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-task.h"
#include "app/window/gn-places.h"
#include "document/gn-document-file.h"
#include "views/gn-command-text.h"

typedef struct
{
  GnDocument *document;
  GFile *destination;
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_object_unref (saving->document);
  g_object_unref (saving->destination);
  g_free (saving);
}

static gpointer
save_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Saving *saving = input;

  return gn_document_write (saving->document, saving->destination, error) ? saving : NULL;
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
  GnPage *shown = gn_pages_get_shown (self->pages);

  gn_document_set_shown (self->document, shown != NULL ? gn_page_get_view (shown) : NULL);
  *saving = (Saving){ gn_document_copy (self->document), g_object_ref (file) };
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
    gn_document_get_sources (self->document)->inputs,
    GN_OPTIONS (gn_document_get_sources (self->document)->options),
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
