#include "config.h"

#include "views/scaling/gn-scaling-chart.h"

#include <glib/gi18n.h>

#include "charts/gn-palette.h"
#include "views/gn-row-bars.h"
#include "views/scaling/gn-scaling-forecast.h"

#define CURVE_STEPS 48
/* The fits of several bury the measurements, so they are drawn only to show a prediction. */
#define MAX_SERIES_WITH_FITS 3
#define MAX_SERIES_WITH_IDEALS 4
#define LABEL_COLUMN 1

/* What is drawn of one series: each is a series of the chart. */
enum
{
  DRAWN_RUNS,
  DRAWN_APART, /* runs that no line goes through, and the prediction */
  DRAWN_AMDAHL,
  DRAWN_MODEL,
  N_DRAWN,
};

static GnTooltip *
describe_run (gpointer table, GnMark mark)
{
  GnTooltip *tooltip;

  if (mark.item == GN_NONE)
    return NULL;

  tooltip = gn_tooltip_new (gn_table_get_cell (table, mark.item, LABEL_COLUMN).text);
  gn_tooltip_add_table_row (tooltip, table, mark.item, LABEL_COLUMN + 1);
  return tooltip;
}

static double
value_of (const GnScalingPoint *point, GnScalingQuantity quantity)
{
  if (quantity == GN_SCALING_TIME)
    return point->time;
  return quantity == GN_SCALING_SPEEDUP ? point->speedup : 100 * point->efficiency;
}

static gboolean
has_x (const GnScalingStudy *study)
{
  for (guint i = 0; i < study->points->len; i++)
    if (!isnan (gn_scaling_point_at (study->points, i)->x))
      return TRUE;
  return FALSE;
}

GnLineAxis
gn_scaling_chart_get_time_axis (const GnScalingStudy *study)
{
  gboolean is_level = study->kind != GN_SCALING_STRONG && study->against == NULL;

  return (GnLineAxis){ is_level ? GN_AXIS_LINEAR : GN_AXIS_LOG, gn_scaling_study_name_time (study),
                       study->unit, .has_zero = is_level };
}

static GnLineAxis
make_y_axis (const GnScalingStudy *study, GnScalingQuantity quantity)
{
  if (quantity == GN_SCALING_TIME)
    return gn_scaling_chart_get_time_axis (study);
  if (quantity == GN_SCALING_SPEEDUP)
    return (GnLineAxis){ GN_AXIS_LOG,
                         study->kind == GN_SCALING_WEAK ? _ ("Scaled speedup") : _ ("Speedup"), "",
                         .is_binary = TRUE };
  return (GnLineAxis){ GN_AXIS_LINEAR, _ ("Efficiency"), "%", .has_zero = TRUE };
}

/* Where no run states its cores, the runs stand side by side under their names. */
GnLineChart *
gn_scaling_chart_start (const GnScalingStudy *study, guint n_panels)
{
  g_autofree const char **labels = g_new0 (const char *, study->points->len + 1);
  GnLineAxis x = { GN_AXIS_CATEGORIES, _ ("Run"), .categories = labels };
  GnLineChart *chart = gn_line_chart_new (n_panels, 1);

  for (guint i = 0; i < study->points->len; i++)
    labels[i] = gn_scaling_point_at (study->points, i)->entry->label;

  if (study->against != NULL)
    x = (GnLineAxis){ GN_AXIS_LOG, study->against };
  else if (has_x (study))
    x = (GnLineAxis){ GN_AXIS_LOG, _ ("Cores"), .is_binary = TRUE };
  gn_line_chart_set_x_axis (chart, 0, &x);
  return chart;
}

GnLineChart *
gn_scaling_chart_start_efficiency (const GnScalingStudy *study, double level)
{
  GnLineChart *chart = gn_scaling_chart_start (study, 1);
  GnLineAxis y = make_y_axis (study, GN_SCALING_EFFICIENCY);

  gn_line_chart_set_y_axis (chart, 0, &y);
  gn_line_chart_add_guide (chart, 0, &(GnGuide){ NAN, 100 * level, NAN, 100 * level });
  return chart;
}

static void
add_ideal (const GnScalingPlot *plot, const GnScalingPoint *baseline)
{
  const GnScalingStudy *study = plot->study;
  double fewest = INFINITY, most = 0;
  GnScalingPoint first, last;

  for (guint i = 0; i < study->points->len; i++)
    {
      fewest = fmin (fewest, gn_scaling_point_at (study->points, i)->cores);
      most = fmax (most, gn_scaling_point_at (study->points, i)->cores);
    }
  if (!(most > fewest) || study->against != NULL || isnan (baseline->efficiency) ||
      isnan (baseline->cores))
    return;

  first = gn_scaling_get_ideal (baseline, fewest, study->kind);
  last = gn_scaling_get_ideal (baseline, most, study->kind);
  gn_line_chart_add_guide (plot->chart, plot->panel,
                           &(GnGuide){ fewest, value_of (&first, plot->quantity), most,
                                       value_of (&last, plot->quantity) });
  gn_line_chart_name_key (plot->chart, GN_KEY_GUIDE, _ ("Ideal"));
}

