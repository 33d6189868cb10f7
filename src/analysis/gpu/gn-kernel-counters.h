/* From the counters of kernels to those of a whole benchmark. */

#pragma once

#include "model/gpu/gn-workload.h"

/* Returns: the mean of @counter over the kernels that report it, weighted by their total times.
 * Without times it is NaN, unless only one kernel reports it. */
double gn_kernels_weigh_counter (GnKernels *kernels, guint32 counter);

/* @rows: (element-type guint32): of @run's workload.
 * Returns: (transfer full): their kernels, with the means of its counters over those rows */
GnKernels *gn_kernels_new_with_counters (GnRun *run, GArray *rows);
