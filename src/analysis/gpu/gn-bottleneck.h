/* Which resource of a GPU its kernels come nearest to exhausting. Every share is a ratio of totals
 * over the dispatches.
 */

#pragma once

#include "analysis/gpu/gn-gpu-work.h"
#include "analysis/gpu/gn-roofs.h"

/* The pipes, and then the levels of memory. */
typedef enum
{
  GN_RESOURCE_VECTOR,
  GN_RESOURCE_MATRIX,
  GN_RESOURCE_MEMORY,
  GN_RESOURCE_L2,
  GN_RESOURCE_L1,
  GN_RESOURCE_LDS,
  GN_N_RESOURCES,
} GnResource;

typedef enum
{
  GN_LACKS_NOTHING,
  GN_LACKS_COUNTER,
  GN_LACKS_FACT,         /* about the system, from which its peak would follow */
  GN_LACKS_MEASUREMENT,  /* of its peak, where the others were measured */
  GN_LACKS_ARCHITECTURE, /* what the counters of this kind of GPU mean */
  GN_LACKS_HARDWARE,     /* no profile of this kind of GPU could tell */
  GN_N_LACKS,
} GnLack;

typedef struct
{
  double percent;     /* of its roof; NaN if unknown. Despite a lack, it can be a lower bound. */
  double theoretical; /* likewise, of its theoretical peak */
  gboolean is_busy;   /* @percent is the share of the time in which it worked, not of a rate */
  double gb_per_s;    /* NaN for a pipe */
  GnLack lack;
  const char *missing; /* (nullable): the counter or the fact */
} GnLoad;

typedef enum
{
  GN_BOUND_UNTIMED,    /* there is no dispatch with a duration */
  GN_BOUND_IMPOSSIBLE, /* a load is one that no kernel can have */
  GN_BOUND_CACHED,     /* likewise, unless the Infinity Cache stood in for memory */
  GN_BOUND_UNKNOWN,    /* the limit may well be a resource that is not known */
  GN_BOUND_LATENCY,    /* every resource is known, and far from its peak */
  GN_BOUND_NONE,       /* none that is known is near its peak */
  GN_BOUND_RESOURCE,   /* the nearest limits the speed */
} GnBound;

typedef struct
{
  GnGpuWork work;
  GnLoad loads[GN_N_RESOURCES];
  GnResource order[GN_N_RESOURCES]; /* an impossible one, then the nearest; unknown ones are last */
  gboolean is_complete;             /* no load lacks anything */
  GnBound bound;
} GnBottleneck;

/* Whether @self says what limits the speed, or that nothing does. */
static inline gboolean
gn_bottleneck_has_verdict (const GnBottleneck *self)
{
  return self->bound >= GN_BOUND_LATENCY;
}

static inline const GnLoad *
gn_bottleneck_get_nearest (const GnBottleneck *self)
{
  return &self->loads[self->order[0]];
}

typedef struct
{
  GnKernels *names;
  GnRoofs roofs;
  GnBottleneck all;
  GArray *kernels; /* GnBottleneck, the longest first */
  /* (nullable): a kernel whose impossible counts are enough to leave @all without a verdict */
  const GnBottleneck *spoiler;
  gboolean is_mixed; /* for much of the time, that verdict is not the kernel's */
  double limited_percent[GN_N_RESOURCES]; /* of the time: in the kernels that each one limits */
  double unlimited_percent;               /* likewise, in those that reach no peak at all */
} GnBottlenecks;

/* Judges the @rows (element-type guint32) of the workload of @run, against the roofs of the GPU
 * that ran the first of them. Returns: (transfer full) */
GnBottlenecks *gn_bottlenecks_new (GnRun *run, GArray *rows, gboolean may_be_measured);
void gn_bottlenecks_free (GnBottlenecks *self);

const char *gn_bottlenecks_get_name (const GnBottlenecks *self, const GnBottleneck *kernel);

/* Returns: for programs: "vector", "matrix", "memory", "l2", "l1" or "lds" */
const char *gn_resource_get_id (GnResource resource);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnBottlenecks, gn_bottlenecks_free)
