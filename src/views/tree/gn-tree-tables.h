/* The tables of the tree view. @more_metrics (nullable) are from gn_choose_more_metrics(). */

#pragma once

#include "model/gn-table.h"
#include "model/tree/gn-tree-values.h"

typedef struct
{
  guint32 root;
  guint32 levels; /* how many below the root */
  gboolean use_ids;
} GnTreeExtent;

/* A row for each node that the selection has, parents first and the largest sibling first. With
 * ids, a node that merely leads to such nodes has an empty row, so that every parent is there. */
GnTable *gn_tree_table_new (GnTreeValues *values, const GnTreeExtent *extent, GArray *more_metrics);

/* A row for each of @nodes. Those of a chain are each the parent of the next, and their percents
 * are of the first. */
GnTable *gn_listed_table_new (GnTreeValues *values, GArray *nodes, gboolean is_chain,
                              gboolean use_ids, GArray *more_metrics);

/* Row n is node n, for a widget that nests and orders the rows itself. */
GnTable *gn_node_table_new (GnTreeValues *values, GArray *more_metrics);

/* A row for each sample, unreduced. GN_NONE as the metric of @filter stands for all of them. */
GnTable *gn_long_table_new (GnCallTree *tree, const GnSelection *filter,
                            const GnTreeExtent *extent);
