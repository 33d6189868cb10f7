/* One routine's value on each rank or thread, as a table and a chart. */

#pragma once

#include "views/gn-imbalance-view.h"

typedef enum
{
  GN_ARRANGE_IN_ORDER,
  GN_ARRANGE_SORTED,
  GN_ARRANGE_HISTOGRAM,
} GnArrangement;

/* Gives @result its table and its chart. @run knows the hosts. */
void gn_worker_values_show (GnImbalance *imbalance, guint32 node, GnArrangement arrangement,
                            GnRun *run, GnResult *result);

/* Returns: "Rank", "Thread" or "Rank.thread" */
const char *gn_workers_get_title (GnImbalance *imbalance);
/* Returns: (transfer full): "3", or "3.1" for a thread of one of several ranks */
char *gn_workers_dup_name (GnImbalance *imbalance, guint32 worker);
/* Returns: (transfer full) (nullable): all the names, unless they just count from 0 */
GStrv gn_workers_dup_names (GnImbalance *imbalance);
