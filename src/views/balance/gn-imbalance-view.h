/* "imbalance": one command and one page for two views, that of a breakdown's classes and that of a
 * call tree. It has the options of both, and chooses between them for each run.
 */

#pragma once

#include "views/balance/gn-balance-view.h"

#define GN_TYPE_IMBALANCE_VIEW (gn_imbalance_view_get_type ())
G_DECLARE_FINAL_TYPE (GnImbalanceView, gn_imbalance_view, GN, IMBALANCE_VIEW, GnBalanceView)
