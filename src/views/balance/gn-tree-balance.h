/* The imbalance view's answer for a call tree: every routine by rank, one routine's values, or the
 * POP efficiencies.
 */

#pragma once

#include "views/balance/gn-imbalance-view.h"

gboolean gn_tree_balance_compute (GnView *view, GnRequest *request, guint metric, GError **error);
void gn_tree_balance_link (GnView *view, GnResult *result, GnMark mark, GPtrArray *links);
