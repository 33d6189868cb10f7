/* For a run that has no routine tree, a tree of its breakdown: stage, class, category. */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "model/tree/gn-call-tree.h"

/* The seconds of @stage that were not measured, at least 0; NaN where that does not apply. */
double gn_stage_get_unknown_seconds (const GnStage *stage);

/* Returns: (transfer full) (nullable): a GN_TREE_FROM_BREAKDOWN, or NULL if there is no stage */
GnCallTree *gn_breakdown_tree_new (GnBreakdown *breakdown);

/* The run's own tree, else that of its breakdown, which is made once. Safe on any thread.
 * Returns: (transfer none) (nullable) */
GnCallTree *gn_run_get_tree_or_breakdown (GnRun *run);
