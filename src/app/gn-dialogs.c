#include "config.h"

#include "app/gn-dialogs.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-format.h"

#define MAX_MESSAGES 500
/* What a dialog's frame takes of its width on a screen without a compositor. */
#define FRAME_ALLOWANCE 24

static GtkWindow *
window_of (gpointer widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

void
gn_show_message (gpointer parent, const char *heading, const char *message)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();

  g_ptr_array_add (messages, (char *) message);
  gn_show_messages (parent, heading, messages);
}

void
gn_show_messages (gpointer parent, const char *heading, GPtrArray *messages)
{
  GtkWidget *dialog = adw_message_dialog_new (window_of (parent), heading, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  GtkWidget *label;

  for (guint i = 0; i < MIN (messages->len, MAX_MESSAGES); i++)
    {
      g_autofree char *message = gn_text_printable (g_ptr_array_index (messages, i));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", message);
    }
  if (messages->len > MAX_MESSAGES)
    {
      guint n_more = messages->len - MAX_MESSAGES;

      g_string_append (text, "\n\n");
      g_string_append_printf (
          text, ngettext ("%u more is not shown.", "%u more are not shown.", n_more), n_more);
    }

  label = gn_paragraph_new (text->str, NULL);
  g_object_set (label, "selectable", TRUE, "can-focus", FALSE, "width-chars", 44, "max-width-chars",
                44, NULL);
  adw_message_dialog_set_extra_child (
      ADW_MESSAGE_DIALOG (dialog),
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", 320, NULL));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  gtk_window_present (GTK_WINDOW (dialog));
}

AdwMessageDialog *
gn_ask (gpointer parent, const char *heading, GtkWidget *content, const char *response,
        const char *label)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (window_of (parent), heading, NULL));
  int width;

  adw_message_dialog_set_extra_child (dialog, content);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), response, label, NULL);
  adw_message_dialog_set_response_appearance (dialog, response, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, response);
  gtk_window_set_title (GTK_WINDOW (dialog), heading);

  /* Newer libadwaitas cut the content off if the parent window has no size yet, as at start-up. */
  gtk_widget_measure (gtk_widget_get_first_child (GTK_WIDGET (dialog)), GTK_ORIENTATION_HORIZONTAL,
                      -1, &width, NULL, NULL, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (dialog), width + FRAME_ALLOWANCE, -1);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

GtkEditable *
gn_entry_new (const char *purpose)
{
  GtkEditable *entry =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", purpose, "activates-default", TRUE, NULL);

  gn_widget_set_accessible_name (entry, purpose);
  return entry;
}

static AdwToast *
toast_new (const char *text)
{
  g_autofree char *printable = gn_text_printable (text);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  return adw_toast_new (markup);
}

/* What has just happened does not wait for an older toast. @toast: (transfer full) */
static void
add_toast (gpointer parent, AdwToast *toast)
{
  g_autoptr (GtkWidget) overlay = NULL;

  g_object_get (window_of (parent), "content", &overlay, NULL);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
}

void
gn_show_toast (gpointer parent, const char *text)
{
  add_toast (parent, toast_new (text));
}

AdwToast *
gn_show_toast_with_button (gpointer parent, const char *text, const char *label, const char *action)
{
  AdwToast *toast = toast_new (text);

  adw_toast_set_button_label (toast, label);
  adw_toast_set_action_name (toast, action);
  add_toast (parent, toast);
  return toast;
}

static gboolean
close_cb (gpointer dialog)
{
  gtk_window_close (dialog);
  return G_SOURCE_REMOVE;
}

void
gn_dialog_close_soon (GtkWindow *dialog)
{
  g_idle_add_full (G_PRIORITY_HIGH, close_cb, g_object_ref (dialog), g_object_unref);
}
