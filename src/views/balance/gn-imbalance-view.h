/* "imbalance": how each class or routine is spread over the ranks of a run. */

#pragma once

#include "analysis/balance/gn-imbalance.h"
#include "views/balance/gn-balance-view.h"
#include "views/balance/gn-class-loads.h"

#define GN_TYPE_IMBALANCE_VIEW (gn_imbalance_view_get_type ())
G_DECLARE_FINAL_TYPE (GnImbalanceView, gn_imbalance_view, GN, IMBALANCE_VIEW, GnBalanceView)

#define GN_TYPE_IMBALANCE_RESULT (gn_imbalance_result_get_type ())
G_DECLARE_FINAL_TYPE (GnImbalanceResult, gn_imbalance_result, GN, IMBALANCE_RESULT, GnResult)

struct _GnImbalanceResult
{
  GnResult parent_instance;

  GnClassLoads *loads;    /* nullable: of a stage */
  GnImbalance *imbalance; /* nullable: of a call tree */
  guint32 routine;        /* the node whose values are shown, or the top for all */
  GArray *workers;        /* nullable; guint32: by row, where those values are listed */
};
