/* What the fits say about the series of a scaling study, in words and as a table. */

#pragma once

#include "views/scaling/gn-scaling-table.h"

/* In each number of a formula that people read. */
#define GN_FORMULA_DIGITS 4

/* Returns: (transfer full): the left side of a formula, "T (s)" */
char *gn_forecast_name_time (const GnScalingStudy *study);

/* Returns: (transfer full) (element-type utf8): a sentence for each fit and for the prediction,
 * or for why there is none */
GPtrArray *gn_forecast_describe (const GnScalingStudy *study, const GnScalingSeries *series);

/* Returns: (transfer full) (nullable): why the target has no prediction */
char *gn_forecast_explain_refusal (const GnScalingStudy *study, const GnScalingSeries *series);

/* Returns: (transfer full): a row for each fit that applies */
GnTable *gn_forecast_make_table (const GnScalingStudy *study);
