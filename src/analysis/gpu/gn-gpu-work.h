/* What the kernels of a workload did, as totals over their dispatches. These come straight from the
 * counters, whatever panels there are.
 */

#pragma once

#include "analysis/gpu/gn-gpu-architecture.h"
#include "model/gpu/gn-workload.h"

typedef struct
{
  double value;        /* NaN if a dispatch lacks a counter... */
  const char *missing; /* ...which this names */
} GnCount;

typedef struct
{
  guint32 kernel; /* GN_NONE for all of them together */
  double seconds;
  GnCount flops[GN_N_PIPES][GN_N_PRECISIONS];
  GnCount bytes[GN_N_LEVELS]; /* read and written */
  GnCount cycles;             /* of the GPU, while the counters ran */
  GnCount busy[GN_N_PIPES];   /* cycles, summed over the compute units */
  GnCount lds_busy;           /* likewise, with those that are lost to bank conflicts */
} GnGpuWork;

/* Sums the @rows (element-type guint32) of @run; those without a duration count for nothing.
 * Returns: (transfer full) (element-type GnGpuWork): all kernels together, and then each that is
 * among @rows, the longest first and equal ones by name */
GArray *gn_gpu_work_list (GnRun *run, GArray *rows);
