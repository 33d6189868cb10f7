#include "config.h"

#include "views/gn-scaling-series.h"

#include <glib/gi18n.h>

#include "views/gn-row-bars.h"

#define CURVE_STEPS 48

enum
{
  SERIES_AMDAHL,
  SERIES_MODEL,
  SERIES_PREDICTED,
  SERIES_MEANS,
  SERIES_RUNS,
};

void
gn_scaling_series_clear (GnScalingSeries *self)
{
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->profiles, g_array_unref);
  g_clear_pointer (&self->means, g_array_unref);
  g_clear_pointer (&self->subject, g_free);
}

static const GnScalingPoint *
point_at (GArray *points, guint index)
{
  return &g_array_index (points, GnScalingPoint, index);
}

static const char *
name_time (const GnScalingSeries *self)
{
  return self->metric != NULL ? self->metric : _ ("Time");
}

/* What a run at @x would measure if it took @time. */
static GnScalingPoint
imagine (const GnScalingSeries *self, double x, double time)
{
  GnScalingPoint point = { NULL, self->against == NULL ? x : NAN, time > 0 ? time : NAN, .x = x };

  gn_scaling_compare (&point, self->baseline, self->is_weak);
  return point;
}

/* Programs find a prediction only under "model", so that none takes it for a measurement. */
static void
append_row (GnTable *table, const GnScalingSeries *self, const GnScalingPoint *point)
{
  const GnRunEntry *entry = point->entry;
  double measured = entry != NULL ? 1 : NAN;
  double serial = self->is_weak ? NAN : gn_scaling_get_serial_fraction (point, self->baseline);

  gn_table_append_number (table, entry != NULL ? (double) entry->number : NAN);
  gn_table_append_text (table, entry != NULL ? entry->label : _ ("Predicted"));
  gn_table_append_number (table, point->cores);
  gn_table_append_number (table, self->metric == NULL ? measured * point->time : NAN);
  gn_table_append_number (table, point->time);
  gn_table_append_number (table, measured * point->speedup);
  gn_table_append_number (table, measured * point->efficiency);
  gn_table_append_number (table, 100 * point->efficiency);
  gn_table_append_text (table, entry != NULL ? entry->label : NULL);
  gn_table_append_number (table, measured * point->time);
  gn_table_append_text (table, self->unit);
  gn_table_append_number (table, measured * serial);
  gn_table_append_number (table, point->x);
  gn_table_append_number (table, self->forecast.model_status == GN_FIT_OK && !isnan (point->x)
                                     ? gn_fit_evaluate (&self->forecast.model, point->x)
                                     : NAN);
}

