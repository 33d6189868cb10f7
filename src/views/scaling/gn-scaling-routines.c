#include "config.h"

#include "views/scaling/gn-scaling-routines.h"

#include <glib/gi18n.h>

#include "analysis/scaling/gn-routine-scaling.h"
#include "views/scaling/gn-scaling-chart.h"
#include "views/scaling/gn-scaling-forecast.h"

static GnTable *
make_table (const GnScalingStudy *study, GArray *routines)
{
  const char *unit = study->unit;
  guint digits = study->ratio_digits;
  GArray *line = gn_scaling_study_get_series (study, 0)->line;
  gboolean is_alone = study->series->len == 1;
  g_autofree char *last =
      is_alone ? gn_scaling_study_name_x (study, gn_scaling_point_at (line, line->len - 1)->x)
               : g_strdup (_ ("Last"));
  GnAudience models =
      !is_alone || line->len >= GN_MODEL_MIN_POINTS ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { "name", _ ("Routine"), GN_COLUMN_TEXT },
    { "predicted", _ ("Predicted"), GN_COLUMN_QUANTITY, unit, digits,
      isnan (study->target) ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "first", _ ("First"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "last", last, GN_COLUMN_QUANTITY, unit, digits },
    { "excess", gn_scaling_study_is_strong (study) ? _ ("Over Ideal") : _ ("Growth"),
      GN_COLUMN_QUANTITY, unit, digits, .is_change = TRUE },
    { "error_percent", _ ("Error"), GN_COLUMN_PERCENT, .audience = models },
    { "formula", _ ("Model"), GN_COLUMN_TEXT, .audience = models, .layout = GN_LAYOUT_OPTIONAL },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT,
      .audience = is_alone ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < routines->len; i++)
    {
      const GnRoutineScaling *routine = &g_array_index (routines, GnRoutineScaling, i);
      gboolean has_model = routine->forecast.model_status == GN_FIT_OK;
      g_autofree char *formula =
          has_model ? gn_fit_dup_formula (&routine->forecast.model, GN_FORMULA_DIGITS) : NULL;

      gn_table_append_text (table, routine->name);
      gn_table_append_number (table, routine->forecast.predicted);
      gn_table_append_number (table, routine->first);
      gn_table_append_number (table, routine->last);
      gn_table_append_number (table, routine->excess);
      gn_table_append_number (table, has_model ? routine->forecast.model.error : NAN);
      gn_table_append_text (table, formula);
      gn_table_append_text (table, unit);
      gn_table_append_text (table, routine->series->name);
    }
  return table;
}

/* Series n is row n, so that its line and its legend entry lead to the routine. */
static GnChart *
make_chart (const GnScalingStudy *study, GArray *routines)
{
  GnLineChart *chart = gn_scaling_chart_start (study, 1);
  GnLineAxis y = gn_scaling_chart_get_time_axis (study);
  guint n_drawn = MIN (routines->len, GN_SCALING_MAX_DRAWN);

  y.quantity = study->is_in_seconds ? _ ("Self time") : study->metric;
  gn_line_chart_set_y_axis (chart, 0, &y);
  for (guint row = 0; row < n_drawn; row++)
    {
      const GnRoutineScaling *routine = &g_array_index (routines, GnRoutineScaling, row);

      gn_line_chart_add_series (chart, &(GnSeries){ routine->name, routine->series->name, row });
      for (guint i = 0; i < routine->line->len; i++)
        gn_line_chart_add_point (chart, 0, row,
                                 &(GnLinePoint){ gn_scaling_point_at (routine->line, i)->x,
                                                 gn_scaling_point_at (routine->line, i)->time,
                                                 row });
    }
  for (guint row = 0; row < n_drawn; row++)
    {
      const GnRoutineScaling *routine = &g_array_index (routines, GnRoutineScaling, row);
      guint curve;

      if (isnan (routine->forecast.predicted))
        continue;
      curve = gn_line_chart_add_series (
          chart, &(GnSeries){ .style = row, .variant = 1, .draw = GN_DRAW_LINE });
      gn_scaling_plot_add_curve (
          &(GnScalingPlot){ study, routine->series, chart, 0, GN_SCALING_TIME }, curve,
          &routine->forecast.model, gn_scaling_point_at (routine->line, routine->line->len - 1)->x,
          study->target);
      gn_line_chart_add_point (
          chart, 0,
          gn_line_chart_add_series (chart, &(GnSeries){ .style = row, .draw = GN_DRAW_POINTS }),
          &(GnLinePoint){ study->target, routine->forecast.predicted, row, .is_emphasised = TRUE });
    }
  return GN_CHART (chart);
}

static void
count_refusals (const GnScalingStudy *study, GArray *routines, GnResult *result)
{
  g_autofree char *refusal =
      gn_forecast_explain_refusal (study, gn_scaling_study_get_series (study, 0));
  guint n_refused = 0;

  for (guint i = 0; i < routines->len; i++)
    n_refused += isnan (g_array_index (routines, GnRoutineScaling, i).forecast.predicted) != 0;
  if (n_refused == routines->len && refusal != NULL)
    gn_result_add_note (result, "%s", refusal);
  else if (n_refused > 0)
    gn_result_add_note (result,
                        ngettext ("%u routine has no model that supports a prediction, and is "
                                  "ranked by its last measured time.",
                                  "%u routines have no model that supports a prediction, and are "
                                  "ranked by their last measured time.",
                                  n_refused),
                        n_refused);
}

gboolean
gn_scaling_routines_show (GnScalingResult *result, GCancellable *cancellable, GError **error)
{
  const GnScalingStudy *study = &result->study;
  g_autoptr (GArray) routines = gn_routine_scaling_rank (study, cancellable, error);

  if (routines == NULL)
    return FALSE;

  result->routines = g_ptr_array_new ();
  for (guint i = 0; i < routines->len; i++)
    g_ptr_array_add (result->routines, (char *) g_array_index (routines, GnRoutineScaling, i).name);
  gn_result_take_table (GN_RESULT (result), make_table (study, routines));
  gn_result_take_chart (GN_RESULT (result), make_chart (study, routines));
  if (!isnan (study->target))
    count_refusals (study, routines, GN_RESULT (result));
  return TRUE;
}
