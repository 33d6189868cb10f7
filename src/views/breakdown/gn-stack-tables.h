/* Stacks as tables and tooltips. */

#pragma once

#include "analysis/breakdown/gn-stacks.h"
#include "charts/gn-chart.h"
#include "model/gn-table.h"

/* Returns: (transfer full): a row for each segment */
GnTable *gn_stacks_to_table (GnStacks *stacks);

/* Returns: (transfer full): a row for each part that is not hidden, the largest first, and one for
 * their sum; and a column for each run.
 * @marks: (out) (transfer full) (element-type GnMark): a segment of each part */
GnTable *gn_stacks_to_overview (GnStacks *stacks, gboolean in_percent, GArray **marks);

/* Returns: (transfer full): a row for each run, and a column for each part that is not hidden */
GnTable *gn_stacks_to_grid (GnStacks *stacks, gboolean in_percent);

/* A GnDescribeFunc for a GnStacks, whose items are segments and whose groups are parts. */
GnTooltip *gn_stacks_describe (gpointer data, GnMark mark);
