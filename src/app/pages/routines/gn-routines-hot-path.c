/* The hot path of the Routines page: its button, its key, and the selection of its end. */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"

static GnOptions *
get_options (gpointer self)
{
  return GN_OPTIONS (gn_page_get_view (self));
}

static gboolean
toggle_cb (GtkWidget *page, GVariant *arguments, gpointer data)
{
  g_object_set (get_options (page), "hot-path",
                !gn_options_get_flag (get_options (page), "hot-path"), NULL);
  return TRUE;
}

static void
option_changed_cb (GnRoutinesPage *self)
{
  self->wants_hot_end = gn_options_get_flag (get_options (self), "hot-path");
  if (self->wants_hot_end)
    gn_options_unset (get_options (self), "search");
}

void
gn_routines_page_show_hot_end (GnRoutinesPage *self, GnMatches *matches)
{
  if (self->wants_hot_end && matches != NULL && matches->nodes->len > 0)
    gn_routines_page_go_to (self, g_array_index (matches->nodes, guint32, matches->nodes->len - 1));
  self->wants_hot_end = FALSE;
}

void
gn_routines_page_init_hot_path (GnRoutinesPage *self)
{
  GtkWidget *button =
      gn_icon_button_new (GTK_TYPE_TOGGLE_BUTTON, "gn-hot-symbolic", _ ("Hot Path (H)"));

  gn_option_bar_add_tool (gn_page_get_option_bar (GN_PAGE (self)), button);
  gn_widget_add_shortcut (self, GTK_SHORTCUT_SCOPE_MANAGED, "h",
                          gtk_callback_action_new (toggle_cb, NULL, NULL));
  g_object_bind_property (get_options (self), "hot-path", button, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (get_options (self), "notify::hot-path", G_CALLBACK (option_changed_cb),
                           self, G_CONNECT_SWAPPED);
}
