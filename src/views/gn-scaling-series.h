/* The runs that the scaling view compares, as a table and as a chart. */

#pragma once

#include "analysis/gn-elapsed.h"
#include "analysis/gn-scaling-fit.h"
#include "charts/gn-line-chart.h"
#include "model/gn-table.h"

typedef enum
{
  GN_SCALING_ALL,
  GN_SCALING_TIME,
  GN_SCALING_SPEEDUP,
  GN_SCALING_EFFICIENCY,
} GnScalingQuantity;

typedef struct
{
  GnFit amdahl, model; /* each is set only if its status is GN_FIT_OK */
  GnFitStatus amdahl_status, model_status, prediction_status;
  double predicted; /* at the target, or NaN */
} GnForecast;

typedef struct
{
  GnElapsed *times;
  double factor; /* to the unit of the series */
} GnScalingProfile;

typedef struct
{
  GArray *points;      /* GnScalingPoint, by row */
  GArray *profiles;    /* nullable: GnScalingProfile, by row, where call trees were timed */
  GArray *means;       /* from gn_scaling_average() */
  const char *against; /* nullable: the fact that the series varies, if not the cores */
  const char *routine; /* nullable: the one that was timed */
  double target;       /* where to predict the time, or NaN */
  GnForecast forecast;
  const GnScalingPoint *baseline;
  gboolean hides_fits;
  gboolean is_weak;
  char *subject;      /* what was timed: "WFN_OPT › Potential" */
  const char *metric; /* nullable: the name of what the times are, if they are not seconds */
  const char *unit;
  guint time_digits;  /* 0 for times that are as the files give them */
  guint ratio_digits; /* what the least precise time supports */
} GnScalingSeries;

void gn_scaling_series_clear (GnScalingSeries *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnScalingSeries, gn_scaling_series_clear)

/* Both return (transfer full). A prediction is a last row, without a run. The chart's tooltips are
 * the rows of @table. */
GnTable *gn_scaling_series_make_table (const GnScalingSeries *self);
GnChart *gn_scaling_series_make_chart (const GnScalingSeries *self, GnScalingQuantity quantity,
                                       GnTable *table);

/* For other charts of the series. */
void gn_scaling_series_set_x_axis (const GnScalingSeries *self, GnLineChart *chart);
GnLineAxis gn_scaling_series_get_time_axis (const GnScalingSeries *self);
/* Adds the points of @fit between two values of x to the series @curve of @chart. */
void gn_scaling_series_add_curve (const GnScalingSeries *self, GnLineChart *chart, guint panel,
                                  GnScalingQuantity quantity, guint curve, const GnFit *fit,
                                  double from, double to);
