/* A call tree as an icicle: the root on top, depth downward, width for the share of the root. */

#pragma once

#include "charts/tree/gn-tree-chart.h"

#define GN_TYPE_FLAME_CHART (gn_flame_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnFlameChart, gn_flame_chart, GN, FLAME_CHART, GnTreeChart)
