/* What the kernels of a workload did, as totals over their dispatches and in the same terms for
 * both vendors. These come straight from the counters, whatever panels there are.
 */

#pragma once

#include "analysis/gpu/gn-gpu-architecture.h"
#include "model/gpu/gn-workload.h"

typedef struct
{
  double value; /* NaN if a dispatch lacks a counter */
  /* Then, AMD's name for that counter, or the option of ncu that records it. */
  const char *missing;
} GnCount;

typedef struct
{
  GnCount part, whole;
} GnRatio;

/* Returns: NaN if it is not known, or there is nothing to share */
static inline double
gn_ratio_get_percent (const GnRatio *self)
{
  return self->whole.value > 0 ? 100 * self->part.value / self->whole.value : NAN;
}

typedef struct
{
  guint32 kernel; /* GN_NONE for all of them together */
  double seconds;
  GnCount launches;
  GnCount flops[GN_N_PIPES][GN_N_PRECISIONS];
  GnCount bytes[GN_N_LEVELS]; /* those that count against the level's peak */
  GnCount read[GN_N_LEVELS], written[GN_N_LEVELS];
  GnRatio hits[GN_N_LEVELS]; /* of the caches */
  GnRatio waiting;           /* the cycles of waves in which they wait for data */
  GnRatio starved;           /* the cycles of schedulers in which no wave is ready */
  GnRatio lanes;             /* those of a wave that take part in a vector instruction */
  GnRatio conflicts;         /* the cycles of the LDS that are lost to bank conflicts */

  /* AMD counts cycles. */
  GnCount cycles;           /* of the GPU, while the counters ran */
  GnCount busy[GN_N_PIPES]; /* summed over the compute units */
  GnCount lds_busy;         /* likewise, with those that are lost to bank conflicts */

  /* NVIDIA states shares of the peaks. */
  GnRatio stated[GN_N_RESOURCES];
  GnRatio busiest_level; /* whichever that is */
} GnGpuWork;

/* Sums the @rows (element-type guint32) of @run; those without a duration count for nothing.
 * Returns: (transfer full) (element-type GnGpuWork): all kernels together, and then each that is
 * among @rows, the longest first and equal ones by name */
GArray *gn_gpu_work_list (GnRun *run, GArray *rows);
