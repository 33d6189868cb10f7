/* How near each resource of a GPU is to its peak. Every share is a ratio of totals. */

#pragma once

#include "analysis/gpu/gn-gpu-work.h"
#include "analysis/gpu/gn-roofs.h"

/* In percent of a peak: a load below this does not matter. */
#define GN_FAR_LOAD 25

typedef enum
{
  GN_LACKS_NOTHING,
  GN_LACKS_COUNTER,
  GN_LACKS_METRIC,       /* which an option of ncu records */
  GN_LACKS_FACT,         /* about the system, from which its peak would follow */
  GN_LACKS_MEASUREMENT,  /* of its peak, where the others were measured */
  GN_LACKS_ARCHITECTURE, /* what the counters of this kind of GPU mean */
  GN_LACKS_HARDWARE,     /* no profile of this kind of GPU could tell */
  GN_N_LACKS,
} GnLack;

/* With a lack, a percent is a lower bound. Without one, it is missing only where another load
 * covers this one. */
typedef struct
{
  double percent;     /* of its roof; NaN if unknown */
  double theoretical; /* likewise, of its theoretical peak */
  gboolean is_busy;   /* @percent is the share of the time in which it worked, not of a rate */
  double gb_per_s;    /* NaN for a pipe */
  GnLack lack;
  const char *missing; /* (nullable): the counter, the option or the fact */
  gboolean is_echo;    /* it only repeats the load of one of its parts, which comes first */
} GnLoad;

/* What loads are measured against. */
typedef struct
{
  GnWorkload *workload;
  const GnGpuArchitecture *architecture; /* (nullable) */
  GnRoofs roofs, theoretical;
  double n_units, hertz;
} GnGpu;

/* The GPU that ran the first of the @rows (element-type guint32) of @run's workload. */
GnGpu gn_gpu_of (GnRun *run, GArray *rows, gboolean may_be_measured);

/* @loads: (out): one for each resource */
void gn_gpu_measure_loads (const GnGpu *self, const GnGpuWork *work, GnLoad *loads);

/* Around a short kernel, AMD's profiler counts cycles of its own.
 * Returns: the counted cycles over those of the duration, or 1 where that makes little difference
 */
double gn_gpu_measure_inflation (const GnGpu *self, const GnGpuWork *work);
