#include "config.h"

#include "views/scaling/gn-scaling-routines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "views/scaling/gn-scaling-chart.h"
#include "views/scaling/gn-scaling-forecast.h"

/* The routines that are modelled, longest first; the others are only listed. */
#define MAX_MODELLED 500

typedef struct
{
  const char *name;
  const GnScalingSeries *series;
  GArray *line;       /* of the runs that have it */
  double first, last; /* at the ends of the series; 0 where it is lacking */
  double excess;
  double key; /* to sort by */
  GnForecast forecast;
} Routine;

static void
routine_clear (gpointer data)
{
  g_array_unref (((Routine *) data)->line);
}

/* Otherwise all that a routine gains is counted, as no speedup can be expected of it. */
static gboolean
expects_speedup (const GnScalingStudy *study)
{
  return study->kind == GN_SCALING_STRONG && study->against == NULL;
}

static double
time_at (GArray *line, double x)
{
  for (guint i = 0; i < line->len; i++)
    if (gn_scaling_point_at (line, i)->x == x)
      return gn_scaling_point_at (line, i)->time;
  return 0;
}

static Routine
measure (const GnScalingStudy *study, guint index, const char *name)
{
  const GnScalingSeries *series = gn_scaling_study_get_series (study, index);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  double first_x = gn_scaling_point_at (series->line, 0)->x;
  double last_x = gn_scaling_point_at (series->line, series->line->len - 1)->x;
  Routine self = { name, series, .forecast = { .model_status = GN_FIT_TOO_FEW, .predicted = NAN } };

  for (guint i = 0; i < study->points->len; i++)
    {
      const GnScalingProfile *profile = &g_array_index (study->profiles, GnScalingProfile, i);
      GnScalingPoint point = *gn_scaling_point_at (study->points, i);

      point.time = gn_elapsed_get (profile->times, name, TRUE) * profile->factor;
      if (point.time > 0 && point.series == index && gn_scaling_study_trusts (study, &point))
        g_array_append_val (points, point);
    }
  self.line = gn_scaling_average (points, NULL, GN_SCALING_UNKNOWN);
  self.first = time_at (self.line, first_x);
  self.key = self.last = time_at (self.line, last_x);
  self.excess = self.last - self.first * (expects_speedup (study) ? first_x / last_x : 1);
  return self;
}

static int
compare_keys (gconstpointer left, gconstpointer right)
{
  const Routine *a = left, *b = right;

  return a->key != b->key ? (a->key < b->key) - (a->key > b->key) : strcmp (a->name, b->name);
}

static void
add_routine (GArray *routines, const GnScalingStudy *study, const char *name)
{
  for (guint i = 0; i < study->series->len; i++)
    if (gn_scaling_study_get_series (study, i)->line->len > 1)
      {
        Routine routine = measure (study, i, name);

        if (routine.line->len > 0)
          g_array_append_val (routines, routine);
        else
          routine_clear (&routine);
      }
}

static GArray *
list_routines (const GnScalingStudy *study)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *routines = g_array_new (FALSE, FALSE, sizeof (Routine));

  g_array_set_clear_func (routines, routine_clear);
  for (guint i = 0; i < study->profiles->len; i++)
    {
      const GnFlatProfile *times =
          g_array_index (study->profiles, GnScalingProfile, i).times->routines;

      for (guint32 id = 0; id < gn_call_tree_get_n_strings (times->tree); id++)
        {
          const char *name = gn_call_tree_get_string (times->tree, id);

          if (times->exclusive[id] > 0 && g_hash_table_add (seen, (char *) name))
            add_routine (routines, study, name);
        }
    }
  g_array_sort (routines, compare_keys);
  return routines;
}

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
    { "excess", expects_speedup (study) ? _ ("Over Ideal") : _ ("Growth"), GN_COLUMN_QUANTITY, unit,
      digits, .is_change = TRUE },
    { "error_percent", _ ("Error"), GN_COLUMN_PERCENT, .audience = models },
    { "formula", _ ("Model"), GN_COLUMN_TEXT, .audience = models, .layout = GN_LAYOUT_OPTIONAL },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT,
      .audience = is_alone ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
  };
  GnTable *table = gn_table_new ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < routines->len; i++)
    {
      const Routine *routine = &g_array_index (routines, Routine, i);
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
  GnLineChart *chart = gn_line_chart_new (1, 1);
  GnLineAxis y = gn_scaling_chart_get_time_axis (study);
  guint n_drawn = MIN (routines->len, GN_SCALING_MAX_DRAWN);

  y.quantity = study->is_in_seconds ? _ ("Self time") : study->metric;
  gn_scaling_chart_set_x_axis (chart, study);
  gn_line_chart_set_y_axis (chart, 0, &y);
  for (guint row = 0; row < n_drawn; row++)
    {
      const Routine *routine = &g_array_index (routines, Routine, row);

      gn_line_chart_add_series (chart, &(GnSeries){ routine->name, routine->series->name, row });
      for (guint i = 0; i < routine->line->len; i++)
        gn_line_chart_add_point (chart, 0, row,
                                 &(GnLinePoint){ gn_scaling_point_at (routine->line, i)->x,
                                                 gn_scaling_point_at (routine->line, i)->time,
                                                 row });
    }
  for (guint row = 0; row < n_drawn; row++)
    {
      const Routine *routine = &g_array_index (routines, Routine, row);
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
    n_refused += isnan (g_array_index (routines, Routine, i).forecast.predicted) != 0;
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
  g_autoptr (GArray) routines = list_routines (study);

  for (guint i = 0; i < routines->len; i++)
    {
      Routine *routine = &g_array_index (routines, Routine, i);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (i < MAX_MODELLED)
        routine->forecast = gn_forecast_make (study, routine->line);
      if (isnan (study->target))
        routine->key = routine->excess;
      else if (!isnan (routine->forecast.predicted))
        routine->key = routine->forecast.predicted;
    }
  g_array_sort (routines, compare_keys);

  result->routines = g_ptr_array_new ();
  for (guint i = 0; i < routines->len; i++)
    g_ptr_array_add (result->routines, (char *) g_array_index (routines, Routine, i).name);
  gn_result_take_table (GN_RESULT (result), make_table (study, routines));
  gn_result_take_chart (GN_RESULT (result), make_chart (study, routines));
  if (!isnan (study->target))
    count_refusals (study, routines, GN_RESULT (result));
  return TRUE;
}
