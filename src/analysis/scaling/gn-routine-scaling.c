#include "config.h"

#include "analysis/scaling/gn-routine-scaling.h"

#include <string.h>

/* The routines that are modelled, longest first; the others are only listed. */
#define MAX_MODELLED 500

static void
routine_clear (gpointer data)
{
  g_array_unref (((GnRoutineScaling *) data)->line);
}

static double
time_at (GArray *line, double x)
{
  for (guint i = 0; i < line->len; i++)
    if (gn_scaling_point_at (line, i)->x == x)
      return gn_scaling_point_at (line, i)->time;
  return 0;
}

static GnRoutineScaling
measure (const GnScalingStudy *study, guint index, const char *name)
{
  const GnScalingSeries *series = gn_scaling_study_get_series (study, index);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  double first_x = gn_scaling_point_at (series->line, 0)->x;
  double last_x = gn_scaling_point_at (series->line, series->line->len - 1)->x;
  GnRoutineScaling self = { name, series,
                            .forecast = { .model_status = GN_FIT_TOO_FEW, .predicted = NAN } };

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
  self.excess =
      self.last - self.first * (gn_scaling_study_is_strong (study) ? first_x / last_x : 1);
  return self;
}

static int
compare_keys (gconstpointer left, gconstpointer right)
{
  const GnRoutineScaling *a = left, *b = right;

  return a->key != b->key ? GN_COMPARE (b->key, a->key) : strcmp (a->name, b->name);
}

static void
add_routine (GArray *routines, const GnScalingStudy *study, const char *name)
{
  for (guint i = 0; i < study->series->len; i++)
    if (gn_scaling_study_get_series (study, i)->line->len > 1)
      {
        GnRoutineScaling routine = measure (study, i, name);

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
  GArray *routines = g_array_new (FALSE, FALSE, sizeof (GnRoutineScaling));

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

GArray *
gn_routine_scaling_rank (const GnScalingStudy *study, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) routines = list_routines (study);

  for (guint i = 0; i < routines->len; i++)
    {
      GnRoutineScaling *routine = &g_array_index (routines, GnRoutineScaling, i);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (i < MAX_MODELLED)
        routine->forecast = gn_forecast_make (study, routine->line);
      if (isnan (study->target))
        routine->key = routine->excess;
      else if (!isnan (routine->forecast.predicted))
        routine->key = routine->forecast.predicted;
    }
  g_array_sort (routines, compare_keys);
  return g_steal_pointer (&routines);
}
