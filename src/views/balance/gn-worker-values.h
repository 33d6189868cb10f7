/* One routine's value on each rank or thread, as a table and a chart. */

#pragma once

#include "views/balance/gn-tree-balance-view.h"

typedef enum
{
  GN_ARRANGE_IN_ORDER,
  GN_ARRANGE_SORTED,
  GN_ARRANGE_HISTOGRAM,
} GnArrangement;

/* Gives @result its table and its chart. @run knows the hosts. */
void gn_worker_values_show (GnImbalance *imbalance, guint32 node, GnArrangement arrangement,
                            GnRun *run, GnResult *result);
