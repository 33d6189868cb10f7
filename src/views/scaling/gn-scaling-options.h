/* What the user states about a scaling study, for every view that judges one: its kind ("scaling",
 * or the flags "strong" and "weak"), and what tells its "series" apart.
 */

#pragma once

#include "analysis/scaling/gn-series.h"
#include "views/gn-view.h"

void gn_scaling_options_install (GnViewClass *klass);

/* Sets the series of @points (element-type GnScalingPoint), and @kind to the one that is stated, or
 * else that the times show. Returns: (transfer full) (nullable): as gn_series_split() */
GArray *gn_scaling_options_resolve (GnView *self, GnRequest *request, GArray *points,
                                    GnScalingKind *kind, GError **error);

/* Says that these options would change nothing. */
void gn_scaling_options_hide (GnResult *result);

/* Each says why there is no verdict, and what would give one. */
const char *gn_scaling_explain_unknown_kind (void);
const char *gn_scaling_explain_mixed (void);
