/* A scaling study in words, and as a table. */

#pragma once

#include "analysis/scaling/gn-scaling-study.h"
#include "model/gn-table.h"

/* "Time", or the name of a metric that is no known duration. */
const char *gn_scaling_study_name_time (const GnScalingStudy *self);
/* Returns: (transfer full): "512 cores", or "size 40" */
char *gn_scaling_study_name_x (const GnScalingStudy *self, double x);
/* Returns: (transfer full): @text, behind the name of @series if it has one */
char *gn_scaling_series_prefix (const GnScalingSeries *series, const char *text);

/* Returns: (transfer full): a row for each point, and then one without a run for each series that
 * has a prediction */
GnTable *gn_scaling_study_make_table (const GnScalingStudy *self);
