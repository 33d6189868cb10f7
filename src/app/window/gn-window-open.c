/* How profiles get into a window: choosers, drops, and the end of a load. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"
#include "app/window/gn-mount.h"
#include "app/window/gn-places.h"
#include "io/gn-file.h"

typedef struct
{
  GnWindow *window;
  GPtrArray *inputs;
  GnLoadOptions *options;
} Pending;

static void
mounted_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Pending *pending = data;
  g_autoptr (GPtrArray) inputs = pending->inputs;
  g_autoptr (GnLoadOptions) options = pending->options;
  g_autoptr (GError) error = NULL;
  GnWindow *self = pending->window;

  /* After a cancellation the window may be gone. */
  if (!gn_mount_finish (result, &error) &&
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (error == NULL)
    gn_loader_start (self->loader, gn_load_new (self->document, self->load_mode), inputs, options);
  else
    gn_loader_cancel (self->loader);
  if (error != NULL && self->is_unasked)
    gn_window_offer_reload (self);
  else if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_FAILED_HANDLED))
    gn_show_message (self, _ ("Could Not Connect"), error->message);
}

/* @remote: (element-type GFile): what has to be reachable for @inputs to be read */
static void
mount_and_load (GnWindow *self, GPtrArray *remote, GPtrArray *inputs, GnLoadOptions *options)
{
  Pending pending = { self, gn_files_copy (inputs), gn_options_copy (options) };

  self->has_mounted = TRUE;
  gn_task_cancel (&self->mount_task);
  self->mount_task = g_cancellable_new ();
  gn_loader_wait (self->loader, _ ("Connecting…"));
  gn_mount_async (GTK_WINDOW (self), remote, self->mount_task, mounted_cb,
                  g_memdup2 (&pending, sizeof pending));
}

void
gn_window_load (GnWindow *self, GPtrArray *inputs, GnLoadOptions *options, GnLoadMode mode)
{
  gn_task_cancel (&self->mount_task);
  self->load_mode = mode;
  self->load_began = g_get_real_time ();
  self->is_unasked = self->has_mounted = FALSE;
  if (gn_mount_is_needed (inputs))
    mount_and_load (self, inputs, inputs, options);
  else
    gn_loader_start (self->loader, gn_load_new (self->document, self->load_mode), inputs, options);
}

void
gn_window_open (GnWindow *self, GPtrArray *inputs)
{
  g_autoptr (GnLoadOptions) options = gn_settings_get_load_options ();

  gn_window_load (self, inputs, options, GN_LOAD_REPLACE);
}

void
gn_window_add (GnWindow *self, GPtrArray *inputs)
{
  if (gn_document_get_n_runs (self->document) == 0)
    gn_window_open (self, inputs);
  else
    gn_window_load (self, inputs, gn_document_get_sources (self->document)->options,
                    GN_LOAD_BESIDE);
}

static void
report_errors (GnWindow *self, GnOpened *opened, GPtrArray *inputs, GnLoadOptions *options)
{
  if (self->is_unasked)
    gn_window_offer_reload (self);
  else if (opened->needs_encoding)
    gn_window_ask_encoding (self, opened, inputs, options);
  else if (opened->unmapped->len > 0 && opened->unmapped->len == opened->errors->len)
    gn_window_ask_columns (self, g_ptr_array_index (opened->unmapped, 0), inputs, options);
  else
    gn_show_messages (
        self, opened->runs->len > 0 ? _ ("Not Everything Could Be Opened") : _ ("Could Not Open"),
        opened->errors);
}

static void
take_in (GnWindow *self, GnLoad *load)
{
  GnView *shown = gn_document_get_shown (load->document);

  gn_load_apply (load, self->document);
  if (load->is_analysis && shown != NULL)
    gn_pages_show (self->pages, gn_view_get_id (shown));
  if (load->mode != GN_LOAD_BESIDE)
    self->read_since = self->load_began;
  gn_window_watch (self);
}

