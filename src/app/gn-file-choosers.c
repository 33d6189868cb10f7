#include "config.h"

#include "app/gn-file-choosers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-dialogs.h"
#include "app/gn-settings.h"

typedef struct
{
  GtkFileChooserNative *chooser;
  GtkWidget *parent;
  GnChosenFunc files_chosen;

  /* For a destination. */
  GnDestinationFunc destination_chosen;
  char *extension; /* with its dot */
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
  g_free (request->extension);
  g_free (request);
}

/* The end of "scaling-v1.9" is none. */
static gboolean
has_extension (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && dot[1] != '\0' &&
         dot[1 + strspn (dot + 1, G_CSET_a_2_z G_CSET_A_2_Z)] == '\0';
}

/* The chooser has not asked about replacing a file whose extension is added here.
 * Returns: (transfer full) (nullable): NULL, and the user is told, if that file exists */
static GFile *
complete_name (const Request *request, GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *full_uri = g_strconcat (uri, request->extension, NULL);
  g_autoptr (GFile) full = g_file_new_for_uri (full_uri);
  g_autofree char *message = NULL;

  if (has_extension (name))
    return g_object_ref (file);
  if (!g_file_query_exists (full, NULL))
    return g_steal_pointer (&full);

  message = g_strdup_printf (_ ("“%s.%s” exists already. To replace it, type its whole name."),
                             name, request->extension + 1);
  gn_show_message (request->parent, _ ("Could Not Save"), message);
  return NULL;
}

static void
accept_destination (Request *request, GFile *typed)
{
  g_autoptr (GFile) folder = g_file_get_parent (typed);
  g_autofree char *uri = folder != NULL ? g_file_get_uri (folder) : g_strdup ("");
  g_autoptr (GFile) file = complete_name (request, typed);

  g_settings_set_string (gn_settings_get (), "export-folder", uri);
  if (file != NULL)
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

void
gn_choose_destination (gpointer parent, const char *title, const char *name,
                       GnDestinationFunc chosen, gpointer data, GDestroyNotify free_data)
{
  Request *request = request_new (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE);
  g_autofree char *uri = g_settings_get_string (gn_settings_get (), "export-folder");
  g_autoptr (GFile) folder = g_file_new_for_uri (uri);

  request->destination_chosen = chosen;
  request->extension = g_strdup (strchr (name, '.'));
  request->data = data;
  request->free_data = free_data;
  if (g_file_is_native (folder) && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (request->chooser), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (request->chooser), name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (request->chooser));
}
