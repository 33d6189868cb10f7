/* "diff": what changed between two runs, as a table and a sunburst, a flame chart, or the
 * sunbursts of both side by side.
 * A mark's item is a node of the sizes of the result's difference, and the
 * table's column "path" tells the node of a row.
 */

#pragma once

#include "views/compare/gn-compare-view.h"

#define GN_TYPE_DIFF_VIEW (gn_diff_view_get_type ())
G_DECLARE_FINAL_TYPE (GnDiffView, gn_diff_view, GN, DIFF_VIEW, GnCompareView)
