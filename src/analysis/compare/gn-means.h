/* The mean of one part over repeats. @runs (element-type GnRun) need not have the part.
 * Each returns (transfer full) the mean, or NULL unless all have something in common.
 */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "model/gpu/gn-kernels.h"
#include "model/tree/gn-call-tree.h"

/* Rank by rank and thread by thread, of the metrics that all have in units that convert. */
GnCallTree *gn_mean_call_tree (GPtrArray *runs);

/* Each share has its spread over the repeats. */
GnBreakdown *gn_mean_breakdown (GPtrArray *runs);

/* Totals and counters, without the launches. */
GnKernels *gn_mean_kernels (GPtrArray *runs);
