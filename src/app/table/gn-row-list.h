/* The rows of a table that are on show, in order, as a flat list model.
 *
 * With a tree, a row's id is its node and only the children of expanded rows are listed.
 * GtkTreeListModel would do, but it takes seconds to expand a million children or a deep chain.
 *
 * A long list announces its rows over a few frames, or at once if a later one is asked for.
 * The items are blanks; gn_row_list_get_id() tells what stands at a position.
 * Signal: "refilled" (gboolean is_other), when that has changed for the positions that were there
 * already. Other values below the same routine are not another list.
 */

#pragma once

#include <gio/gio.h>

#include "model/gn-table.h"
#include "model/tree/gn-tree-values.h"

#define GN_TYPE_ROW_LIST (gn_row_list_get_type ())
G_DECLARE_FINAL_TYPE (GnRowList, gn_row_list, GN, ROW_LIST, GObject)

GnRowList *gn_row_list_new (void);

/* Lists nothing until the next table is set. */
void gn_row_list_clear (GnRowList *self);

/* Lists @table (nullable) in its own order. @tree: (nullable): nests the rows, from @root down.
 * What is expanded stays so in any tree that has the same call path. */
void gn_row_list_set_table (GnRowList *self, GnTable *table, GnTreeValues *tree, guint32 root);

/* Sorts siblings on a worker thread, missing values last, and then emits "sorted". */
void gn_row_list_sort (GnRowList *self, guint column, gboolean descending);

guint32 gn_row_list_get_id (GnRowList *self, guint position);

/* Expands the rows above @id. Returns: its position, or GN_NONE if it is not below the root */
guint gn_row_list_reveal (GnRowList *self, guint32 id);

/* 0 for the outermost rows. */
guint gn_row_list_get_level (GnRowList *self, guint32 id);
gboolean gn_row_list_is_expandable (GnRowList *self, guint32 id);
gboolean gn_row_list_is_expanded (GnRowList *self, guint32 id);

/* Making room for many rows can take those after @position out of the model for a moment. */
void gn_row_list_set_expanded (GnRowList *self, guint position, gboolean expanded);
