/* From the scaling view's options to a study: its cores, its x, its baseline and its fits. */

#pragma once

#include "views/scaling/gn-scaling-view.h"

/* A check for the option "cores". */
gboolean gn_scaling_check_cores (const char *text, GError **error);

/* @study: starts as zeros, and must be cleared even after a failure */
gboolean gn_scaling_set_up_study (GnView *self, GnRequest *request, GnScalingStudy *study,
                                  GError **error);
