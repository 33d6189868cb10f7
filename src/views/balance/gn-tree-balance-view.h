/* "imbalance" for a call tree: every routine by rank, one routine's values, or the POP
 * efficiencies.
 */

#pragma once

#include "analysis/balance/gn-imbalance.h"
#include "views/balance/gn-balance-view.h"

#define GN_TYPE_TREE_BALANCE_VIEW (gn_tree_balance_view_get_type ())
G_DECLARE_FINAL_TYPE (GnTreeBalanceView, gn_tree_balance_view, GN, TREE_BALANCE_VIEW, GnBalanceView)

#define GN_TYPE_TREE_BALANCE_RESULT (gn_tree_balance_result_get_type ())
G_DECLARE_FINAL_TYPE (GnTreeBalanceResult, gn_tree_balance_result, GN, TREE_BALANCE_RESULT,
                      GnResult)

struct _GnTreeBalanceResult
{
  GnResult parent_instance;

  GnImbalance *imbalance; /* NULL for the efficiencies */
  guint32 routine;        /* the node whose values are shown, or the top for all */
  GArray *workers;        /* nullable; guint32: by row, where those values are listed */
};
