/* `limits`: a card for each of the longest GPU kernels, with what limits it. */

#pragma once

#include "views/gpu/gn-dispatch-view.h"

#define GN_TYPE_LIMITS_VIEW (gn_limits_view_get_type ())
G_DECLARE_FINAL_TYPE (GnLimitsView, gn_limits_view, GN, LIMITS_VIEW, GnDispatchView)
