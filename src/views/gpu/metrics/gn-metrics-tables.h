/* A report of metrics as typed tables. Each function returns (transfer full). */

#pragma once

#include "analysis/gpu/gn-metric-report.h"

/* A row for each run and evaluated cell. */
GnTable *gn_metrics_records_new (GnMetricReport *report);
/* The ids and names of the panels, tables and metrics. */
GnTable *gn_metrics_index_new (GnMetricReport *report);
/* All tables of metrics, one below the other; if there are none, the first table. */
GnTable *gn_metrics_overview_new (GnMetricReport *report);
/* One of the report's tables, of any kind, in full. */
GnTable *gn_metrics_table_new (GnMetricReport *report, const GnReportTable *table);
/* The value of the filter @option that keeps only the kernel or the dispatch in @row of @table, or
 * NULL for a row that lists neither. @option: (out) (transfer none) */
char *gn_metrics_table_dup_filter (GnMetricReport *report, GnTable *table, guint row,
                                   const char **option);
