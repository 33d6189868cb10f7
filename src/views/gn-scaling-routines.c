#include "config.h"

#include "views/gn-scaling-routines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "views/gn-scaling-forecast.h"

/* The routines that are modelled, longest first; the others are only listed. */
#define MAX_MODELLED 500

typedef struct
{
  const char *name;
  GArray *means;      /* of the runs that have it */
  double first, last; /* at the ends of the series; 0 where it is lacking */
  double excess;
  double key; /* to sort by */
  GnForecast forecast;
} Routine;

static void
routine_clear (gpointer data)
{
  g_array_unref (((Routine *) data)->means);
}

static const GnScalingPoint *
point_at (GArray *points, guint index)
{
  return &g_array_index (points, GnScalingPoint, index);
}

static double
time_at (GArray *means, double x)
{
  for (guint i = 0; i < means->len; i++)
    if (point_at (means, i)->x == x)
      return point_at (means, i)->time;
  return 0;
}

static Routine
measure (const GnScalingSeries *series, const char *name)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  double first_x = point_at (series->means, 0)->x;
  double last_x = point_at (series->means, series->means->len - 1)->x;
  Routine self = { name, .forecast = { .model_status = GN_FIT_TOO_FEW, .predicted = NAN } };

  for (guint i = 0; i < series->points->len; i++)
    {
      const GnScalingProfile *profile = &g_array_index (series->profiles, GnScalingProfile, i);
      GnScalingPoint point = *point_at (series->points, i);

      point.time = gn_elapsed_get (profile->times, name, TRUE) * profile->factor;
      if (point.time > 0)
        g_array_append_val (points, point);
    }
  self.means = gn_scaling_average (points, NULL, FALSE);
  self.first = time_at (self.means, first_x);
  self.key = self.last = time_at (self.means, last_x);
  self.excess =
      self.last - self.first * (series->is_weak || series->against != NULL ? 1 : first_x / last_x);
  return self;
}

static int
compare_keys (gconstpointer left, gconstpointer right)
{
  const Routine *a = left, *b = right;

  return a->key != b->key ? (a->key < b->key) - (a->key > b->key) : strcmp (a->name, b->name);
}

static GArray *
list_routines (const GnScalingSeries *series)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *routines = g_array_new (FALSE, FALSE, sizeof (Routine));

  g_array_set_clear_func (routines, routine_clear);
  for (guint i = 0; i < series->profiles->len; i++)
    {
      const GnFlatProfile *times =
          g_array_index (series->profiles, GnScalingProfile, i).times->routines;

      for (guint32 id = 0; id < gn_call_tree_get_n_strings (times->tree); id++)
        {
          const char *name = gn_call_tree_get_string (times->tree, id);

          if (times->exclusive[id] > 0 && g_hash_table_add (seen, (char *) name))
            {
              Routine routine = measure (series, name);

              g_array_append_val (routines, routine);
            }
        }
    }
  g_array_sort (routines, compare_keys);
  return routines;
}

static GnTable *
make_table (const GnScalingSeries *series, GArray *routines)
{
  const char *unit = series->unit;
  guint digits = series->ratio_digits;
  g_autofree char *last =
      gn_scaling_series_name_x (series, point_at (series->means, series->means->len - 1)->x);
  GnAudience models =
      series->means->len >= GN_MODEL_MIN_POINTS ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { "name", _ ("Routine"), GN_COLUMN_TEXT },
    { "predicted", _ ("Predicted"), GN_COLUMN_QUANTITY, unit, digits,
      isnan (series->target) ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "first", _ ("First"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "last", last, GN_COLUMN_QUANTITY, unit, digits },
    { "excess", series->is_weak || series->against != NULL ? _ ("Growth") : _ ("Over Ideal"),
      GN_COLUMN_QUANTITY, unit, digits, .is_change = TRUE },
    { "error_percent", _ ("Error"), GN_COLUMN_PERCENT, .audience = models },
    { "formula", _ ("Model"), GN_COLUMN_TEXT, .audience = models, .layout = GN_LAYOUT_OPTIONAL },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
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
    }
  return table;
}

/* Series n is row n, so that its line and its legend entry lead to the routine. */
static GnChart *
make_chart (const GnScalingSeries *series, GArray *routines)
{
  GnLineChart *chart = gn_line_chart_new (1, 1);
  GnLineAxis y = gn_scaling_series_get_time_axis (series);
  guint n_drawn = MIN (routines->len, GN_SCALING_MAX_DRAWN);

  y.quantity = series->metric != NULL ? series->metric : _ ("Self time");
  gn_scaling_series_set_x_axis (series, chart);
  gn_line_chart_set_y_axis (chart, 0, &y);
  for (guint row = 0; row < n_drawn; row++)
    {
      const Routine *routine = &g_array_index (routines, Routine, row);

      gn_line_chart_add_series (chart, &(GnSeries){ routine->name, .look = row });
      for (guint i = 0; i < routine->means->len; i++)
        gn_line_chart_add_point (chart, 0, row,
                                 &(GnLinePoint){ point_at (routine->means, i)->x,
                                                 point_at (routine->means, i)->time, row });
    }
  for (guint row = 0; row < n_drawn; row++)
    {
      const Routine *routine = &g_array_index (routines, Routine, row);
      guint curve;

      if (isnan (routine->forecast.predicted))
        continue;
      curve = gn_line_chart_add_series (
          chart, &(GnSeries){ .look = row, .variant = 1, .draw = GN_DRAW_LINE });
      gn_scaling_series_add_curve (
          series, chart, 0, GN_SCALING_TIME, curve, &routine->forecast.model,
          point_at (routine->means, routine->means->len - 1)->x, series->target);
      gn_line_chart_add_point (
          chart, 0,
          gn_line_chart_add_series (chart, &(GnSeries){ .look = row, .draw = GN_DRAW_POINTS }),
          &(GnLinePoint){ series->target, routine->forecast.predicted, row,
                          .is_emphasised = TRUE });
    }
  return GN_CHART (chart);
}

static void
count_refusals (const GnScalingSeries *series, GArray *routines, GnResult *result)
{
  g_autofree char *refusal = gn_forecast_explain_refusal (series);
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
gn_scaling_routines_show (const GnScalingSeries *series, GnResult *result,
                          GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) routines = list_routines (series);

  for (guint i = 0; i < routines->len; i++)
    {
      Routine *routine = &g_array_index (routines, Routine, i);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (i < MAX_MODELLED)
        routine->forecast = gn_forecast_make (series, routine->means);
      if (isnan (series->target))
        routine->key = routine->excess;
      else if (!isnan (routine->forecast.predicted))
        routine->key = routine->forecast.predicted;
    }
  g_array_sort (routines, compare_keys);

  gn_result_take_table (result, make_table (series, routines));
  gn_result_take_chart (result, make_chart (series, routines));
  if (!isnan (series->target))
    count_refusals (series, routines, result);
  return TRUE;
}
