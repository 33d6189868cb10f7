/* "diff": what changed between two runs, as a table and a sunburst or flame chart.
 * The result's subject is its GnDifference. A mark's item is a node of that one's sizes, and the
 * table's column "path" tells the node of a row.
 */

#pragma once

#include "views/gn-compare-view.h"

#define GN_TYPE_DIFF_VIEW (gn_diff_view_get_type ())
G_DECLARE_FINAL_TYPE (GnDiffView, gn_diff_view, GN, DIFF_VIEW, GnCompareView)

/* Returns: the node that the table and the chart start from */
guint32 gn_diff_result_get_root (GnResult *result);
