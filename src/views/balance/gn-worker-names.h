/* What people call ranks and threads. */

#pragma once

#include "analysis/balance/gn-workers.h"

/* Returns: "Rank", "Thread" or "Rank.thread" */
const char *gn_workers_get_title (const GnWorkers *self);
/* Returns: (transfer full): "3", or "3.1" for a thread of one of several ranks */
char *gn_workers_dup_name (const GnWorkers *self, guint32 worker);
/* Returns: (transfer full) (nullable): all the names, unless they just count from 0 */
GStrv gn_workers_dup_names (const GnWorkers *self);
/* Returns: (transfer full): "Rank 3 on node12" */
char *gn_workers_dup_full_name (const GnWorkers *self, guint32 worker, GnRun *run);
