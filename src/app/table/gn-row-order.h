#pragma once

#include "model/gn-table.h"
#include "model/tree/gn-tree-values.h"

/* Sorts a table's rows by one column: stably, names in natural order, and missing values last.
 * Returns: (transfer full) (element-type guint32): the row ids or, given a @tree whose nodes are
 * the rows, its `children` array with each node's children sorted */
GArray *gn_row_order_new (GnTable *table, GnTreeValues *tree, guint column, gboolean descending);
