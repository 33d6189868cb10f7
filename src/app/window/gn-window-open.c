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

GnLoadRequest *
gn_load_request_new (GnLoadMode mode, GPtrArray *inputs, GnLoadOptions *options)
{
  GnLoadRequest *request = g_new0 (GnLoadRequest, 1);

  request->mode = mode;
  request->inputs =
      inputs != NULL ? gn_files_copy (inputs) : g_ptr_array_new_with_free_func (g_object_unref);
  request->options = options != NULL ? gn_options_copy (options) : NULL;
  return request;
}

GnLoadRequest *
gn_load_request_retry (const GnLoadRequest *request)
{
  GnLoadRequest *retry = gn_load_request_new (request->mode, request->inputs, request->options);

  g_set_object (&retry->draft, request->draft);
  return retry;
}

void
gn_load_request_free (gpointer data)
{
  GnLoadRequest *request = data;

  g_ptr_array_unref (request->inputs);
  g_clear_object (&request->options);
  g_clear_object (&request->draft);
  g_free (request);
}

static void
start_loader (GnWindow *self)
{
  gn_loader_start (self->loader, gn_load_new (self->document, self->request->mode),
                   self->request->inputs, self->request->options);
}

static void
mounted_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  GnWindow *self = data;

  /* After a cancellation the window may be gone. */
  if (!gn_mount_finish (result, &error) &&
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (error == NULL)
    {
      start_loader (self);
      return;
    }
  if (self->request->is_unasked)
    gn_window_offer_reload (self);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_FAILED_HANDLED))
    gn_show_message (self, _ ("Could Not Connect"), error->message);
  gn_loader_cancel (self->loader);
}

/* @remote: (element-type GFile): what has to be reachable for the request to be read */
static void
mount_and_load (GnWindow *self, GPtrArray *remote)
{
  self->request->has_mounted = TRUE;
  self->mount_task = g_cancellable_new ();
  gn_loader_wait (self->loader, _ ("Connecting…"));
  gn_mount_async (GTK_WINDOW (self), remote, self->mount_task, mounted_cb, self);
}

/* Fills in what depends on the loads before it. @request: (transfer full) */
static void
start (GnWindow *self, GnLoadRequest *request)
{
  const GnSources *open = gn_document_get_sources (self->document);

  if (open->runs->len == 0)
    request->mode = GN_LOAD_REPLACE;
  if (request->mode == GN_LOAD_AGAIN)
    {
      g_autoptr (GPtrArray) more = request->inputs;

      request->inputs = gn_files_copy (open->inputs);
      gn_files_append_new (request->inputs, more);
    }
  if (request->options == NULL)
    request->options = request->mode == GN_LOAD_REPLACE ? gn_settings_get_load_options ()
                                                        : gn_options_copy (open->options);

  gn_task_cancel (&self->mount_task);
  g_clear_pointer (&self->request, gn_load_request_free);
  self->request = request;
  if (gn_mount_is_needed (request->inputs))
    mount_and_load (self, request->inputs);
  else
    start_loader (self);
}

static void
start_next_cb (GnWindow *self)
{
  if (!gn_loader_is_busy (self->loader) && self->waiting.length > 0)
    start (self, g_queue_pop_head (&self->waiting));
}

void
gn_window_load (GnWindow *self, GnLoadRequest *request)
{
  if (request->mode == GN_LOAD_REPLACE)
    g_queue_clear_full (&self->waiting, gn_load_request_free);

  if (request->mode == GN_LOAD_REPLACE || !gn_loader_is_busy (self->loader))
    start (self, request);
  /* It is about runs that are being replaced. */
  else if (request->mode == GN_LOAD_AGAIN && self->request->mode == GN_LOAD_REPLACE)
    gn_load_request_free (request);
  else
    g_queue_push_tail (&self->waiting, request);
}

void
gn_window_ask_and_load (GnWindow *self, GnLoadRequest *request)
{
  gn_window_secure_work (self, (GnProceedFunc) gn_window_load, request, gn_load_request_free);
}

void
gn_window_open (GnWindow *self, GPtrArray *inputs)
{
  gn_window_ask_and_load (self, gn_load_request_new (GN_LOAD_REPLACE, inputs, NULL));
}

static void
add_inputs (GnWindow *self, GPtrArray *inputs)
{
  gn_window_load (self, gn_load_request_new (GN_LOAD_BESIDE, inputs, NULL));
}

static void
report_errors (GnWindow *self, GnOpened *opened)
{
  if (self->request->is_unasked)
    gn_window_offer_reload (self);
  else if (opened->needs_encoding)
    gn_window_ask_encoding (self, opened);
  else if (opened->unmapped->len > 0 && opened->unmapped->len == opened->errors->len)
    gn_window_ask_columns (self, g_ptr_array_index (opened->unmapped, 0));
  else
    gn_show_messages (
        self, opened->runs->len > 0 ? _ ("Not Everything Could Be Opened") : _ ("Could Not Open"),
        opened->errors);
}