GnTable *
gn_scaling_series_make_table (const GnScalingSeries *self)
{
  gboolean has_cores = self->against == NULL;
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER },
    { "label", _ ("Title"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "cores", _ ("Cores"), GN_COLUMN_INTEGER },
    { "seconds", _ ("Time"), GN_COLUMN_QUANTITY, "s", .audience = GN_AUDIENCE_PROGRAMS },
    { "time", name_time (self), GN_COLUMN_QUANTITY, self->unit, self->time_digits,
      GN_AUDIENCE_PEOPLE },
    { "speedup", _ ("Speedup"), GN_COLUMN_QUANTITY, "", self->ratio_digits },
    { "efficiency", _ ("Efficiency"), GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "efficiency_percent", _ ("Efficiency"), GN_COLUMN_QUANTITY, "%", self->ratio_digits,
      GN_AUDIENCE_PEOPLE },
    { "title", _ ("Title"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "value", _ ("Value"), GN_COLUMN_QUANTITY, self->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "karp_flatt", _ ("Karp–Flatt"), GN_COLUMN_QUANTITY, "", self->ratio_digits,
      has_cores && !self->is_weak ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS, GN_LAYOUT_OPTIONAL },
    { "p", has_cores ? "p" : self->against, GN_COLUMN_COUNT,
      .audience = has_cores ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "model", _ ("Model"), GN_COLUMN_QUANTITY, self->unit, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnScalingPoint predicted = imagine (self, self->target, self->forecast.predicted);
  GnTable *table = gn_table_new ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < self->points->len; i++)
    append_row (table, self, point_at (self->points, i));
  if (!isnan (predicted.time))
    append_row (table, self, &predicted);
  gn_table_share_unit (table, "time", NULL);
  return table;
}

static GnTooltip *
describe_run (gpointer table, GnMark mark)
{
  guint label = gn_table_find_column (table, "label");
  GnTooltip *tooltip;

  if (mark.item == GN_NONE)
    return NULL;

  tooltip = gn_tooltip_new (gn_table_get_cell (table, mark.item, label).text);
  gn_tooltip_add_table_row (tooltip, table, mark.item, label + 1);
  return tooltip;
}

static double
value_of (const GnScalingPoint *point, GnScalingQuantity quantity)
{
  if (quantity == GN_SCALING_TIME)
    return point->time;
  return quantity == GN_SCALING_SPEEDUP ? point->speedup : 100 * point->efficiency;
}

GnLineAxis
gn_scaling_series_get_time_axis (const GnScalingSeries *self)
{
  gboolean is_level = self->is_weak && self->against == NULL;

  return (GnLineAxis){ is_level ? GN_AXIS_LINEAR : GN_AXIS_LOG, name_time (self), self->unit,
                       .has_zero = is_level };
}

static GnLineAxis
make_y_axis (const GnScalingSeries *self, GnScalingQuantity quantity)
{
  if (quantity == GN_SCALING_TIME)
    return gn_scaling_series_get_time_axis (self);
  if (quantity == GN_SCALING_SPEEDUP)
    return (GnLineAxis){ GN_AXIS_LOG, self->is_weak ? _ ("Scaled speedup") : _ ("Speedup"), "",
                         .is_binary = TRUE };
  return (GnLineAxis){ GN_AXIS_LINEAR, _ ("Efficiency"), "%", .has_zero = TRUE };
}

/* Where no run states its cores, the runs stand side by side under their names. */
void
gn_scaling_series_set_x_axis (const GnScalingSeries *self, GnLineChart *chart)
{
  g_autofree const char **labels = g_new0 (const char *, self->points->len + 1);

  for (guint i = 0; i < self->points->len; i++)
    labels[i] = point_at (self->points, i)->entry->label;
  if (self->against != NULL)
    gn_line_chart_set_x_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LOG, self->against });
  else if (self->means->len > 0)
    gn_line_chart_set_x_axis (chart, 0,
                              &(GnLineAxis){ GN_AXIS_LOG, _ ("Cores"), .is_binary = TRUE });
  else
    gn_line_chart_set_x_axis (chart, 0,
                              &(GnLineAxis){ GN_AXIS_CATEGORIES, _ ("Run"), .categories = labels });
}

static void
add_ideal (const GnScalingSeries *self, GnLineChart *chart, guint panel, GnScalingQuantity quantity,
           GArray *means)
{
  GnScalingPoint first =
      gn_scaling_get_ideal (self->baseline, point_at (means, 0)->cores, self->is_weak);
  GnScalingPoint last =
      gn_scaling_get_ideal (self->baseline, point_at (means, means->len - 1)->cores, self->is_weak);

  gn_line_chart_add_guide (chart, panel,
                           &(GnGuide){ first.cores, value_of (&first, quantity), last.cores,
                                       value_of (&last, quantity), _ ("Ideal") });
}

static void
fill_panel (const GnScalingSeries *self, GnLineChart *chart, guint panel,
            GnScalingQuantity quantity, GArray *means)
{
  GnLineAxis axis = make_y_axis (self, quantity);

  gn_line_chart_set_y_axis (chart, panel, &axis);
  if (means->len > 1 && self->against == NULL && !isnan (self->baseline->cores))
    add_ideal (self, chart, panel, quantity, means);
  for (guint i = 0; i < means->len && means->len > 1; i++)
    gn_line_chart_add_point (chart, panel, SERIES_MEANS,
                             &(GnLinePoint){ point_at (means, i)->x,
                                             value_of (point_at (means, i), quantity), GN_NONE });
  for (guint i = 0; i < self->points->len; i++)
    {
      const GnScalingPoint *point = point_at (self->points, i);

      gn_line_chart_add_point (
          chart, panel, SERIES_RUNS,
          &(GnLinePoint){ means->len > 0 ? point->x : i, value_of (point, quantity), i });
    }
}

