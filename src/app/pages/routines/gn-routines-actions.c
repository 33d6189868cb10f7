/* What can be done with the selected routine or, if none is, with the one zoomed in on. */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-pattern.h"
#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"
#include "app/window/gn-source-window.h"

static guint32
get_node (GnRoutinesPage *self)
{
  return self->values == NULL        ? GN_TREE_TOP
         : self->selected != GN_NONE ? self->selected
                                     : self->root;
}

static const char *
get_name (GnRoutinesPage *self)
{
  return self->mode == GN_TABLE_OF_NAMES && self->routine != NULL
             ? self->routine
             : gn_call_tree_get_name (self->values->tree, get_node (self));
}

static void
copy (GtkWidget *widget, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  gn_show_toast (widget, _ ("Copied"));
}

static void
copy_name_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  copy (widget, get_name (GN_ROUTINES_PAGE (widget)));
}

static void
copy_path_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (widget);
  g_autofree char *path = gn_call_tree_dup_path (self->values->tree, get_node (self));

  copy (widget, path);
}

static void
hide_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *pattern = gn_pattern_quote (get_name (GN_ROUTINES_PAGE (widget)));

  gn_options_toggle_item (gn_page_get_view (GN_PAGE (widget)), "hide-routine", pattern);
}

static void
unhide_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_options_unset (GN_OPTIONS (gn_page_get_view (GN_PAGE (widget))), "hide-routine");
}

static void
open_source_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (widget);
  const GnNode *node = &self->values->nodes[get_node (self)];
  g_autoptr (GnQuestion) question = gn_page_ask_chart (GN_PAGE (self));

  gn_source_window_open (widget, gn_call_tree_get_string (self->values->tree, node->file),
                         node->line,
                         gn_run_get_source (gn_run_set_get_picked (question->runs, 0)->run));
}

void
gn_routines_page_class_init_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "routines.copy-name", NULL, copy_name_cb);
  gtk_widget_class_install_action (klass, "routines.copy-path", NULL, copy_path_cb);
  gtk_widget_class_install_action (klass, "routines.open-source", NULL, open_source_cb);
  gtk_widget_class_install_action (klass, "routines.hide", NULL, hide_cb);
  gtk_widget_class_install_action (klass, "routines.unhide", NULL, unhide_cb);

  gtk_widget_class_add_binding_action (klass, GDK_KEY_c, GDK_CONTROL_MASK, "routines.copy-name",
                                       NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_u, GDK_CONTROL_MASK, "routines.open-source",
                                       NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Delete, 0, "routines.hide", NULL);
}

void
gn_routines_page_update_actions (GnRoutinesPage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  guint32 node = get_node (self);
  gboolean has_name =
      node != GN_TREE_TOP ||
      (self->values != NULL && self->mode == GN_TABLE_OF_NAMES && self->routine != NULL);

  gtk_widget_action_set_enabled (widget, "routines.copy-name", has_name);
  gtk_widget_action_set_enabled (widget, "routines.hide", has_name);
  gtk_widget_action_set_enabled (widget, "routines.copy-path", node != GN_TREE_TOP);
  gtk_widget_action_set_enabled (widget, "routines.open-source",
                                 node != GN_TREE_TOP && self->values->nodes[node].file != GN_NONE);
  gtk_widget_action_set_enabled (
      widget, "routines.unhide",
      gn_options_is_set (GN_OPTIONS (gn_page_get_view (GN_PAGE (self))), "hide-routine"));
}

GtkWidget *
gn_routines_page_create_menu (GnRoutinesPage *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *button =
      gn_icon_button_new (GTK_TYPE_MENU_BUTTON, "view-more-symbolic", _ ("Selected Routine"));

  g_menu_append (menu, _ ("Copy _Name"), "routines.copy-name");
  g_menu_append (menu, _ ("Copy _Path"), "routines.copy-path");
  g_menu_append (menu, _ ("Open _Source"), "routines.open-source");
  g_menu_append (menu, _ ("_Hide"), "routines.hide");
  g_menu_append (menu, _ ("Show _All Hidden"), "routines.unhide");
  g_object_set (button, "menu-model", menu, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  return button;
}
