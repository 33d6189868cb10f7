/* The option "color-by" of the views that draw a call tree. */

#pragma once

#include "charts/tree/gn-tree-coloring.h"
#include "views/gn-view.h"

/* Resolves the option against what @values has: "branch", "name", "file", "module", "imbalance"
 * or a metric. Returns: (transfer full) (nullable) */
GnTreeColoring *gn_choose_tree_coloring (GnView *view, GnRequest *request, GnTreeValues *values,
                                         GError **error);

/* Colours by the self values of @values or, where those do not add up, by the totals.
 * Returns: (transfer full) */
GnTreeColoring *gn_tree_coloring_new_for_metric (GnTreeValues *values);
