/* A scaling study as panels of time, speedup and efficiency, with a line for each series. */

#pragma once

#include "charts/lines/gn-line-chart.h"
#include "views/scaling/gn-scaling-table.h"

typedef enum
{
  GN_SCALING_ALL,
  GN_SCALING_TIME,
  GN_SCALING_SPEEDUP,
  GN_SCALING_EFFICIENCY,
} GnScalingQuantity;

/* Its items are the rows of @table, from gn_scaling_study_make_table(). Without speedups it shows
 * the time, whatever @quantity is. Returns: (transfer full) */
GnChart *gn_scaling_chart_new (const GnScalingStudy *study, GnScalingQuantity quantity,
                               GnTable *table);

/* Both return (transfer full) an empty chart over the study's x; the second has a line at @level.
 */
GnLineChart *gn_scaling_chart_start (const GnScalingStudy *study, guint n_panels);
GnLineChart *gn_scaling_chart_start_efficiency (const GnScalingStudy *study, double level);
GnLineAxis gn_scaling_chart_get_time_axis (const GnScalingStudy *study);

typedef struct
{
  const GnScalingStudy *study;
  const GnScalingSeries *series;
  GnLineChart *chart;
  guint panel;
  GnScalingQuantity quantity;
} GnScalingPlot;

/* Adds the points of @fit between two values of x to the series @curve of the chart. */
void gn_scaling_plot_add_curve (const GnScalingPlot *self, guint curve, const GnFit *fit,
                                double from, double to);