/* Each of a few series has an ideal time. Those with baselines of their own share only the ideal
 * efficiency. */
static void
add_ideals (const GnScalingPlot *plot)
{
  const GnScalingStudy *study = plot->study;
  const GnScalingSeries *first = gn_scaling_study_get_series (study, 0);

  if (plot->quantity == GN_SCALING_TIME && study->series->len <= MAX_SERIES_WITH_IDEALS)
    for (guint i = 0; i < study->series->len; i++)
      {
        const GnScalingSeries *series = gn_scaling_study_get_series (study, i);

        if (i == 0 || (series->origin != first->origin && series->line->len > 1))
          add_ideal (plot, series->origin);
      }
  else if (study->baseline != NULL || study->series->len == 1 ||
           plot->quantity == GN_SCALING_EFFICIENCY)
    add_ideal (plot, first->baseline);
}

void
gn_scaling_plot_add_curve (const GnScalingPlot *self, guint curve, const GnFit *fit, double from,
                           double to)
{
  for (guint step = 0; step <= CURVE_STEPS; step++)
    {
      double x = from * pow (to / from, (double) step / CURVE_STEPS);
      GnScalingPoint point =
          gn_scaling_study_imagine (self->study, self->series, x, gn_fit_evaluate (fit, x));

      gn_line_chart_add_point (self->chart, self->panel, curve,
                               &(GnLinePoint){ x, value_of (&point, self->quantity), GN_NONE });
    }
}

static gboolean
draws_fit (const GnScalingStudy *study, GnFitStatus status)
{
  return status == GN_FIT_OK && !study->hides_fits &&
         study->series->len <= (isnan (study->target) ? 1 : MAX_SERIES_WITH_FITS);
}

/* A curve goes beyond the runs only as far as a prediction that stands.
 * @first: its series of the chart. @row: that of its prediction */
static void
add_fits (const GnScalingPlot *plot, guint first, guint32 row)
{
  const GnScalingSeries *series = plot->series;
  const GnForecast *forecast = &series->forecast;
  GnScalingPoint predicted =
      gn_scaling_study_imagine (plot->study, series, plot->study->target, forecast->predicted);
  double target = isnan (predicted.time) ? NAN : plot->study->target;
  double from, to;

  if (series->line->len == 0 || plot->study->hides_fits)
    return;
  from = gn_scaling_point_at (series->line, 0)->x;
  to = gn_scaling_point_at (series->line, series->line->len - 1)->x;
  if (draws_fit (plot->study, forecast->amdahl_status))
    gn_scaling_plot_add_curve (plot, first + DRAWN_AMDAHL, &forecast->amdahl, from, to);
  if (draws_fit (plot->study, forecast->model_status))
    gn_scaling_plot_add_curve (plot, first + DRAWN_MODEL, &forecast->model, fmin (from, target),
                               fmax (to, target));
  if (isnan (target))
    return;
  gn_line_chart_add_point (
      plot->chart, plot->panel, first + DRAWN_APART,
      &(GnLinePoint){ target, value_of (&predicted, plot->quantity), row, .is_emphasised = TRUE });
  gn_line_chart_name_key (plot->chart, GN_KEY_RING, _ ("Predicted"));
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer points)
{
  double first = gn_scaling_point_at (points, *(const guint32 *) a)->x;
  double second = gn_scaling_point_at (points, *(const guint32 *) b)->x;

  return isnan (first) || isnan (second) ? !!isnan (first) - !!isnan (second)
                                         : GN_COMPARE (first, second);
}

/* Speedup and efficiency are in inverse proportion to the time, so the same share of them is
 * uncertain. The baseline is taken as exact. */
static GnLinePoint
place_run (const GnScalingPlot *plot, const GnScalingPoint *point, double x, guint32 row)
{
  double value = value_of (point, plot->quantity), reach = value * point->deviation / point->time;

  if (reach > 0)
    gn_line_chart_name_key (plot->chart, GN_KEY_ERROR_BAR, _ ("±1 SD of repeats"));
  return (GnLinePoint){ x, value, row, value - reach, value + reach };
}

static void
add_runs (const GnScalingPlot *plot)
{
  const GnScalingStudy *study = plot->study;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean is_by_x = has_x (study);

  for (guint32 row = 0; row < study->points->len; row++)
    g_array_append_val (rows, row);
  g_array_sort_with_data (rows, compare_rows, study->points);
  for (guint i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);
      const GnScalingPoint *point = gn_scaling_point_at (study->points, row);
      GnLinePoint place = place_run (plot, point, is_by_x ? point->x : row, row);

      gn_line_chart_add_point (plot->chart, plot->panel,
                               N_DRAWN * point->series + (gn_scaling_study_trusts (study, point)
                                                              ? DRAWN_RUNS
                                                              : DRAWN_APART),
                               &place);
    }
}

