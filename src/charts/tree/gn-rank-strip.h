/* One value on each rank, as a low strip of bars with a line at their mean, to stand beside a tree.
 * A mark's item is an index into the ranks. Where they outnumber the pixels, a bar is the highest
 * of its neighbours.
 */

#pragma once

#include "charts/gn-chart.h"
#include "model/tree/gn-call-tree.h"

#define GN_TYPE_RANK_STRIP (gn_rank_strip_get_type ())
G_DECLARE_FINAL_TYPE (GnRankStrip, gn_rank_strip, GN, RANK_STRIP, GnChart)

/* @metric: of @tree, and gives the ranks. @values: (transfer full): one for each of them
 * @routine: gives the colour */
GnChart *gn_rank_strip_new (GnCallTree *tree, const GnMetric *metric, const char *routine,
                            double *values, double mean);
