/* The figure of the roofline view. */

#pragma once

#include "analysis/gpu/gn-metric-report.h"
#include "analysis/gpu/gn-roofline.h"
#include "charts/gn-chart.h"

typedef struct
{
  const GnFilteredRun *source;
  GnBottlenecks *bottlenecks; /* with the roofs */
  GArray *points;             /* GnRooflinePoint */
} GnRooflineRun;

const char *gn_roofline_run_get_name (const GnRooflineRun *self, const GnRooflinePoint *point);

/* Returns: (transfer full): "FP64 vector" */
char *gn_roofline_point_name_kind (const GnRooflinePoint *point);

/* Returns: (transfer full): "HBM", or "FP64 matrix": the peak that @point is nearest to, of which
 * it reaches @percent (out). That is its lowest roof, unless other work keeps a unit busier. It is
 * NULL if the counts are impossible, or if a roof that is not known may be lower. */
char *gn_roofline_point_name_bound (const GnRooflineRun *run, const GnRooflinePoint *point,
                                    double *percent);

/* @runs: (element-type GnRooflineRun). @level: whose points to draw; GN_N_LEVELS for all.
 * @precision: whose roofs to draw; GN_N_PRECISIONS for those of the kernels.
 * A point's item counts the points of all runs. Returns: (transfer full) */
GnChart *gn_roofline_chart_new (GArray *runs, GnPrecision precision, GnMemoryLevel level);
