/* Two runs as sunbursts side by side. Both are values of one tree and have the same marks, so they
 * share their zoom, hover and selection.
 */

#pragma once

#include "charts/tree/gn-tree-chart.h"

#define GN_TYPE_SUNBURST_PAIR (gn_sunburst_pair_get_type ())
G_DECLARE_FINAL_TYPE (GnSunburstPair, gn_sunburst_pair, GN, SUNBURST_PAIR, GnTreeChart)

/* For whoever makes the chart, from values that have the nodes of both sides. Call it twice.
 * @values: of the same tree */
void gn_sunburst_pair_add_side (GnSunburstPair *self, const char *name, GnTreeValues *values);
