/* One routine's total on each rank, by the rules of analysis/tree/gn-reducer.h. */

#pragma once

#include "analysis/balance/gn-imbalance.h"
#include "model/tree/gn-tree-values.h"

/* Of @node or, with @by_name, of all calls of its routine; the top stands for all.
 * @selection gives the metric, which must
 * be measured, and the thread.
 * @spread: (out): its worker is an index into the metric's ranks
 * Returns: (transfer full): a value for each rank of the metric; all NaN if no rank has the routine
 */
double *gn_rank_totals_new (GnCallTree *tree, const GnSelection *selection, guint32 node,
                            gboolean by_name, GnWorkerSpread *spread);
