/* "configurations": the fastest configuration of a tuned program, the thriftiest, and the front
 * between them. */

#pragma once

#include "views/sweep/gn-settings-view.h"

#define GN_TYPE_FRONT_VIEW (gn_front_view_get_type ())
G_DECLARE_FINAL_TYPE (GnFrontView, gn_front_view, GN, FRONT_VIEW, GnSettingsView)

/* FALSE if all @entries (element-type GnRunEntry) are tuned sweeps that vary no clock. The best
 * setting of each configuration by itself then says nothing. */
gboolean gn_sweeps_have_best_settings (GPtrArray *entries);
