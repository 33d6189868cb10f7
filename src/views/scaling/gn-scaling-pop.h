/* The POP efficiencies of each run of a scaling study. They compare a run with itself, so they need
 * no baseline, and hold for strong and weak scaling alike.
 */

#pragma once

#include "analysis/balance/gn-work.h"
#include "charts/gn-chart.h"
#include "views/scaling/gn-scaling-study.h"

typedef struct
{
  const GnScalingPoint *point;
  GnPop pop;
} GnPopPoint;

/* Whether some run has the times of several ranks, which the efficiencies need. */
gboolean gn_scaling_may_have_pop (const GnScalingStudy *study);

/* @waiting: patterns, as in gn-waiting.h. Returns: (transfer full) (element-type GnPopPoint): the
 * runs that record their waiting, by series and then by x */
GArray *gn_scaling_measure_pop (const GnScalingStudy *study, const char *const *waiting,
                                GCancellable *cancellable);

/* Both return (transfer full). The items of the chart are the rows of the table. */
GnTable *gn_scaling_pop_make_table (const GnScalingStudy *study, GArray *pops);
GnChart *gn_scaling_pop_make_chart (const GnScalingStudy *study, GArray *pops);
