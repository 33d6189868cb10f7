/* Small helpers for building widgets in code. */

#pragma once

#include <adwaita.h>

#include "charts/gn-scene.h"

/* A start-aligned label of plain text. @style_class: (nullable) */
GtkWidget *gn_line_new (const char *text, const char *style_class);

/* Likewise, wrapping anywhere, so that a long path cannot widen the window. */
GtkWidget *gn_paragraph_new (const char *text, const char *style_class);

void gn_widget_set_accessible_name (gpointer widget, const char *name);
/* For a drop-down of strings. Call it once. */
void gn_drop_down_set_accessible_name (GtkDropDown *drop_down, const char *name);
/* For the parts that GTK makes itself, and leaves nameless: the children of that @type. */
void gn_widget_name_children (gpointer widget, GType type, const char *name);
/* Names the row of a list or a table that @child is in, or is about to be put in. */
void gn_widget_name_row (gpointer child, const char *name);
void gn_widget_set_style_class (gpointer widget, const char *style_class, gboolean present);

/* Empties a box or a grid or, from dispose, a widget that parents its children itself. */
void gn_widget_remove_children (gpointer widget);

/* Scrolls a GtkListView or a GtkColumnView until the item at @position is in sight. */
void gn_list_scroll_to (gpointer list, guint position);

/* Returns: (transfer full): a factory with these two handlers, each given @data */
GtkListItemFactory *gn_factory_new (GCallback setup, GCallback bind, gpointer data);

/* Paints @scene, magnified by @scale, into that many pixels. Safe on any thread.
 * Returns: (transfer full) */
cairo_surface_t *gn_surface_new_for_scene (const GnScene *scene, int width, int height,
                                           double scale);
GdkTexture *gn_texture_new_for_scene (const GnScene *scene, int width, int height, double scale);

/* Appends an item whose label is @text as it is, with no underscore taken for a mnemonic. */
void gn_menu_append_text (GMenu *menu, const char *text, const char *detailed_action);

/* Pops up @menu at a point of @widget. @parent is a GtkBox above it, which keeps the menu. */
void gn_popup_menu (gpointer parent, GMenuModel *menu, gpointer widget, double x, double y);
