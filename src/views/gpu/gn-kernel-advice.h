/* The profiler's own advice. It is about single launches, so that for the longest is given. */

#pragma once

#include "model/gpu/gn-workload.h"

/* @rows: (element-type guint32): of @run's workload. @row: (out) (optional): the one that it is
 * about. Returns: (transfer container) (element-type GnKernelAdvice): in the order of the file */
GPtrArray *gn_kernel_advice_list (GnRun *run, GArray *rows, guint32 *row);

/* Returns: (nullable): that of @advice which promises most, or else the first to suggest a change
 */
const GnKernelAdvice *gn_kernel_advice_find_best (GPtrArray *advice);

/* Returns: (transfer full): its sentences, and what it might save */
char *gn_kernel_advice_dup_text (const GnKernelAdvice *advice);
