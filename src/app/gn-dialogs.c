#include "config.h"

#include "app/gn-dialogs.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-settings.h"
#include "app/gn-widgets.h"
#include "model/gn-format.h"

#define MAX_MESSAGES 500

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
  gtk_widget_set_size_request (GTK_WIDGET (dialog), width, -1);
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

void
gn_show_toast (gpointer parent, const char *text)
{
  g_autofree char *printable = gn_text_printable (text);
  g_autofree char *markup = g_markup_escape_text (printable, -1);
  GtkWidget *overlay =
      adw_application_window_get_content (ADW_APPLICATION_WINDOW (window_of (parent)));

  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), adw_toast_new (markup));
}

static void
response_cb (GtkFileChooser *chooser, int response, gpointer parent)
{
  const GnChosenFunc *chosen = g_object_get_data (G_OBJECT (chooser), "chosen");
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GListModel) model = NULL;

  if (response != GTK_RESPONSE_ACCEPT)
    return;

  model = gtk_file_chooser_get_files (chooser);
  for (guint i = 0; i < g_list_model_get_n_items (model); i++)
    g_ptr_array_add (files, g_list_model_get_item (model, i));
  if (files->len == 0)
    return;

  if (gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    {
      g_autoptr (GFile) folder = g_file_get_parent (g_ptr_array_index (files, 0));
      g_autofree char *uri = folder != NULL ? g_file_get_uri (folder) : g_strdup ("");

      g_settings_set_string (gn_settings_get (), "export-folder", uri);
    }
  (*chosen) (parent, files);
}

static void
destroy_chooser (gpointer chooser)
{
  gtk_native_dialog_destroy (chooser);
  g_object_unref (chooser);
}

/* A native dialog is no widget, so nothing else would keep it alive: @parent owns it. */
static gpointer
chooser_new (gpointer parent, const char *title, GtkFileChooserAction action, GnChosenFunc chosen)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, window_of (parent), action,
      action == GTK_FILE_CHOOSER_ACTION_SAVE ? _ ("_Save") : _ ("_Open"), NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser),
                                        action != GTK_FILE_CHOOSER_ACTION_SAVE);
  g_object_set_data_full (G_OBJECT (chooser), "chosen", g_memdup2 (&chosen, sizeof chosen), g_free);
  g_signal_connect_object (chooser, "response", G_CALLBACK (response_cb), parent, 0);
  g_object_set_data_full (parent, "file-chooser", chooser, destroy_chooser);
  return chooser;
}

void
gn_choose_files (gpointer parent, const char *title, GnChosenFunc chosen)
{
  gtk_native_dialog_show (chooser_new (parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen));
}

void
gn_choose_folders (gpointer parent, const char *title, GnChosenFunc chosen)
{
  gtk_native_dialog_show (
      chooser_new (parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, chosen));
}

void
gn_choose_destination (gpointer parent, const char *title, const char *name, GnChosenFunc chosen)
{
  gpointer chooser = chooser_new (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);
  g_autofree char *uri = g_settings_get_string (gn_settings_get (), "export-folder");
  g_autoptr (GFile) folder = g_file_new_for_uri (uri);

  if (g_file_is_native (folder) && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (chooser);
}

GFile *
gn_complete_destination (gpointer parent, GFile *file, const char *extension)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *full_uri = g_strconcat (uri, ".", extension, NULL);
  g_autoptr (GFile) full = g_file_new_for_uri (full_uri);
  g_autofree char *message = NULL;

  if (strchr (name, '.') != NULL)
    return g_object_ref (file);
  if (!g_file_query_exists (full, NULL))
    return g_steal_pointer (&full);

  message = g_strdup_printf (_ ("“%s.%s” exists already. To replace it, type its whole name."),
                             name, extension);
  gn_show_message (parent, _ ("Could Not Export"), message);
  return NULL;
}
