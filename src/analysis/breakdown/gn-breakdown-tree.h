/* For a run that has no routine tree, a tree of its breakdown: counter, class, category. */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "model/tree/gn-call-tree.h"

/* The seconds of @counter that were not measured, at least 0; NaN where that does not apply. */
double gn_counter_get_unknown_seconds (const GnCounter *counter);

/* Returns: (transfer full) (nullable): a GN_TREE_STAND_IN, or NULL if there is no counter */
GnCallTree *gn_stand_in_new (GnBreakdown *breakdown);

/* The run's own tree, else its stand-in, which is made once. Safe on any thread.
 * Returns: (transfer none) (nullable) */
GnCallTree *gn_run_get_tree_or_stand_in (GnRun *run);
