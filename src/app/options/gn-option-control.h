/* The widget for one option of any GnOptions, kept in step with it both ways: a switch for a flag,
 * a drop-down or ticks where there are choices, chips for other lists, and an entry for the rest.
 */

#pragma once

#include <adwaita.h>

#include "views/gn-result.h"

#define GN_TYPE_OPTION_CONTROL (gn_option_control_get_type ())
G_DECLARE_FINAL_TYPE (GnOptionControl, gn_option_control, GN, OPTION_CONTROL, AdwBin)

GtkWidget *gn_option_control_new (GnOptions *options, const GnOption *option);

/* Offers the values that go with @runs and their @result; both are nullable. */
void gn_option_control_set_result (GnOptionControl *self, GnRunSet *runs, GnResult *result);

/* Applies what was typed a moment ago. Returns: FALSE if the entry holds an invalid value */
gboolean gn_option_control_commit (GnOptionControl *self);
