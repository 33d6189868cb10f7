/* The peaks of a GPU, in GFLOP/s and GB/s, for the roofline and the bottleneck alike. One that is
 * not known is NaN.
 */

#pragma once

#include "analysis/gpu/gn-gpu-architecture.h"
#include "model/gpu/gn-workload.h"

typedef struct
{
  gboolean is_measured; /* else worked out from the clock and the number of units */
  double bandwidths[GN_N_LEVELS];
  double peaks[GN_N_PIPES][GN_N_PRECISIONS];
} GnRoofs;

/* For AMD: those measured on @device if the workload has any and @may_be_measured, else the
 * theoretical. */
GnRoofs gn_roofs_of (GnWorkload *workload, guint32 device, gboolean may_be_measured);

/* Returns: (nullable): a fact that the theoretical bandwidth of @level needs, and @workload lacks
 */
const char *gn_roofs_find_missing_fact (GnWorkload *workload, GnMemoryLevel level);