static void
loaded_cb (GnWindow *self, GnLoad *load, GPtrArray *inputs, GnLoadOptions *options)
{
  GPtrArray *saved_inputs = gn_document_get_sources (load->document)->inputs;
  GnOpened *opened = load->opened;
  gboolean has_failed = opened->errors->len > 0 || (opened->needs_encoding && !self->is_unasked);

  if (has_failed || opened->warnings->len > 0)
    gn_window_present_once (self);
  /* Which servers an analysis needs is known only once it has been read. */
  if (load->is_analysis && opened->errors->len > 0 && !self->has_mounted &&
      gn_mount_is_needed (saved_inputs))
    {
      mount_and_load (self, saved_inputs, inputs, options);
      return;
    }

  if (has_failed)
    report_errors (self, opened, inputs, options);
  if (opened->runs->len == 0)
    return;

  take_in (self, load);
  if (opened->warnings->len > 0 && !has_failed && !self->is_unasked)
    gn_show_messages (self, load->is_analysis ? _ ("Profiles Have Changed") : _ ("Reading Options"),
                      opened->warnings);
  if (load->mode == GN_LOAD_BESIDE && load->added->len == 0)
    gn_show_toast (self, _ ("Those runs are open already"));
  if (opened->errors->len == 0 && load->mode != GN_LOAD_AGAIN)
    gn_places_add_recent (inputs);
}

static void
failed_cb (GnWindow *self, const char *message)
{
  gn_window_present_once (self);
  gn_show_message (self, _ ("Could Not Open"), message);
}

static void
open_files_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_files (self, _ ("Open Files"), (GnChosenFunc) gn_window_open);
}

static void
open_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_folders (self, _ ("Open Folder"), (GnChosenFunc) gn_window_open);
}

static void
add_files_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_files (self, _ ("Add Files"), (GnChosenFunc) gn_window_add);
}

static void
add_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_folders (self, _ ("Add Folder"), (GnChosenFunc) gn_window_add);
}

static void
open_uri_cb (GSimpleAction *action, GVariant *addresses, gpointer self)
{
  g_autoptr (GPtrArray) inputs = gn_places_parse (g_variant_get_string (addresses, NULL));

  if (inputs->len > 0)
    gn_window_open (self, inputs);
}

static void
location_typed_cb (GnWindow *self, const char *response, AdwMessageDialog *dialog)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *text =
      g_strdup (gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog))));

  if (*g_strstrip (text) == '\0')
    return;
  g_ptr_array_add (inputs, g_file_parse_name (text));
  gn_window_open (self, inputs);
}

static void
open_location_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *entry = GTK_WIDGET (gn_entry_new (_ ("Path or address")));
  AdwMessageDialog *dialog = gn_ask (self, _ ("Open Location"), entry, "open", _ ("_Open"));

  adw_message_dialog_set_body (
      dialog,
      _ ("A file or a folder, here or on a server, such as\nsftp://user@cluster/scratch/job"));
  g_signal_connect_object (dialog, "response::open", G_CALLBACK (location_typed_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (entry);
}

static void
cancel_load (GnWindow *self)
{
  gn_task_cancel (&self->mount_task);
  gn_loader_cancel (self->loader);
}

static void
cancel_load_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnWindow *self = data;

  cancel_load (self);
  if (self->is_unasked)
    gn_window_offer_reload (self);
}

static void
close_all_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnWindow *self = data;

  cancel_load (self);
  gn_document_replace (self->document, NULL);
  gn_window_watch (self);
}

static void
update_recent (GnWindow *self)
{
  g_autoptr (GPtrArray) recent = gn_places_list_recent ();

  gn_places_fill_menu (recent, self->recent_menu);
  if (recent->len == 0)
    g_menu_append (self->recent_menu, _ ("No Recent Profiles"), "win.nothing");
}

/* A drop adds to what is open, so that a slip of the hand loses nothing. */
static gboolean
drop_cb (GnWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (inputs, link->data);
  if (inputs->len > 0)
    gn_window_add (self, inputs);
  return inputs->len > 0;
}

void
gn_window_init_opening (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "open-files", open_files_cb },   { "open-folder", open_folder_cb },
    { "add-files", add_files_cb },     { "add-folder", add_folder_cb },
    { "open-uri", open_uri_cb, "s" },  { "open-location", open_location_cb },
    { "cancel-load", cancel_load_cb }, { "close-all", close_all_cb },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_autoptr (GPtrArray) examples = gn_places_list_examples ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gn_places_fill_menu (examples, self->example_menu);
  g_signal_connect_object (gn_settings_get (), "changed::recent", G_CALLBACK (update_recent), self,
                           G_CONNECT_SWAPPED);
  update_recent (self);
  g_signal_connect_swapped (self->loader, "loaded", G_CALLBACK (loaded_cb), self);
  g_signal_connect_swapped (self->loader, "failed", G_CALLBACK (failed_cb), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->stack), GTK_EVENT_CONTROLLER (drop));
}
