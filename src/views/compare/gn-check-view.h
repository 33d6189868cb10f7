/* "check": a regression gate. The result has failed if the total, or a named routine, regressed.
 * People see every gated value; programs, only the regressions and their causes.
 */

#pragma once

#include "views/compare/gn-compare-view.h"

#define GN_TYPE_CHECK_VIEW (gn_check_view_get_type ())
G_DECLARE_FINAL_TYPE (GnCheckView, gn_check_view, GN, CHECK_VIEW, GnCompareView)
