/* `roofline`: each kernel's speed and arithmetic intensity, under the roofs of its GPU. */

#pragma once

#include "views/gpu/gn-dispatch-view.h"

#define GN_TYPE_ROOFLINE_VIEW (gn_roofline_view_get_type ())
G_DECLARE_FINAL_TYPE (GnRooflineView, gn_roofline_view, GN, ROOFLINE_VIEW, GnDispatchView)