static void
take_in (GnWindow *self, GnLoad *load)
{
  GnDraft *draft = self->request->draft;

  gn_load_apply (load, self->document);
  if (draft != NULL)
    {
      gn_window_begin_work (self, gn_draft_get_analysis (draft), draft);
      g_clear_object (&self->orphan);
      gn_banner_hide (self->draft_banner);
      gn_window_offer_orphan (self);
    }
  else if (load->mode == GN_LOAD_REPLACE)
    gn_window_begin_work (self, load->is_analysis ? self->request->inputs->pdata[0] : NULL, NULL);
  gn_history_settle (self->history);
  gn_window_watch (self);
}

/* The user has not been asked if they edited during the load, or added what is an analysis. */
static gboolean
would_lose_work (GnWindow *self, GnLoad *load)
{
  return load->mode == GN_LOAD_REPLACE && load->opened->runs->len > 0 &&
         gn_history_is_modified (self->history) &&
         !(self->may_discard && self->request->mode == GN_LOAD_REPLACE);
}

static void
loaded_cb (GnWindow *self, GnLoad *load)
{
  const GnLoadRequest *request = self->request;
  GPtrArray *saved_inputs = gn_document_get_sources (load->document)->inputs;
  GnOpened *opened = load->opened;
  gboolean has_failed = opened->errors->len > 0 || (opened->needs_encoding && !request->is_unasked);

  if (has_failed || opened->warnings->len > 0)
    gn_window_present_once (self);
  /* Which servers an analysis needs is known only once it has been read. */
  if (load->is_analysis && opened->errors->len > 0 && !request->has_mounted &&
      gn_mount_is_needed (saved_inputs))
    {
      gn_task_cancel (&self->mount_task);
      mount_and_load (self, saved_inputs);
      return;
    }
  gn_history_settle (self->history);
  if (would_lose_work (self, load))
    {
      GnLoadRequest *again = gn_load_request_retry (request);

      if (request->mode != GN_LOAD_REPLACE)
        g_clear_object (&again->options);
      again->mode = GN_LOAD_REPLACE;
      gn_window_ask_and_load (self, again);
      return;
    }

  if (has_failed)
    report_errors (self, opened);
  if (opened->runs->len == 0)
    return;

  take_in (self, load);
  if (opened->warnings->len > 0 && !has_failed && !request->is_unasked)
    gn_show_messages (self, load->is_analysis ? _ ("Profiles Have Changed") : _ ("Reading Options"),
                      opened->warnings);
  if (load->mode == GN_LOAD_BESIDE && load->added->len == 0)
    gn_show_toast (self, _ ("Those runs are open already"));
  if (opened->errors->len == 0 && load->mode != GN_LOAD_AGAIN && request->draft == NULL)
    gn_places_add_recent (request->inputs);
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
open_analysis_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_files (self, _ ("Open Analysis"), (GnChosenFunc) gn_window_open);
}

static void
add_files_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_files (self, _ ("Add Files"), (GnChosenFunc) add_inputs);
}

static void
add_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_choose_folders (self, _ ("Add Folder"), (GnChosenFunc) add_inputs);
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
  g_queue_clear_full (&self->waiting, gn_load_request_free);
  gn_task_cancel (&self->mount_task);
  gn_loader_cancel (self->loader);
}

static void
cancel_load_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnWindow *self = data;

  cancel_load (self);
  if (self->request != NULL && self->request->is_unasked)
    gn_window_offer_reload (self);
}

static void
close_all (GnWindow *self, gpointer data)
{
  cancel_load (self);
  gn_document_replace (self->document, NULL);
  gn_window_begin_work (self, NULL, NULL);
  gn_window_watch (self);
}

static void
close_all_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_window_secure_work (self, close_all, NULL, NULL);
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
    add_inputs (self, inputs);
  return inputs->len > 0;
}

void
gn_window_init_opening (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "open-files", open_files_cb },       { "open-folder", open_folder_cb },
    { "add-files", add_files_cb },         { "add-folder", add_folder_cb },
    { "open-uri", open_uri_cb, "s" },      { "open-location", open_location_cb },
    { "cancel-load", cancel_load_cb },     { "close-all", close_all_cb },
    { "open-analysis", open_analysis_cb },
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
  g_signal_connect_swapped (self->loader, "notify::busy", G_CALLBACK (start_next_cb), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->stack), GTK_EVENT_CONTROLLER (drop));
}
