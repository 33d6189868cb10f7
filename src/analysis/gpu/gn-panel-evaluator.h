/* Turns the tables of one workload's panels into rows of values. */

#pragma once

#include "analysis/gpu/gn-metric-report.h"

/* A metric of a table, or one channel of a repeated metric. */
typedef struct
{
  const GnPanelMetric *metric;
  const char *id;
  const char *name;
  guint channel; /* or GN_NONE */
} GnMetricInstance;

typedef struct _GnPanelEvaluator GnPanelEvaluator;

/* All text that it returns is kept in @strings. Faults of the panels are added to @problems
 * (element-type utf8), each once. */
GnPanelEvaluator *gn_panel_evaluator_new (const GnFilteredRun *run, GnNormalization normalization,
                                          GStringChunk *strings, GPtrArray *problems);
void gn_panel_evaluator_free (GnPanelEvaluator *self);

/* Returns: "2.1" */
const char *gn_panel_evaluator_get_id (GnPanelEvaluator *self, const GnPanelTable *table);
/* Returns: @text with the normalisation filled in: "(Req + $normUnit)" gives "Req per wave" */
const char *gn_panel_evaluator_spell (GnPanelEvaluator *self, const char *text);

/* Returns: (transfer full) (element-type GnReportColumn): a box's column becomes five */
GArray *gn_panel_table_list_columns (const GnPanelTable *table);
/* Returns: (transfer full) (element-type GnMetricInstance) */
GArray *gn_panel_evaluator_list_metrics (GnPanelEvaluator *self, const GnPanelTable *table);

/* Sets @cells, one for each of gn_panel_table_list_columns(). With @text_only, no formula runs. */
void gn_panel_evaluator_fill (GnPanelEvaluator *self, const GnPanelTable *table,
                              const GnMetricInstance *instance, gboolean text_only,
                              GnReportCell *cells);
