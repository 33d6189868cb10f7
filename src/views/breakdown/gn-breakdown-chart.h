/* The figure of a breakdown: a stack for each run, or bars in groups. */

#pragma once

#include "analysis/breakdown/gn-stacks.h"
#include "charts/gn-chart.h"
#include "views/breakdown/gn-breakdown-plan.h"

/* Returns: (transfer full) */
GnChart *gn_breakdown_chart_new (GnStacks *stacks, const GnBreakdownPlan *plan,
                                 GCancellable *cancellable);
