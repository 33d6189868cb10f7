/* "kernels": GPU kernels by their total time, or their launches in order. Of a raw sweep it shows
 * one point.
 *
 * A bar's mark has the row as item and the kernel's index as group.
 */

#pragma once

#include "model/energy/gn-sweep.h"
#include "views/gn-row-bars.h"
#include "views/gpu/gn-dispatch-view.h"

/* The longest name in a table for people. */
#define GN_KERNEL_NAME_CHARS 60

#define GN_TYPE_KERNELS_VIEW (gn_kernels_view_get_type ())
G_DECLARE_FINAL_TYPE (GnKernelsView, gn_kernels_view, GN, KERNELS_VIEW, GnDispatchView)

#define GN_TYPE_KERNELS_RESULT (gn_kernels_result_get_type ())
G_DECLARE_FINAL_TYPE (GnKernelsResult, gn_kernels_result, GN, KERNELS_RESULT, GnResult)

struct _GnKernelsResult
{
  GnResult parent_instance;

  GnKernels *kernels;
  char *origin;    /* the run, or the point of a sweep, in words */
  GnSweep *sweep;  /* (nullable): of which they are one point */
  GArray *ranking; /* GnRankedRow: by row, the kernel; NULL where the rows are its launches */
};
