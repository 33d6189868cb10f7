/* A report's metrics as the Metrics page lists them: with help and the reasons for empty cells as
 * hints, and with several runs, each one's change and difference beside its value.
 */

#pragma once

#include "analysis/gpu/gn-metric-report.h"

/* A row for each row of the tables of metrics, unless a lone table asks to be transposed.
 * Returns: (transfer full) (nullable): NULL if there is no table of metrics */
GnTable *gn_metric_sheet_new (GnMetricReport *report, gboolean *is_transposed);
