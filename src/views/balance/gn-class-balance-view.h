/* "imbalance" for a breakdown: how each class of a stage is spread over the ranks. */

#pragma once

#include "views/balance/gn-balance-view.h"
#include "views/balance/gn-class-loads.h"

#define GN_TYPE_CLASS_BALANCE_VIEW (gn_class_balance_view_get_type ())
G_DECLARE_FINAL_TYPE (GnClassBalanceView, gn_class_balance_view, GN, CLASS_BALANCE_VIEW,
                      GnBalanceView)

#define GN_TYPE_CLASS_BALANCE_RESULT (gn_class_balance_result_get_type ())
G_DECLARE_FINAL_TYPE (GnClassBalanceResult, gn_class_balance_result, GN, CLASS_BALANCE_RESULT,
                      GnResult)

struct _GnClassBalanceResult
{
  GnResult parent_instance;

  GnClassLoads *loads;
};
