/* What there is to say of one kernel: its verdict, the shares that show it, and what has changed.
 */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"
#include "charts/gpu/gn-card-chart.h"

/* A kernel in one run. */
typedef struct
{
  GnRun *run;
  const GnBottlenecks *bottlenecks;
  const GnBottleneck *kernel; /* NULL if the run lacks it */
  GArray *rows;               /* guint32: its dispatches */
  double run_seconds;         /* of all kernels, whatever is filtered out */
} GnKernelInRun;

/* @base: (nullable). All text of the card is kept in @strings. Without @has_room for them, it has
 * no remarks and no occupancy, which take long to work out for thousands of kernels. */
GnCard gn_kernel_card_new (const GnKernelInRun *self, const GnKernelInRun *base, gboolean has_room,
                           GStringChunk *strings);

/* Returns: the change of its time for each launch, as the runs may not have as many */
double gn_kernel_measure_change (const GnBottleneck *self, const GnBottleneck *base);
/* Returns: its percent of the run's time */
double gn_kernel_measure_share (const GnKernelInRun *self);
