/* Which resource of a GPU its kernels come nearest to exhausting, and what follows from that. */

#pragma once

#include "analysis/gpu/gn-loads.h"

typedef enum
{
  GN_BOUND_UNTIMED,    /* there is no dispatch with a duration */
  GN_BOUND_IMPOSSIBLE, /* a load is one that no kernel can have */
  GN_BOUND_CACHED,     /* likewise, unless the Infinity Cache stood in for memory */
  GN_BOUND_UNKNOWN,    /* the limit may well be a resource that is not known */
  GN_BOUND_LATENCY,    /* every resource is known, and far from its peak */
  GN_BOUND_NONE,       /* none that is known is near its peak */
  GN_BOUND_WAITING,    /* nor is the nearest, but it is a level of memory, and waves mostly wait */
  GN_BOUND_RESOURCE,   /* the nearest limits the speed */
} GnBound;

typedef struct
{
  GnGpuWork work;
  GnLoad loads[GN_N_RESOURCES];
  GnResource order[GN_N_RESOURCES]; /* an impossible one, then the nearest; unknown ones are last */
  gboolean is_complete;             /* no load lacks anything */
  GnBound bound;
  double inflation; /* shares of the counted cycles are too low by this factor, which is mostly 1 */
} GnBottleneck;

/* Whether @self says what limits the speed, or that nothing does. */
static inline gboolean
gn_bottleneck_has_verdict (const GnBottleneck *self)
{
  return self->bound >= GN_BOUND_LATENCY;
}

/* Whether it is the nearest resource that limits the speed. */
static inline gboolean
gn_bottleneck_has_limit (const GnBottleneck *self)
{
  return self->bound >= GN_BOUND_WAITING;
}

static inline const GnLoad *
gn_bottleneck_get_nearest (const GnBottleneck *self)
{
  return &self->loads[self->order[0]];
}

typedef struct
{
  GnKernels *names;
  GnVendor vendor;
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

/* Returns: for programs: "vector" (for NVIDIA, "sm"), "matrix", "memory", "l2", "l1" or "lds" */
const char *gn_resource_get_id (GnResource resource, GnVendor vendor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnBottlenecks, gn_bottlenecks_free)
