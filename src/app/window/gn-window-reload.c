/* Reading the open files again: when asked to, and when they change. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-settings.h"

/* As in the settings schema. */
typedef enum
{
  ON_CHANGE_ASK,
  ON_CHANGE_RELOAD,
  ON_CHANGE_IGNORE,
} OnChange;

static OnChange
get_policy (void)
{
  return g_settings_get_enum (gn_settings_get (), "on-change");
}

static void
reload_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gn_window_load (self, gn_load_request_new (GN_LOAD_AGAIN, NULL, NULL));
}

void
gn_window_offer_reload (GnWindow *self)
{
  gn_banner_show (self->reload_banner, _ ("The profiles have changed since they were read."),
                  _ ("Reload"), "win.reload");
}

/* Runs must not change under a dialog that is about one of them. */
static gboolean
has_dialog (GnWindow *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_get_transient_for (link->data) == GTK_WINDOW (self) &&
        gtk_widget_get_visible (link->data))
      return TRUE;
  return FALSE;
}

static void
changed_cb (GnWindow *self)
{
  GnLoadRequest *request;

  if (get_policy () == ON_CHANGE_ASK || gn_loader_is_busy (self->loader) || has_dialog (self))
    {
      gn_window_offer_reload (self);
      return;
    }
  request = gn_load_request_new (GN_LOAD_AGAIN, NULL, NULL);
  request->is_unasked = TRUE;
  gn_window_load (self, request);
}

void
gn_window_watch (GnWindow *self)
{
  const GnSources *sources = gn_document_get_sources (self->document);

  gn_banner_hide (self->reload_banner);
  if (sources->files->len > 0 && get_policy () != ON_CHANGE_IGNORE)
    gn_watcher_start (self->watcher, sources);
  else
    gn_watcher_stop (self->watcher);
}

void
gn_window_init_reloading (GnWindow *self)
{
  static const GActionEntry actions[] = { { "reload", reload_cb } };

  self->watcher = g_object_new (GN_TYPE_WATCHER, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->watcher, "changed", G_CALLBACK (changed_cb), self);
  g_signal_connect_object (gn_settings_get (), "changed::on-change", G_CALLBACK (gn_window_watch),
                           self, G_CONNECT_SWAPPED);
}
