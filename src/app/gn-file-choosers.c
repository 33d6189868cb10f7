#include "config.h"

#include "app/gn-file-choosers.h"

#include <glib/gi18n.h>

#include "app/gn-settings.h"

typedef struct
{
  GtkFileChooserNative *chooser;
  GtkWidget *parent;
  GnChosenFunc files_chosen;

  /* For a destination. */
  GnDestinationFunc destination_chosen;
  gpointer data;
  GDestroyNotify free_data;
} Request;

static void
request_free (Request *request)
{
  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (request->chooser));
  g_object_unref (request->chooser);
  if (request->data != NULL && request->free_data != NULL)
    request->free_data (request->data);
  g_free (request);
}

static void
accept_destination (Request *request, GFile *file)
{
  gboolean is_folder = gtk_file_chooser_get_action (GTK_FILE_CHOOSER (request->chooser)) ==
                       GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  g_autoptr (GFile) folder = is_folder ? g_object_ref (file) : g_file_get_parent (file);
  g_autofree char *uri = folder != NULL ? g_file_get_uri (folder) : g_strdup ("");

  g_settings_set_string (gn_settings_get (), "export-folder", uri);
  request->destination_chosen (request->parent, file, g_steal_pointer (&request->data));
}

static void
response_cb (GtkFileChooser *chooser, int response, Request *request)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GListModel) model =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;

  /* The callback may close the parent. */
  g_signal_handlers_disconnect_by_data (request->parent, request);
  for (guint i = 0; model != NULL && i < g_list_model_get_n_items (model); i++)
    g_ptr_array_add (files, g_list_model_get_item (model, i));

  if (files->len > 0 && request->destination_chosen != NULL)
    accept_destination (request, files->pdata[0]);
  else if (files->len > 0)
    request->files_chosen (request->parent, files);
  request_free (request);
}

/* The request lasts until it is answered, or @parent goes. */
static Request *
request_new (GtkWidget *parent, const char *title, GtkFileChooserAction action)
{
  gboolean saves = action == GTK_FILE_CHOOSER_ACTION_SAVE;
  Request *request = g_new0 (Request, 1);

  request->parent = parent;
  request->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (parent)),
                                                  action, saves ? _ ("_Save") : _ ("_Open"), NULL);
  g_object_set (request->chooser, "modal", TRUE, "select-multiple", !saves, NULL);
  g_signal_connect (request->chooser, "response", G_CALLBACK (response_cb), request);
  g_signal_connect_swapped (parent, "destroy", G_CALLBACK (request_free), request);
  return request;
}

static void
choose_inputs (Request *request, GnChosenFunc chosen)
{
  request->files_chosen = chosen;
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (request->chooser));
}

void
gn_choose_files (gpointer parent, const char *title, GnChosenFunc chosen)
{
  choose_inputs (request_new (parent, title, GTK_FILE_CHOOSER_ACTION_OPEN), chosen);
}

void
gn_choose_folders (gpointer parent, const char *title, GnChosenFunc chosen)
{
  choose_inputs (request_new (parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER), chosen);
}

static void
prepare_destination (Request *request, GnDestinationFunc chosen, gpointer data,
                     GDestroyNotify free_data)
{
  g_autofree char *uri = g_settings_get_string (gn_settings_get (), "export-folder");
  g_autoptr (GFile) folder = g_file_new_for_uri (uri);

  request->destination_chosen = chosen;
  request->data = data;
  request->free_data = free_data;
  if (g_file_is_native (folder) && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (request->chooser), folder, NULL);
}

void
gn_choose_destination (gpointer parent, const char *title, const char *name,
                       GnDestinationFunc chosen, gpointer data, GDestroyNotify free_data)
{
  Request *request = request_new (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE);

  prepare_destination (request, chosen, data, free_data);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (request->chooser), name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (request->chooser));
}

void
gn_choose_destination_folder (gpointer parent, const char *title, GnDestinationFunc chosen,
                              gpointer data, GDestroyNotify free_data)
{
  Request *request = request_new (parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);

  g_object_set (request->chooser, "select-multiple", FALSE, "accept-label", _ ("_Export"), NULL);
  prepare_destination (request, chosen, data, free_data);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (request->chooser));
}
