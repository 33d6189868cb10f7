/* Rows of a table as bars, the largest first. */

#pragma once

#include "charts/bars/gn-bar-chart.h"
#include "views/gn-result.h"

typedef struct
{
  GnMark mark;      /* its item is the row */
  const char *name; /* not owned */
  double value;
  double deviation; /* over repeats; NaN at first */
} GnRankedRow;

/* Returns: (transfer full) (element-type GnRankedRow) */
GArray *gn_ranking_new (void);
/* Does nothing if @value is missing. */
void gn_ranking_add (GArray *ranking, GnMark mark, const char *name, double value);
/* Equal values keep their order. */
void gn_ranking_sort (GArray *ranking);

/* A bar's tooltip is its row of @table, from @first_column on. Returns: (transfer full) */
GnChart *gn_ranking_draw (GArray *ranking, const char *quantity, const char *unit, GnTable *table,
                          guint first_column);

/* Says in the key of @chart what its error bars are, if @run is a group of repeats. */
void gn_bar_chart_name_deviations (GnBarChart *chart, GnRun *run);

/* Adds the cells of @row that people see, from @first_column on. */
void gn_tooltip_add_table_row (GnTooltip *tooltip, GnTable *table, gsize row, guint first_column);
/* Gives @result both, with the rows of @table as the tooltips of the chart's items. A row is named
 * by its first column. */
void gn_result_take_rows (GnResult *result, GnTable *table, GnChart *chart);
