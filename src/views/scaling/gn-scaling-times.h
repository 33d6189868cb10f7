/* What the scaling view times in each run: a stage or its class, a call tree or its routine. */

#pragma once

#include "views/scaling/gn-scaling-table.h"
#include "views/tree/gn-select-view.h"

/* Resolves the view's options, says in @study what they select, and adds a point with the time of
 * each picked run that has one. Fails if none has. */
gboolean gn_scaling_collect_times (GnView *view, GnRequest *request, GnScalingStudy *study,
                                   GError **error);
