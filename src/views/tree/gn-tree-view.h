/* "tree": the call tree, top-down or bottom-up, as a table and a sunburst or a flame chart.
 * The result's chart is a GnTreeChart with the nodes of its values.
 */

#pragma once

#include "analysis/tree/gn-explore.h"
#include "views/tree/gn-explore-view.h"

#define GN_TYPE_TREE_VIEW (gn_tree_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnTreeView, gn_tree_view, GN, TREE_VIEW, GnExploreView)

struct _GnTreeViewClass
{
  GnExploreViewClass parent_class;

  gboolean lists_hot_path; /* in place of the tree */
};

#define GN_TYPE_TREE_RESULT (gn_tree_result_get_type ())
G_DECLARE_FINAL_TYPE (GnTreeResult, gn_tree_result, GN, TREE_RESULT, GnResult)

struct _GnTreeResult
{
  GnResult parent_instance;

  GnTreeValues *values; /* NULL for the unreduced list */
  GnCallTree *top_down; /* the tree of those or, where they are bottom-up, the one they came from */
  GnSelection selection; /* of that */
  GArray *more_metrics;  /* (nullable) (element-type GnMoreMetric): by node */
  GnMatches *matches;    /* nullable: what "search", or else "hot-path", has found */
  /* Another "root" would give other nodes, as in a bottom-up tree too large to build whole. */
  gboolean depends_on_root;
};
