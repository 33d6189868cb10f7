/* The panels of one or more workloads, evaluated and set side by side. Each run uses the panels of
 * its own architecture; their tables, metrics and columns are paired by name. Immutable.
 */

#pragma once

#include <gio/gio.h>

#include "analysis/gpu/gn-workload-scope.h"
#include "model/gn-run-set.h"

typedef struct
{
  GnRunEntry entry;
  GnKernels *kernels; /* of the run */
  GArray *rows;       /* guint32: those of their dispatches that pass the filters */
} GnFilteredRun;

typedef struct
{
  gboolean exists;       /* FALSE if the run's panels lack this metric or column */
  double value;          /* finite, or NaN */
  const char *text;      /* (nullable): in a text column, or from CONCAT */
  const char *why_empty; /* (nullable): a translated sentence */
  double difference;     /* value - baseline; NaN in the baseline itself */
  double change_percent; /* likewise, and NaN where the baseline is 0 */
} GnReportCell;

typedef enum
{
  GN_ROLE_VALUE,  /* Avg, Value, Count, Median, or a column that is a metric of its own */
  GN_ROLE_SPREAD, /* Min, Max, Q1, Q3, Std Dev */
  GN_ROLE_PEAK,
  GN_ROLE_PERCENT_OF_PEAK,
  GN_ROLE_UNIT, /* text */
  GN_ROLE_TEXT,
} GnColumnRole;

typedef struct
{
  const char *title;
  GnColumnRole role;
} GnReportColumn;

typedef struct
{
  const char *id;   /* "2.1.5": that of the baseline, else of the first run that has the metric */
  const char *name; /* a channel's is its number */
  const char *unit; /* "Req per wave"; "" if the table has none */
  const char *help; /* nullable */
  const char **ids; /* by run; NULL where the run's panels lack the metric */
  GnReportCell *cells; /* see gn_report_get_cell() */
} GnReportRow;

typedef struct
{
  GnPanelTableKind kind; /* only a table of metrics has columns and rows */
  const char *id;        /* "2.1" */
  const char *title;
  const char *panel_id; /* "2" */
  const char *panel_title;
  const char *name_title; /* "Metric", "Channel" */
  gboolean is_per_channel;
  gboolean is_columnwise;
  GArray *columns; /* GnReportColumn */
  GArray *rows;    /* GnReportRow */
} GnReportTable;

/* @run: a position among the report's runs */
static inline GnReportCell *
gn_report_get_cell (const GnReportTable *table, const GnReportRow *row, guint run, guint column)
{
  return &row->cells[run * table->columns->len + column];
}

static inline gboolean
gn_report_column_is_text (const GnReportColumn *column)
{
  return column->role == GN_ROLE_UNIT || column->role == GN_ROLE_TEXT;
}

/* Returns: (nullable): what the first run that has one says in a column of text */
static inline const char *
gn_report_get_text (const GnReportTable *table, const GnReportRow *row, guint n_runs, guint column)
{
  for (guint run = 0; run < n_runs; run++)
    if (gn_report_get_cell (table, row, run, column)->text != NULL)
      return gn_report_get_cell (table, row, run, column)->text;
  return NULL;
}

/* Returns: whether @id is @block or a part of it, as "2.1.5" is of "2" */
gboolean gn_report_id_is_within (const char *id, const char *block);
/* Returns: the first column with @role, or GN_NONE */
guint gn_report_table_find_role (const GnReportTable *table, GnColumnRole role);
/* What to evaluate. The filters combine, and a table that they leave without rows is dropped. */
typedef struct
{
  GnNormalization normalization;
  guint baseline;            /* a position among the runs */
  const char *const *blocks; /* (nullable): ids of panels, tables or metrics; none means all */
  const char *search;        /* (nullable): words that a metric's name must all hold */
  gboolean only_moved;       /* keeps the metrics that left 0, or moved by over @moved_percent */
  double moved_percent;
  gboolean names_only; /* evaluates nothing, for listing what there is */
} GnReportQuery;

#define GN_TYPE_METRIC_REPORT (gn_metric_report_get_type ())
G_DECLARE_FINAL_TYPE (GnMetricReport, gn_metric_report, GN, METRIC_REPORT, GObject)

/* @runs: (element-type GnFilteredRun): at least one, each with a workload; it is referenced.
 * Returns: (transfer full) (nullable): NULL only if cancelled */
GnMetricReport *gn_metric_report_new (GArray *runs, const GnReportQuery *query,
                                      GCancellable *cancellable, GError **error);

const GnFilteredRun *gn_metric_report_get_runs (GnMetricReport *self, guint *n_runs);
guint gn_metric_report_get_baseline (GnMetricReport *self);
/* The index of the run at @place, where the baseline comes first and the others keep their order.
 */
guint gn_metric_report_get_nth_run (GnMetricReport *self, guint place);
/* Returns: (transfer none) (element-type GnReportTable): those of a panel follow one another */
GPtrArray *gn_metric_report_get_tables (GnMetricReport *self);
/* Returns: (transfer none) (element-type utf8): wrong formulas, with file, metric and position */
GPtrArray *gn_metric_report_get_problems (GnMetricReport *self);

/* Returns: (transfer full) (element-type GnFilteredRun): an array that owns its items' contents */
GArray *gn_filtered_runs_new (void);
/* Copies @entry. @rows: (transfer full) */
void gn_filtered_runs_add (GArray *runs, const GnRunEntry *entry, GnKernels *kernels, GArray *rows);
