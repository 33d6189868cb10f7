/* The figure that goes with a report of metrics. */

#pragma once

#include "analysis/gpu/gn-metric-report.h"
#include "views/gn-result.h"

/* Gives @result a chart of the first table of @report that has percentages of peak, else of the
 * first that can be drawn: channels as a heat map, changes from the baseline, or values of one
 * unit. There may be none. A bar's item counts the rows of all tables of metrics. */
void gn_metric_charts_add (GnMetricReport *report, GnResult *result);
