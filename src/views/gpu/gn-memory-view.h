/* `memory`: the traffic between the levels of a GPU's memory, as a diagram. */

#pragma once

#include "views/gpu/gn-dispatch-view.h"

#define GN_TYPE_MEMORY_VIEW (gn_memory_view_get_type ())
G_DECLARE_FINAL_TYPE (GnMemoryView, gn_memory_view, GN, MEMORY_VIEW, GnDispatchView)
