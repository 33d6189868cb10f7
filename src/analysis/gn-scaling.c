#include "config.h"

#include "analysis/gn-scaling.h"

#include <math.h>

#include "analysis/gn-counters.h"

void
gn_scaling_compare (GnScalingPoint *point, const GnScalingPoint *baseline, gboolean is_weak)
{
  double ratio = gn_speedup (baseline->time, point->time);

  point->speedup = is_weak ? ratio * point->cores / baseline->cores : ratio;
  point->efficiency = is_weak ? ratio : gn_efficiency (ratio, baseline->cores, point->cores);
}

GnScalingPoint
gn_scaling_get_ideal (const GnScalingPoint *baseline, double cores, gboolean is_weak)
{
  double growth = cores / baseline->cores;

  return (GnScalingPoint){ NULL, cores, baseline->time / (is_weak ? 1 : growth), growth, 1, cores };
}

static int
compare_x (gconstpointer left, gconstpointer right)
{
  const GnScalingPoint *a = left, *b = right;

  return (a->x > b->x) - (a->x < b->x);
}

GArray *
gn_scaling_average (GArray *points, const GnScalingPoint *baseline, gboolean is_weak)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  GArray *means = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));

  for (guint i = 0; i < points->len; i++)
    if (!isnan (g_array_index (points, GnScalingPoint, i).x))
      g_array_append_val (sorted, g_array_index (points, GnScalingPoint, i));
  g_array_sort (sorted, compare_x);

  for (guint first = 0, end; first < sorted->len; first = end)
    {
      GnScalingPoint mean = g_array_index (sorted, GnScalingPoint, first);

      mean.entry = NULL;
      mean.time = 0;
      for (end = first;
           end < sorted->len && g_array_index (sorted, GnScalingPoint, end).x == mean.x; end++)
        mean.time += g_array_index (sorted, GnScalingPoint, end).time;
      mean.time /= end - first;
      if (baseline != NULL)
        gn_scaling_compare (&mean, baseline, is_weak);
      g_array_append_val (means, mean);
    }
  return means;
}

double
gn_scaling_get_serial_fraction (const GnScalingPoint *point, const GnScalingPoint *baseline)
{
  double growth = point->cores / baseline->cores;

  return growth > 1 ? (point->time / baseline->time - 1 / growth) / (1 - 1 / growth) : NAN;
}

const GnScalingPoint *
gn_scaling_find_limit (GArray *means, const GnScalingPoint *baseline)
{
  const GnScalingPoint *limit = NULL;

  for (guint i = 0; i < means->len; i++)
    {
      const GnScalingPoint *point = &g_array_index (means, GnScalingPoint, i);

      if (point->cores > baseline->cores && point->efficiency < GN_SCALING_MIN_EFFICIENCY)
        return point;
      if (i > 0 && !isnan (point->efficiency))
        limit = point;
    }
  return limit;
}
