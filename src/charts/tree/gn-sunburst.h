/* A call tree as rings: depth outward, angle for the share of the root, the root in the centre. */

#pragma once

#include "charts/tree/gn-tree-chart.h"
#include "charts/tree/gn-tree-key.h"

#define GN_TYPE_SUNBURST (gn_sunburst_get_type ())
G_DECLARE_FINAL_TYPE (GnSunburst, gn_sunburst, GN, SUNBURST, GnTreeChart)

/* For a chart that holds several: draws one in @area, without a legend. */
void gn_sunburst_add (const GnTreeShown *shown, GnScene *scene, GnRect area, GnTreeKey *key);
