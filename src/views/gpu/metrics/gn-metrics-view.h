/* `metrics`: the panels of GPU counter workloads.
 *
 * Options: "block" (a list, with a choice of panels and tables), "normalize", "baseline" (a run's
 * number), "search" and "moved", besides the filters and those of the text report. In the window,
 * no block and no search means the first table of metrics. The result's table has a row for each
 * row of the report's tables of metrics, in order; without those it is the report's first table.
 */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"
#include "views/gpu/gn-dispatch-view.h"

#define GN_TYPE_METRICS_VIEW (gn_metrics_view_get_type ())
G_DECLARE_FINAL_TYPE (GnMetricsView, gn_metrics_view, GN, METRICS_VIEW, GnDispatchView)

#define GN_TYPE_METRICS_RESULT (gn_metrics_result_get_type ())
G_DECLARE_FINAL_TYPE (GnMetricsResult, gn_metrics_result, GN, METRICS_RESULT, GnResult)

struct _GnMetricsResult
{
  GnResult parent_instance;

  GnMetricReport *report;
  GPtrArray *bottlenecks; /* GnBottlenecks, for each run of the report */
  GnTable *sheet;         /* (nullable): what the Metrics page lists, if there are metrics */

  /* For the text. */
  GPtrArray *preface; /* (nullable): utf8, the paragraphs before the panels; NULL for a mere list */
  GArray *columns;    /* GnRange: those to show; none means all */
  gboolean shows_tips, shows_differences, shows_hidden;
};

/* What limits each run, which no choice of metrics changes. @is_brief: gives only the verdict.
 * Returns: (transfer full): a paragraph for each run */
GStrv gn_metrics_result_describe_limits (GnMetricsResult *self, gboolean is_brief);

/* What the profiler itself says with @table, one of the report's.
 * Returns: (transfer full) (element-type utf8): paragraphs */
GPtrArray *gn_metrics_result_list_advice (const GnMetricsResult *self, const GnReportTable *table);
