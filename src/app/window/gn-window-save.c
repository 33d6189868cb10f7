/* Saving the work as an analysis, and asking before it would be lost. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-file-choosers.h"
#include "app/gn-task.h"
#include "app/window/gn-places.h"
#include "document/gn-document-file.h"

typedef struct
{
  GnWindow *window;
  GnProceedFunc proceed; /* nullable */
  gpointer data;
  GDestroyNotify free_data;

  GnDocument *document;
  GFile *destination;
  guint n_replaced;
} Saving;

static Saving *
saving_new (GnWindow *window)
{
  Saving *saving = g_new0 (Saving, 1);

  saving->window = window;
  return saving;
}

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  if (saving->data != NULL && saving->free_data != NULL)
    saving->free_data (saving->data);
  g_clear_object (&saving->document);
  g_clear_object (&saving->destination);
  g_free (saving);
}

static gpointer
save_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Saving *saving = input;

  return gn_document_write (saving->document, saving->destination, error) ? saving : NULL;
}

static void
save_done (gpointer window, gpointer input, gpointer output, const GError *error)
{
  GnWindow *self = window;
  Saving *saving = input;
  g_autoptr (GPtrArray) saved = g_ptr_array_new ();

  self->is_saving = FALSE;
  if (error != NULL)
    {
      gn_show_message (self, _ ("Could Not Save"), error->message);
      return;
    }
  g_ptr_array_add (saved, saving->destination);
  gn_places_add_recent (saved);
  gn_show_toast (self, _ ("Analysis saved"));
  if (saving->n_replaced != self->n_replaced)
    return;

  g_set_object (&self->analysis, saving->destination);
  gn_history_set_saved (self->history, saving->document);
  /* The user may have gone on editing while a slow disk was written to. */
  if (saving->proceed != NULL)
    gn_window_secure_work (self, saving->proceed, g_steal_pointer (&saving->data),
                           saving->free_data);
}

/* @data: (transfer full): a Saving */
static void
save_to (gpointer window, GFile *file, gpointer data)
{
  static const GnTask task = { save_work, save_done, saving_free };
  GnWindow *self = window;
  Saving *saving = data;

  /* Of two writes at once, the older could end last. */
  if (self->is_saving)
    {
      gn_show_toast (self, _ ("The analysis is still being saved"));
      saving_free (saving);
      return;
    }
  self->is_saving = TRUE;
  saving->document = gn_document_copy (self->document);
  saving->destination = g_object_ref (file);
  saving->n_replaced = self->n_replaced;
  gn_task_see_through (&task, window, saving);
}

static void
save_as (GnWindow *self, Saving *saving)
{
  gn_choose_destination (self, _ ("Save Analysis"), "analysis.gnomon", save_to, saving,
                         saving_free);
}

static void
save (GnWindow *self, Saving *saving)
{
  if (self->analysis != NULL)
    save_to (self, self->analysis, saving);
  else
    save_as (self, saving);
}

static void
save_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save (self, saving_new (self));
}

static void
save_as_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save_as (self, saving_new (self));
}

static void
answered_cb (Saving *asked, const char *response, GtkWindow *dialog)
{
  GnWindow *self = asked->window;

  if (!self->is_asking)
    return;
  self->is_asking = FALSE;
  /* The dialog of libadwaita 1.2 would go on to use a parent that has been closed. */
  gtk_window_set_transient_for (dialog, NULL);
  if (g_str_equal (response, "discard"))
    {
      self->may_discard = TRUE;
      asked->proceed (self, g_steal_pointer (&asked->data));
    }
  else if (g_str_equal (response, "save"))
    {
      Saving *saving = g_memdup2 (asked, sizeof *asked);

      asked->data = NULL;
      save (self, saving);
    }
}

static void
asked_free (gpointer asked, GClosure *closure)
{
  saving_free (asked);
}

/* @asked: (transfer full) */
static void
ask (GnWindow *self, Saving *asked)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"), NULL));
  GClosure *closure = g_cclosure_new_swap (G_CALLBACK (answered_cb), asked, asked_free);
  g_autofree char *name = gn_window_dup_name (self);

  adw_message_dialog_format_body (
      dialog, _ ("Your changes to “%s” will be lost unless you save them as an analysis."), name);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", self->analysis != NULL ? _ ("_Save") : _ ("_Save As…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_object_watch_closure (G_OBJECT (self), closure);
  g_signal_connect_closure (dialog, "response", closure, FALSE);

  self->is_asking = TRUE;
  gtk_window_set_title (GTK_WINDOW (dialog), _ ("Save Changes?"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
gn_window_secure_work (GnWindow *self, GnProceedFunc proceed, gpointer data,
                       GDestroyNotify free_data)
{
  Saving *saving = saving_new (self);

  *saving = (Saving){ self, proceed, data, free_data };
  gn_history_settle (self->history);
  self->may_discard = FALSE;
  if (!self->is_asking && gn_history_is_modified (self->history))
    {
      ask (self, saving);
      return;
    }
  if (!self->is_asking)
    proceed (self, g_steal_pointer (&saving->data));
  saving_free (saving);
}

void
gn_window_begin_work (GnWindow *self, GFile *analysis, GnDraft *draft)
{
  /* An example cannot be written to. */
  if (analysis != NULL && g_file_has_uri_scheme (analysis, "resource"))
    analysis = NULL;

  self->n_replaced++;
  self->may_discard = FALSE;
  g_set_object (&self->analysis, analysis);
  gn_history_clear (self->history);
  if (draft != NULL)
    {
      g_set_object (&self->draft, draft);
      gn_history_set_saved (self->history, NULL);
    }
}

static void
edited_cb (GnWindow *self)
{
  self->may_discard = FALSE;
}

void
gn_window_init_saving (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "save-analysis", save_cb },
    { "save-analysis-as", save_as_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->history, "edited", G_CALLBACK (edited_cb), self);
}
