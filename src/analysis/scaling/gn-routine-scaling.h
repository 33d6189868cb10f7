/* How the self time of each routine changes along the series of a scaling study. */

#pragma once

#include "analysis/scaling/gn-scaling-study.h"

typedef struct
{
  const char *name;
  const GnScalingSeries *series;
  GArray *line;       /* of the runs that have it */
  double first, last; /* at the ends of the series; 0 where it is lacking */
  double excess;      /* of the last over the ideal; where no speedup is expected, over the first */
  double key;         /* to sort by */
  GnForecast forecast;
} GnRoutineScaling;

/* @study: one that has profiles. Returns: (transfer full) (element-type GnRoutineScaling): the
 * largest excess first or, with a target, the largest prediction; NULL if, and only if, it was
 * cancelled */
GArray *gn_routine_scaling_rank (const GnScalingStudy *study, GCancellable *cancellable,
                                 GError **error);
