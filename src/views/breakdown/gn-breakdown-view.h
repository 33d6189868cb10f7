/* "breakdown": one stacked bar for each run. */

#pragma once

#include "views/breakdown/gn-stacks-view.h"

#define GN_TYPE_BREAKDOWN_VIEW (gn_breakdown_view_get_type ())
G_DECLARE_FINAL_TYPE (GnBreakdownView, gn_breakdown_view, GN, BREAKDOWN_VIEW, GnStacksView)
