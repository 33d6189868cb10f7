/* Lays children out in one row. Where they do not fit, the labels among them go first, and then
 * those at the end. They lose their "child-visible", so that the owner can offer them elsewhere.
 * The last child always stays, and is narrowed instead.
 */

#pragma once

#include <gtk/gtk.h>

#define GN_TYPE_OVERFLOW_LAYOUT (gn_overflow_layout_get_type ())
G_DECLARE_FINAL_TYPE (GnOverflowLayout, gn_overflow_layout, GN, OVERFLOW_LAYOUT, GtkLayoutManager)
