/* Names for screen readers, also where GTK gives none. */

#pragma once

#include <gtk/gtk.h>

void gn_widget_set_accessible_name (gpointer widget, const char *name);

/* For a row of libadwaita or a widget in one, whose labels would be said as well. */
void gn_widget_replace_accessible_name (gpointer widget, const char *name);

/* For a drop-down of strings. Call it once. */
void gn_drop_down_set_accessible_name (GtkDropDown *drop_down, const char *name);

/* For the parts that GTK makes itself, and leaves nameless: the children of that @type. */
void gn_widget_name_children (gpointer widget, GType type, const char *name);

/* Names the row of a list or a table that @child is in, or is about to be put in. */
void gn_widget_name_row (gpointer child, const char *name);

/* GTK 4.22 leaves the items of its menus nameless. Call it once, for the whole application. */
void gn_name_menu_items (void);
