/* One cell of a GnTableView. It draws its own text, indentation, expander and percent bar, since a
 * list keeps some thousand cells alive and each extra widget in them is felt.
 * Signal: "toggled", when its expander is clicked.
 */

#pragma once

#include <gtk/gtk.h>

#include "model/gn-name-set.h"

typedef enum
{
  GN_EXPANDER_NONE, /* not in a tree */
  GN_EXPANDER_LEAF,
  GN_EXPANDER_CLOSED,
  GN_EXPANDER_OPEN,
} GnExpander;

#define GN_TYPE_TABLE_CELL (gn_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (GnTableCell, gn_table_cell, GN, TABLE_CELL, GtkWidget)

/* A cell without @names holds a number, and is aligned to the end. Any other is shortened to fit,
 * together with the others that share its @names, and is whole in its tooltip. */
GtkWidget *gn_table_cell_new (GnNameSet *names);

/* @bar: the share of the cell to fill, or NaN */
void gn_table_cell_set_text (GnTableCell *self, const char *text, double bar);
/* @hint: (nullable): for the tooltip. @change: colours the text by its sign, unless 0 or NaN */
void gn_table_cell_set_remarks (GnTableCell *self, const char *hint, double change);
void gn_table_cell_set_nesting (GnTableCell *self, guint level, GnExpander expander);
