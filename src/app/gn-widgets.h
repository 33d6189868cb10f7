/* Small helpers for building widgets in code. */

#pragma once

#include <adwaita.h>

/* The side buttons of a mouse, for which GDK has no names. */
#define GN_BUTTON_BACK 8
#define GN_BUTTON_FORWARD 9

/* A start-aligned label of plain text. @style_class: (nullable) */
GtkWidget *gn_line_new (const char *text, const char *style_class);

/* Likewise, wrapping anywhere, so that a long path cannot widen the window. */
GtkWidget *gn_paragraph_new (const char *text, const char *style_class);

/* A flat button of that @type, whose @name is its tooltip and what a screen reader says. */
GtkWidget *gn_icon_button_new (GType type, const char *icon, const char *name);

/* @name: what a screen reader says */
GtkSpinButton *gn_spin_button_new (double min, double max, double step, const char *name);

/* Two buttons, for whether a drag in a chart does what @label says, as at first, or zooms.
 * @button: (out) (transfer none): the first of them */
GtkWidget *gn_drag_switch_new (const char *label, const char *hint, const char *zoom_hint,
                               GtkToggleButton **button);

void gn_widget_set_style_class (gpointer widget, const char *style_class, gboolean present);

/* Empties a box or a grid or, from dispose, a widget that parents its children itself. */
void gn_widget_remove_children (gpointer widget);

void gn_list_box_clear (GtkListBox *list);

/* Scrolls a GtkListView or a GtkColumnView until the item at @position is in sight. */
void gn_list_scroll_to (gpointer list, guint position);

/* Returns: (transfer full): a factory with these two handlers, each given @data */
GtkListItemFactory *gn_factory_new (GCallback setup, GCallback bind, gpointer data);

/* Appends an item whose label is @text as it is, with no underscore taken for a mnemonic. */
void gn_menu_append_text (GMenu *menu, const char *text, const char *detailed_action);

/* Pops up @menu at a point of @widget. @parent is a GtkBox above it, which keeps the menu. */
void gn_popup_menu (gpointer parent, GMenuModel *menu, gpointer widget, double x, double y);

/* @trigger: such as "<Control>f". @action: (transfer full) */
void gn_widget_add_shortcut (gpointer widget, GtkShortcutScope scope, const char *trigger,
                             GtkShortcutAction *action);
