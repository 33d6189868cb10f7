/* Makes a window's work repeatable as a command line. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "views/gn-command-text.h"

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
  g_autoptr (GnFigure) figure = gn_page_create_figure (page);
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
gn_window_init_command (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "copy-command", copy_command_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
