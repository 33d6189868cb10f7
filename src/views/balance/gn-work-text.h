/* What the work of the ranks comes to, in words. */

#pragma once

#include "analysis/balance/gn-work.h"

/* Returns: (transfer full): the slow rank and its cause, or that there is none, or why the data
 * cannot tell and what would. @run knows the hosts. */
char *gn_work_dup_verdict (GnWork *work, GnRun *run);

/* Returns: (transfer full) (nullable): "Rank 3 has the most work", if there is a slow one */
char *gn_work_dup_slowest (GnWork *work, GnRun *run);

/* Returns: (transfer full) (nullable): "Parallel efficiency 68%: load balance 94% × …" */
char *gn_work_dup_efficiencies (GnWork *work);
