/* How every routine is spread over the ranks or threads, as a table and a heat map. */

#pragma once

#include "views/balance/gn-tree-balance-view.h"

/* Gives @result its table and its chart. */
void gn_routine_spreads_show (GnImbalance *imbalance, GnResult *result);
