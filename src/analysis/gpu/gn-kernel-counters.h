/* From the counters of kernels to those of a whole benchmark. */

#pragma once

#include "model/gpu/gn-kernels.h"

/* Returns: the mean of @counter over the kernels that report it, weighted by their total times.
 * Without times it is NaN, unless only one kernel reports it. */
double gn_kernels_weigh_counter (GnKernels *kernels, guint32 counter);
