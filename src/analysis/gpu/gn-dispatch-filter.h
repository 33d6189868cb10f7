/* Narrows a run down to some of its kernels, dispatches and GPUs. */

#pragma once

#include "model/gn-ranges.h"
#include "model/gpu/gn-kernels.h"

/* Each is (nullable) (element-type GnRange); NULL or empty lets everything through. */
typedef struct
{
  GArray *kernels; /* ranks in gn_kernels_rank() */
  GArray *dispatches;
  GArray *gpus;
} GnDispatchFilter;

/* Returns: (transfer full) (element-type guint32): kernel indices, the largest total first and
 * equal ones by name */
GArray *gn_kernels_rank (GnKernels *kernels);
/* Returns: (transfer container): the rank of each kernel, for gn_kernel_ranks_find() */
GHashTable *gn_kernels_map_ranks (GnKernels *kernels);
/* Returns: the rank of the kernel called @name, or GN_NONE */
guint32 gn_kernel_ranks_find (GHashTable *ranks, const char *name);

/* Returns: (transfer full) (element-type guint32): the ascending indices of the dispatches that
 * pass, which are also rows of a workload's counters */
GArray *gn_dispatch_filter_apply (const GnDispatchFilter *self, GnKernels *kernels);

/* Returns: (transfer full): the totals of just those @rows (element-type guint32). Kernels keep
 * their indices, so those that were filtered out are there with no calls. */
GnKernels *gn_kernels_new_for_rows (GnKernels *kernels, GArray *rows);
