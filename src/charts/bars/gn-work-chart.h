/* A column for each rank or thread: its work, with the part in one routine at the bottom, and its
 * waiting on top.
 *
 * Columns too narrow to see share one, which shows the one of them with the most work, so one slow
 * rank in 10,000 stands out. A column's mark is { its item, GN_NONE }, and it has no tooltip of its
 * own. The functions are only for whoever makes the chart, and copy their texts.
 */

#pragma once

#include "charts/gn-chart.h"

typedef struct
{
  guint32 item;
  double work, waiting;
  double in_cause; /* a part of the work */
} GnWorkColumn;

#define GN_TYPE_WORK_CHART (gn_work_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnWorkChart, gn_work_chart, GN, WORK_CHART, GnChart)

/* @names: (nullable): of the columns, ending with NULL; without them they count from @first */
GnWorkChart *gn_work_chart_new (const char *x_quantity, const char *const *names, guint first,
                                const char *quantity, const char *unit);

void gn_work_chart_add_column (GnWorkChart *self, const GnWorkColumn *column);
void gn_work_chart_set_mean (GnWorkChart *self, double mean);
/* Points at the column of @item, and calls it @label. @cause: (nullable) */
void gn_work_chart_set_slowest (GnWorkChart *self, guint32 item, const char *label,
                                const char *cause);
