/* Which time a rank or a thread spends on the others. In a parallel job all take equally long, so
 * the slow one can only be told by what remains: its work.
 *
 * @patterns are the user's additions, as in gn-pattern.h; they end with NULL.
 */

#pragma once

#include "model/gn-breakdown.h"
#include "model/gn-call-tree.h"

/* Returns: (transfer full): by node, whether its self value is waiting */
guint8 *gn_waiting_mark_nodes (GnCallTree *tree, const char *const *patterns);

/* Returns: (transfer full): by node, the part of its inclusive value of @metric that is waiting,
 * from 0 to 1, over all ranks and threads */
double *gn_waiting_measure_nodes (GnCallTree *tree, const GnMetric *metric,
                                  const char *const *patterns);

gboolean gn_share_is_waiting (const GnShare *share, const char *const *patterns);
