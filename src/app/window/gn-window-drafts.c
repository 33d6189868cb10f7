/* Keeps unsaved work on disk, and offers what a crash has left there. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-task.h"
#include "model/gn-text.h"

/* An edit is written at once, since it may be what exhausts the memory. A zoom can wait. */
#define PAUSE_MS 1000

typedef struct
{
  GnDraft *draft;
  GnDocument *document;
  char *title;
  GFile *analysis;
} Writing;

static char *
dup_drafts_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "gnomon", "drafts", NULL);
}

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  g_object_unref (writing->draft);
  g_object_unref (writing->document);
  g_free (writing->title);
  g_clear_object (&writing->analysis);
  g_free (writing);
}

static gpointer
write_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Writing *writing = input;

  return gn_draft_write (writing->draft, writing->document, writing->title, writing->analysis,
                         error)
             ? writing
             : NULL;
}

static void write_draft (GnWindow *self);

static void
write_done (gpointer window, gpointer input, gpointer output, const GError *error)
{
  GnWindow *self = window;

  if (error != NULL && !self->has_draft_failed)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Unsaved work will not survive a crash: %s"), error->message);

      gn_show_toast (self, text);
    }
  self->has_draft_failed = error != NULL;
  if (self->is_draft_stale)
    write_draft (self);
}

/* One write at a time, so that the latest state is written last. */
static void
write_draft (GnWindow *self)
{
  static const GnTask task = { write_work, write_done, writing_free };
  g_autofree char *folder = dup_drafts_folder ();
  Writing *writing;

  g_clear_handle_id (&self->draft_source, g_source_remove);
  self->is_draft_stale = self->draft_task != NULL;
  if (self->is_draft_stale || !gn_history_is_modified (self->history))
    return;

  if (self->draft == NULL)
    self->draft = gn_draft_new (folder);
  writing = g_new (Writing, 1);
  *writing = (Writing){ g_object_ref (self->draft), gn_document_copy (self->document),
                        gn_window_dup_name (self) };
  g_set_object (&writing->analysis, self->analysis);
  gn_task_start (&self->draft_task, &task, self, writing);
}

static gboolean
pause_over_cb (gpointer window)
{
  GnWindow *self = window;

  self->draft_source = 0;
  write_draft (self);
  return G_SOURCE_REMOVE;
}

static gpointer
discard_work (gpointer draft, GCancellable *cancellable, GError **error)
{
  gn_draft_discard (draft);
  return draft;
}

static void
discard_done (gpointer window, gpointer draft, gpointer output, const GError *error)
{
  gn_window_offer_orphan (window);
}

/* @draft: (transfer full) (nullable) */
static void
discard (GnWindow *self, GnDraft *draft)
{
  static const GnTask task = { discard_work, discard_done, g_object_unref };

  if (draft != NULL)
    gn_task_see_through (&task, GTK_APPLICATION_WINDOW (self), draft);
}

void
gn_window_discard_draft (GnWindow *self)
{
  g_clear_handle_id (&self->draft_source, g_source_remove);
  gn_task_cancel (&self->draft_task);
  discard (self, g_steal_pointer (&self->draft));
}

static void
history_changed_cb (GnWindow *self)
{
  g_clear_handle_id (&self->draft_source, g_source_remove);
  if (!gn_history_is_modified (self->history))
    gn_window_discard_draft (self);
  else if (self->draft == NULL)
    write_draft (self);
  else
    self->draft_source = g_timeout_add (PAUSE_MS, pause_over_cb, self);
}

static gpointer
adopt_work (gpointer folder, GCancellable *cancellable, GError **error)
{
  GnDraft *orphan = gn_draft_adopt (folder);

  if (orphan == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No orphan");
  return orphan;
}

static void
adopt_done (gpointer window, gpointer folder, gpointer orphan, const GError *error)
{
  GnWindow *self = window;
  g_autoptr (GDateTime) time = NULL;
  g_autofree char *title = NULL, *when = NULL, *text = NULL;

  if (orphan == NULL)
    return;
  g_set_object (&self->orphan, orphan);
  title = gn_text_printable (gn_draft_get_title (orphan));
  time = g_date_time_new_from_unix_local (gn_draft_get_time (orphan));
  /* Translators: a day and a time, as g_date_time_format() takes them */
  /* xgettext:no-c-format */
  when = time != NULL ? g_date_time_format (time, _ ("%b %-d, %H:%M")) : g_strdup ("?");
  /* Translators: the name of a folder or an analysis, and a day with a time */
  text = g_strdup_printf (_ ("Unsaved work on “%s” was kept from %s."), title, when);
  gn_banner_show (self->draft_banner, text, _ ("Recover"), "win.recover");
  gn_banner_add_refusal (self->draft_banner, _ ("Discard"), "win.discard-orphan");
}

void
gn_window_offer_orphan (GnWindow *self)
{
  static const GnTask task = { adopt_work, adopt_done, g_free, g_object_unref };

  if (self->orphan == NULL)
    gn_task_start (&self->orphan_task, &task, self, dup_drafts_folder ());
}

/* The orphan stays on offer until it has been opened, which fails if its profiles are out of reach.
 */
static void
recover_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GnWindow *self = window;
  GnLoadRequest *request;

  if (self->orphan == NULL)
    return;
  request = gn_load_request_new (GN_LOAD_REPLACE, NULL, NULL);
  request->draft = g_object_ref (self->orphan);
  g_ptr_array_add (request->inputs, g_object_ref (gn_draft_get_file (self->orphan)));
  gn_window_ask_and_load (self, request);
}

static void
discard_orphan_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GnWindow *self = window;

  if (self->request != NULL && self->request->draft != NULL && gn_loader_is_busy (self->loader))
    return;
  gn_banner_hide (self->draft_banner);
  discard (self, g_steal_pointer (&self->orphan));
}

void
gn_window_init_drafts (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "recover", recover_cb },
    { "discard-orphan", discard_orphan_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->history, "changed", G_CALLBACK (history_changed_cb), self);
  g_signal_connect_swapped (self->history, "edited", G_CALLBACK (write_draft), self);
  gn_window_offer_orphan (self);
}