/* As it is printed, with its powers raised. Returns: (transfer full) */
static char *
typeset (const GnScalingStudy *study, const GnFit *fit, guint digits)
{
  static const char *const rules[][2] = {
    { "\\^\\(?([-0-9/]+)\\)?", "^{\\1}" },
    { " \\* ", " " },
    { "log2", "log_{2}" },
    { "-", "−" },

  };
  g_autofree char *time = gn_forecast_name_time (study);
  g_autofree char *text = gn_fit_dup_formula (fit, digits);

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (rules[i][0], 0, 0, NULL);
      g_autofree char *before = text;

      text = g_regex_replace (regex, before, -1, 0, rules[i][1], 0, NULL);
    }
  return g_strdup_printf ("%s = %s", time, text);
}

/* A lone series has its formulas in the key. Several would crowd it; the table has them. */
static void
add_series (GnLineChart *chart, const GnScalingStudy *study, guint index)
{
  const GnScalingSeries *series = gn_scaling_study_get_series (study, index);
  gboolean has_amdahl = draws_fit (study, series->forecast.amdahl_status);
  gboolean has_model = draws_fit (study, series->forecast.model_status);
  gboolean is_alone = series->name == NULL;
  guint style = is_alone ? 0 : gn_palette_rank_style (index);
  g_autofree char *amdahl =
      has_amdahl ? typeset (study, &series->forecast.amdahl,
                            study->ratio_digits > 0 ? MIN (study->ratio_digits, 3) : 3)
                 : NULL;
  g_autofree char *model =
      has_model ? typeset (study, &series->forecast.model, GN_FORMULA_DIGITS) : NULL;
  const GnSeries drawn[N_DRAWN] = {
    [DRAWN_RUNS] = { is_alone ? _ ("Measured") : series->name, .style = style, .is_plain = is_alone,
                     .draw = series->line->len > 1 ? GN_DRAW_LINE_AND_POINTS : GN_DRAW_POINTS,
                     .has_error_bars = TRUE },
    [DRAWN_APART] = { .style = style,
                      .is_plain = is_alone,
                      .draw = GN_DRAW_POINTS,
                      .has_error_bars = TRUE },
    [DRAWN_AMDAHL] = { has_amdahl ? _ ("Amdahl") : NULL, amdahl,
                       is_alone ? gn_palette_rank_style (2) : style, 2, .draw = GN_DRAW_LINE,
                       .parent = series->name, .is_fit = TRUE },
    [DRAWN_MODEL] = { has_model ? _ ("Model") : NULL, model,
                      is_alone ? gn_palette_rank_style (1) : style, 3, .draw = GN_DRAW_LINE,
                      .parent = series->name, .is_fit = TRUE },
  };

  for (guint i = 0; i < N_DRAWN; i++)
    gn_line_chart_add_series (chart, &drawn[i]);
}

static void
fill_panel (GnScalingPlot plot)
{
  const GnScalingStudy *study = plot.study;
  GnLineAxis axis = make_y_axis (study, plot.quantity);
  guint32 row = study->points->len;

  gn_line_chart_set_y_axis (plot.chart, plot.panel, &axis);
  add_ideals (&plot);
  add_runs (&plot);
  for (guint i = 0; i < study->series->len; i++)
    {
      plot.series = gn_scaling_study_get_series (study, i);
      add_fits (&plot, N_DRAWN * i, row);
      row += plot.series->forecast.predicted > 0;
    }
}

GnChart *
gn_scaling_chart_new (const GnScalingStudy *study, GnScalingQuantity quantity, GnTable *table)
{
  const GnScalingPoint *baseline = gn_scaling_study_get_series (study, 0)->baseline;
  GnScalingQuantity shown[GN_SCALING_EFFICIENCY] = { GN_SCALING_TIME };
  guint n_shown = 0;
  GnLineChart *chart;

  /* What the baseline has no value for, no run has. */
  for (GnScalingQuantity each = GN_SCALING_TIME; each <= GN_SCALING_EFFICIENCY; each++)
    if ((quantity == GN_SCALING_ALL || quantity == each) && !isnan (value_of (baseline, each)))
      shown[n_shown++] = each;
  n_shown = MAX (n_shown, 1);

  chart = gn_scaling_chart_start (study, n_shown);
  for (guint i = 0; i < study->series->len; i++)
    add_series (chart, study, i);
  for (guint i = 0; i < n_shown; i++)
    fill_panel ((GnScalingPlot){ study, NULL, chart, i, shown[i] });
  gn_chart_set_describe_func (GN_CHART (chart), describe_run, g_object_ref (table), g_object_unref);
  return GN_CHART (chart);
}
