/* Shows any GnTable, sortable, and nested if its rows are the nodes of a tree.
 * Signals, for what the user does: "selected" (guint row) and "activated" (guint row);
 * where several rows can be selected, "chosen" comes instead of "selected".
 * "fill-menu" (GMenu *, guint row) asks for the items of a row's context menu, once it is selected.
 */

#pragma once

#include <adwaita.h>

#include "app/table/gn-row-key.h"
#include "model/tree/gn-tree-values.h"

#define GN_TYPE_TABLE_VIEW (gn_table_view_get_type ())
G_DECLARE_FINAL_TYPE (GnTableView, gn_table_view, GN, TABLE_VIEW, AdwBin)

/* @table: (nullable). The user's sorting stays while the columns are the same. */
void gn_table_view_set_table (GnTableView *self, GnTable *table);
void gn_table_view_set_tree (GnTableView *self, GnTable *table, GnTreeValues *tree, guint32 root);

/* Selects @row, or nothing for GN_NONE, and brings it into sight. */
void gn_table_view_select (GnTableView *self, guint32 row);

/* Returns: (transfer full) (nullable) */
GnRowKey *gn_table_view_dup_selection (GnTableView *self);
/* Selects that row as the user would, if it is still there and nothing else is selected. */
void gn_table_view_restore_selection (GnTableView *self, const GnRowKey *key);

/* Lets the user select several rows. Call it before the first table is set. */
void gn_table_view_allow_several (GnTableView *self);
/* Returns: (transfer none): the rows that are selected, where several can be */
GtkBitset *gn_table_view_get_chosen (GnTableView *self);
void gn_table_view_choose (GnTableView *self, GtkBitset *rows);
