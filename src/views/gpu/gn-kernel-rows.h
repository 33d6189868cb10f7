/* A result whose table has a kernel in each row, as the items of its chart do. The window uses it
 * to keep one selection of kernels on all pages.
 */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"
#include "views/gn-view.h"

#define GN_TYPE_KERNEL_ROWS (gn_kernel_rows_get_type ())
G_DECLARE_FINAL_TYPE (GnKernelRows, gn_kernel_rows, GN, KERNEL_ROWS, GnResult)

struct _GnKernelRows
{
  GnResult parent_instance;

  GPtrArray *names;           /* utf8, by row */
  GnBottlenecks *bottlenecks; /* (nullable): where the rows are the verdicts on one run */
};

/* Copies @name, that of the next row. */
void gn_kernel_rows_add (GnResult *result, const char *name);
