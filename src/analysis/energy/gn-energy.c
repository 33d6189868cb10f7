#include "config.h"

#include "analysis/energy/gn-energy.h"

#include <math.h>

/* A point exactly at a limit must not be lost to rounding: 100 (1.05 / 1 - 1) exceeds 5. */
#define ROUNDING_PERCENT 1e-9

static const GnSweepPoint *
point_at (const GnBenchmark *benchmark, guint index)
{
  return &g_array_index (benchmark->points, GnSweepPoint, index);
}

static double
ratio (double value, double reference)
{
  return reference != 0 ? value / reference : NAN;
}

double
gn_sweep_point_get (const GnSweepPoint *point, GnSweepQuantity quantity)
{
  switch (quantity)
    {
    case GN_SWEEP_TIME:
      return point->time_s;
    case GN_SWEEP_POWER:
      return point->power_w;
    case GN_SWEEP_EDP:
      return point->energy_j * point->time_s;
    case GN_SWEEP_ED2P:
      return point->energy_j * point->time_s * point->time_s;
    case GN_SWEEP_ENERGY:
    default:
      return point->energy_j;
    }
}

double
gn_sweep_point_get_slowdown (const GnSweepPoint *point, const GnSweepPoint *reference)
{
  return 100 * (ratio (point->time_s, reference->time_s) - 1);
}

double
gn_sweep_point_get_saving (const GnSweepPoint *point, const GnSweepPoint *reference)
{
  return 100 * (1 - ratio (point->energy_j, reference->energy_j));
}

GnViolation
gn_benchmark_find_violation (const GnBenchmark *benchmark, double tolerance)
{
  for (guint i = 1; i < benchmark->points->len; i++)
    {
      const GnSweepPoint *from = point_at (benchmark, i - 1);
      const GnSweepPoint *to = point_at (benchmark, i);

      if (from->clocks.mem_mhz != to->clocks.mem_mhz)
        continue;
      if (to->time_s > from->time_s * (1 + tolerance / 100))
        return (GnViolation){ from, to, GN_SWEEP_TIME };
      if (to->power_w < from->power_w * (1 - tolerance / 100))
        return (GnViolation){ from, to, GN_SWEEP_POWER };
    }
  return (GnViolation){ NULL };
}

double
gn_goal_get_cost (const GnGoal *goal, const GnSweepPoint *point, const GnSweepPoint *reference)
{
  return ratio (gn_sweep_point_get (point, goal->quantity),
                gn_sweep_point_get (reference, goal->quantity));
}

static gboolean
is_allowed (const GnSweepPoint *point, const GnSweepPoint *reference, const GnGoal *goal)
{
  return gn_sweep_point_get_slowdown (point, reference) <= goal->max_slowdown + ROUNDING_PERCENT;
}

const GnSweepPoint *
gn_benchmark_find_optimum (const GnBenchmark *benchmark, const GnSweepPoint *reference,
                           const GnGoal *goal)
{
  const GnSweepPoint *best = NULL;

  for (guint i = 0; i < benchmark->points->len; i++)
    {
      const GnSweepPoint *point = point_at (benchmark, i);

      if (is_allowed (point, reference, goal) &&
          (best == NULL ||
           gn_sweep_point_get (point, goal->quantity) < gn_sweep_point_get (best, goal->quantity)))
        best = point;
    }
  return best;
}

static int
compare_time_then_energy (gconstpointer a_data, gconstpointer b_data)
{
  const GnSweepPoint *a = *(const GnSweepPoint *const *) a_data;
  const GnSweepPoint *b = *(const GnSweepPoint *const *) b_data;

  if (a->time_s != b->time_s)
    return a->time_s < b->time_s ? -1 : 1;
  return GN_COMPARE (a->energy_j, b->energy_j);
}

GPtrArray *
gn_benchmark_find_pareto_front (const GnBenchmark *benchmark)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  GPtrArray *front = g_ptr_array_new ();
  const GnSweepPoint *last = NULL;

  for (guint i = 0; i < benchmark->points->len; i++)
    g_ptr_array_add (sorted, (gpointer) point_at (benchmark, i));
  g_ptr_array_sort (sorted, compare_time_then_energy);

  for (guint i = 0; i < sorted->len; i++)
    {
      const GnSweepPoint *point = g_ptr_array_index (sorted, i);

      if (last == NULL || point->energy_j < last->energy_j ||
          (point->energy_j == last->energy_j && point->time_s == last->time_s))
        {
          g_ptr_array_add (front, (gpointer) point);
          last = point;
        }
    }
  return front;
}

GnCommonSetting
gn_rate_common_setting (const GnBenchmark *const *benchmarks, const GnSweepPoint *const *references,
                        guint n_benchmarks, GnClocks clocks)
{
  GnCommonSetting setting = { clocks, 0, -INFINITY };

  for (guint i = 0; i < n_benchmarks; i++)
    {
      const GnSweepPoint *point = gn_benchmark_find_point (benchmarks[i], clocks);

      setting.mean_saving += gn_sweep_point_get_saving (point, references[i]) / n_benchmarks;
      setting.worst_slowdown =
          MAX (setting.worst_slowdown, gn_sweep_point_get_slowdown (point, references[i]));
    }
  return setting;
}

gboolean
gn_find_common_setting (const GnBenchmark *const *benchmarks, const GnSweepPoint *const *references,
                        guint n_benchmarks, const GnGoal *goal, GnCommonSetting *best)
{
  double least_cost = INFINITY;

  for (guint i = 0; n_benchmarks > 0 && i < benchmarks[0]->points->len; i++)
    {
      GnClocks clocks = point_at (benchmarks[0], i)->clocks;
      double cost = 0;

      for (guint j = 0; j < n_benchmarks && cost < INFINITY; j++)
        {
          const GnSweepPoint *point = gn_benchmark_find_point (benchmarks[j], clocks);

          cost += point != NULL && is_allowed (point, references[j], goal)
                      ? gn_goal_get_cost (goal, point, references[j])
                      : INFINITY;
        }
      if (cost < least_cost)
        {
          least_cost = cost;
          *best = gn_rate_common_setting (benchmarks, references, n_benchmarks, clocks);
        }
    }
  return least_cost < INFINITY;
}

double
gn_sweep_point_get_relative_deviation (const GnSweepPoint *self, GnSweepQuantity quantity)
{
  GnSpread time, power;

  if (self->raw == NULL)
    return NAN;
  time = gn_raw_point_get_time_spread (self->raw);
  power = gn_raw_point_get_power_spread (self->raw);
  if (quantity == GN_SWEEP_TIME)
    return time.stddev / time.mean;
  if (quantity == GN_SWEEP_POWER)
    return power.stddev / power.mean;
  return hypot ((1 + quantity - GN_SWEEP_ENERGY) * time.stddev / time.mean,
                power.stddev / power.mean);
}
