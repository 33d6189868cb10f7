/* The roofline model: a kernel runs no faster than the peak of its arithmetic, nor than the
 * bandwidth of any level of memory times the operations that it does for each byte there.
 * What is not known is NaN.
 */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"

typedef struct
{
  const GnBottleneck *kernel; /* whose nearest peak is the roof that limits it */
  double gflop_per_s;
  double intensities[GN_N_LEVELS]; /* FLOPs per byte */
  GnPipe pipe;                     /* with @precision, what most of its FLOPs are */
  GnPrecision precision;
} GnRooflinePoint;

/* AMD counts an instruction on two numbers like one on a single number. */
static inline gboolean
gn_roofline_point_may_be_packed (const GnRooflinePoint *self, GnVendor vendor)
{
  return vendor == GN_VENDOR_AMD && self->pipe == GN_PIPE_VECTOR &&
         self->precision != GN_PRECISION_FP64;
}

/* Returns: whether @kernel has FLOPs */
gboolean gn_roofline_place (const GnBottleneck *kernel, GnVendor vendor, GnRooflinePoint *point);

/* Places the kernels of @bottlenecks, which must outlive the points, and be of @workload. Fails,
 * saying how to record them, without counts of FLOPs. Kernels without FLOPs are left out.
 * Returns: (transfer full) (nullable) (element-type GnRooflinePoint): the longest running first */
GArray *gn_roofline_points_new (GnWorkload *workload, const GnBottlenecks *bottlenecks,
                                GError **error);
