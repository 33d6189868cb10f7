/* The text report of `metrics`: numbered panels and tables, with runs side by side. */

#pragma once

#include "analysis/gpu/gn-metric-report.h"
#include "views/gn-result.h"

/* Makes it the text form of @result. @options: those of the view, which are copied.
 * @preface: (element-type utf8): paragraphs that come before the panels */
void gn_metrics_text_add (GnMetricReport *report, GnOptions *options, GPtrArray *preface,
                          GnResult *result);
