/* "counters": the hardware counters of each benchmark, weighted by the times of its kernels. A run
 * that is no sweep is one benchmark.
 *
 * A bar's mark has the row as item.
 */

#pragma once

#include "views/gpu/gn-dispatch-view.h"

#define GN_TYPE_COUNTERS_VIEW (gn_counters_view_get_type ())
G_DECLARE_FINAL_TYPE (GnCountersView, gn_counters_view, GN, COUNTERS_VIEW, GnDispatchView)
