/* The times of kernels in several runs. Kernels match however AMD's tools end their names. */

#pragma once

#include "model/gpu/gn-kernels.h"

typedef struct
{
  char *name;
  double *seconds; /* by run; NaN where it did not run */
  double longest;
} GnKernelTimes;

/* @runs: (element-type GnKernels)
 * Returns: (transfer full) (element-type GnKernelTimes): the longest in any run first */
GArray *gn_kernel_matrix_new (GPtrArray *runs);

/* The sample standard deviation of each kernel's time over the repeats of @run, in which one that
 * lacks the kernel counts as 0, as it does in their mean. It is empty unless @run is a group.
 * Returns: (transfer full): for gn_kernel_deviations_get() */
GHashTable *gn_kernel_deviations_new (GnRun *run);
/* Returns: NaN if it is not known */
double gn_kernel_deviations_get (GHashTable *deviations, const char *name);
