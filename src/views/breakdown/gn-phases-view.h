/* "phases": the time or the bandwidth of each phase of an offload, against the payload size. */

#pragma once

#include "views/breakdown/gn-stacks-view.h"

#define GN_TYPE_PHASES_VIEW (gn_phases_view_get_type ())
G_DECLARE_FINAL_TYPE (GnPhasesView, gn_phases_view, GN, PHASES_VIEW, GnStacksView)
