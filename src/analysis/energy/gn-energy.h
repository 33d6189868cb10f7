/* Which clocks of a frequency sweep are best, and whether its measurements can be trusted. */

#pragma once

#include "model/energy/gn-sweep.h"

typedef enum
{
  GN_SWEEP_TIME,
  GN_SWEEP_POWER,
  GN_SWEEP_ENERGY,
  GN_SWEEP_EDP,  /* energy times time */
  GN_SWEEP_ED2P, /* energy times time squared */
} GnSweepQuantity;

double gn_sweep_point_get (const GnSweepPoint *point, GnSweepQuantity quantity);
/* The standard deviation of that among its repeats, as a share of it. Time and power are repeated
 * independently, so for their products the shares add in quadrature. Returns: NaN without repeats
 */
double gn_sweep_point_get_relative_deviation (const GnSweepPoint *self, GnSweepQuantity quantity);

/* In percent of @reference. The saving is of energy. */
double gn_sweep_point_get_slowdown (const GnSweepPoint *point, const GnSweepPoint *reference);
double gn_sweep_point_get_saving (const GnSweepPoint *point, const GnSweepPoint *reference);

/* A step to the next higher core clock at which time rises or power falls. */
typedef struct
{
  const GnSweepPoint *from, *to; /* NULL if there is none */
  GnSweepQuantity quantity;
} GnViolation;

/* Returns: the first step that is wrong by more than @tolerance percent */
GnViolation gn_benchmark_find_violation (const GnBenchmark *benchmark, double tolerance);

typedef struct
{
  GnSweepQuantity quantity; /* to be least */
  double max_slowdown;      /* in percent; infinite for no limit */
} GnGoal;

/* Returns: the goal's quantity at @point, over that at @reference */
double gn_goal_get_cost (const GnGoal *goal, const GnSweepPoint *point,
                         const GnSweepPoint *reference);

/* Of equal points, the one at the lowest clocks. Returns: NULL only for a negative limit */
const GnSweepPoint *gn_benchmark_find_optimum (const GnBenchmark *benchmark,
                                               const GnSweepPoint *reference, const GnGoal *goal);

/* Returns: (transfer container) (element-type GnSweepPoint): the points that no other beats in
 * time or energy without losing in the other, fastest first */
GPtrArray *gn_benchmark_find_pareto_front (const GnBenchmark *benchmark);

typedef struct
{
  GnClocks clocks;
  double mean_saving, worst_slowdown; /* in percent */
} GnCommonSetting;

/* How @benchmarks do at @clocks, which all of them must have, against their @references. */
GnCommonSetting gn_rate_common_setting (const GnBenchmark *const *benchmarks,
                                        const GnSweepPoint *const *references, guint n_benchmarks,
                                        GnClocks clocks);

/* The one setting that all @benchmarks have, that keeps each within the goal's limit, and whose
 * mean of the goal relative to each benchmark's reference is least. So every benchmark weighs the
 * same, however long it runs. Returns: FALSE if there is none */
gboolean gn_find_common_setting (const GnBenchmark *const *benchmarks,
                                 const GnSweepPoint *const *references, guint n_benchmarks,
                                 const GnGoal *goal, GnCommonSetting *best);
