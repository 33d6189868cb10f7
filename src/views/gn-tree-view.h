/* "tree": the call tree, top-down or bottom-up, as a table and a sunburst or a flame chart.
 * The result's subject is its GnTreeValues, and its chart a GnTreeChart with the same nodes.
 */

#pragma once

#include "analysis/gn-explore.h"
#include "views/gn-explore-view.h"

#define GN_TYPE_TREE_VIEW (gn_tree_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnTreeView, gn_tree_view, GN, TREE_VIEW, GnExploreView)

struct _GnTreeViewClass
{
  GnExploreViewClass parent_class;

  gboolean lists_hot_path; /* in place of the tree */
};

/* The values of the option "chart", for every view that draws a tree. */
extern const GnChoice gn_tree_chart_choices[];
/* Returns: the kind of GnTreeChart that this option of @view asks for */
GType gn_tree_view_get_chart_type (GnView *view);

/* Returns: (transfer none) (nullable): what "search", or else "hot-path", has found */
GnMatches *gn_tree_result_get_matches (GnResult *result);

/* Whether another "root" would give other nodes, as in a bottom-up tree too large to build whole.
 */
gboolean gn_tree_result_depends_on_root (GnResult *result);