void
gn_scaling_series_add_curve (const GnScalingSeries *self, GnLineChart *chart, guint panel,
                             GnScalingQuantity quantity, guint curve, const GnFit *fit, double from,
                             double to)
{
  for (guint step = 0; step <= CURVE_STEPS; step++)
    {
      double x = from * pow (to / from, (double) step / CURVE_STEPS);
      GnScalingPoint point = imagine (self, x, gn_fit_evaluate (fit, x));

      gn_line_chart_add_point (chart, panel, curve,
                               &(GnLinePoint){ x, value_of (&point, quantity), GN_NONE });
    }
}

/* A curve goes beyond the runs only as far as a prediction that stands. The subtitle tells the
 * curves apart, since a legend would squeeze the panels. */
static void
add_fits (const GnScalingSeries *self, GnLineChart *chart, guint panel, GnScalingQuantity quantity)
{
  const GnForecast *forecast = &self->forecast;
  GnScalingPoint predicted = imagine (self, self->target, forecast->predicted);
  double target = isnan (predicted.time) ? NAN : self->target;
  double from, to;

  if (self->means->len == 0 || self->hides_fits)
    return;
  from = point_at (self->means, 0)->x;
  to = point_at (self->means, self->means->len - 1)->x;
  if (forecast->amdahl_status == GN_FIT_OK)
    gn_scaling_series_add_curve (self, chart, panel, quantity, SERIES_AMDAHL, &forecast->amdahl,
                                 from, to);
  if (forecast->model_status == GN_FIT_OK)
    gn_scaling_series_add_curve (self, chart, panel, quantity, SERIES_MODEL, &forecast->model,
                                 fmin (from, target), fmax (to, target));
  if (!isnan (target))
    gn_line_chart_add_point (chart, panel, SERIES_PREDICTED,
                             &(GnLinePoint){ target, value_of (&predicted, quantity),
                                             self->points->len, .is_emphasised = TRUE });
}

GnChart *
gn_scaling_series_make_chart (const GnScalingSeries *self, GnScalingQuantity quantity,
                              GnTable *table)
{
  GArray *means = self->means;
  GnScalingQuantity shown[GN_SCALING_EFFICIENCY];
  guint n_shown = 0;
  GnLineChart *chart;

  /* What the baseline has no value for, no run has. */
  for (GnScalingQuantity each = GN_SCALING_TIME; each <= GN_SCALING_EFFICIENCY; each++)
    if ((quantity == GN_SCALING_ALL || quantity == each) &&
        !isnan (value_of (self->baseline, each)))
      shown[n_shown++] = each;

  chart = gn_line_chart_new (n_shown, 1);
  gn_scaling_series_set_x_axis (self, chart);
  gn_line_chart_add_series (chart, &(GnSeries){ .look = 2, .variant = 2, .draw = GN_DRAW_LINE });
  gn_line_chart_add_series (chart, &(GnSeries){ .variant = 1, .draw = GN_DRAW_LINE });
  gn_line_chart_add_series (chart, &(GnSeries){ .draw = GN_DRAW_POINTS });
  gn_line_chart_add_series (chart, &(GnSeries){ .is_plain = TRUE, .draw = GN_DRAW_LINE });
  gn_line_chart_add_series (chart, &(GnSeries){ .is_plain = TRUE, .draw = GN_DRAW_POINTS });
  for (guint i = 0; i < n_shown; i++)
    {
      fill_panel (self, chart, i, shown[i], means);
      add_fits (self, chart, i, shown[i]);
    }
  gn_chart_set_describe_func (GN_CHART (chart), describe_run, g_object_ref (table), g_object_unref);
  return GN_CHART (chart);
}
