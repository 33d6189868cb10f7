/* "sweep": time, power and energy against the core clock, a panel for each memory clock. */

#pragma once

#include "views/energy/gn-clocks-view.h"

#define GN_TYPE_SWEEP_VIEW (gn_sweep_view_get_type ())
G_DECLARE_FINAL_TYPE (GnSweepView, gn_sweep_view, GN, SWEEP_VIEW, GnClocksView)
