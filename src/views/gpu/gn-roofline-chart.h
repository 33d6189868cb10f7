/* The figure of the roofline view. */

#pragma once

#include "analysis/gpu/gn-roofline.h"
#include "charts/gn-chart.h"
#include "model/gn-run-set.h"

typedef struct
{
  const GnRunEntry *entry;
  GnBottlenecks *bottlenecks; /* with the roofs */
  GArray *points;             /* GnRooflinePoint */
} GnRooflineRun;

const char *gn_roofline_run_get_name (const GnRooflineRun *self, const GnRooflinePoint *point);

/* Returns: (transfer full): "HBM", or "FP64 matrix": the peak that @point is nearest to, of which
 * it reaches @percent (out). That is its lowest roof, unless other work keeps a unit busier. It is
 * NULL if the counts are impossible, or if a roof that is not known may be lower. */
char *gn_roofline_point_name_bound (const GnRooflinePoint *point, double *percent);

/* Roofs with nothing under them would only hide the others, if there are any.
 * @runs: (element-type GnRooflineRun) */
gboolean gn_roofline_draws_roofs (GArray *runs, guint index);

/* @runs: (element-type GnRooflineRun). @level: whose points to draw; GN_N_LEVELS for all.
 * A point's item counts the points of all runs. Returns: (transfer full) */
GnChart *gn_roofline_chart_new (GArray *runs, GnPrecision precision, GnMemoryLevel level);
