/* Which time a rank or a thread spends on the others. In a parallel job all take equally long, so
 * the slow one can only be told by what remains: its work.
 *
 * @patterns are the user's additions, as in gn-pattern.h; they end with NULL.
 */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "model/tree/gn-call-tree.h"

/* What a node's self value is spent on. */
typedef enum
{
  GN_SPENT_WORKING,
  /* The body of a parallel region, which ends in a barrier. On a thread whose barriers are not
   * recorded, it holds their waiting too. */
  GN_SPENT_IN_REGION,
  GN_SPENT_WAITING,
  GN_SPENT_AT_BARRIER,
} GnSpent;

static inline gboolean
gn_spent_is_waiting (GnSpent spent)
{
  return spent >= GN_SPENT_WAITING;
}

/* Returns: (transfer full): a GnSpent for each node */
guint8 *gn_waiting_mark_nodes (GnCallTree *tree, const char *const *patterns);

/* Returns: (transfer full): by node, the part of its inclusive value of @metric that is waiting,
 * from 0 to 1, over all ranks and threads */
double *gn_waiting_measure_nodes (GnCallTree *tree, const GnMetric *metric,
                                  const char *const *patterns);

gboolean gn_share_is_waiting (const GnShare *share, const char *const *patterns);

/* Whether a routine of that name waits wherever it is called. */
gboolean gn_name_is_waiting (const char *name);
