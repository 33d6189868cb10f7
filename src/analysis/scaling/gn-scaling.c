#include "config.h"

#include "analysis/scaling/gn-scaling.h"

#include <math.h>

#include "analysis/breakdown/gn-stages.h"
#include "analysis/tree/gn-elapsed.h"
#include "analysis/tree/gn-reduce.h"
#include "model/gn-format.h"

#define STRONG_SPEEDUP 1.25

void
gn_scaling_add_point (GArray *points, const GnRunEntry *entry, double time)
{
  double cores = gn_run_get_cores (entry->run) > 0 ? (double) gn_run_get_cores (entry->run) : NAN;

  g_array_append_vals (points, &(GnScalingPoint){ entry, cores, time, NAN, NAN, cores }, 1);
}

gboolean
gn_scaling_varies_cores (GArray *points)
{
  double fewest = INFINITY, most = 0;

  for (guint i = 0; i < points->len; i++)
    {
      fewest = fmin (fewest, gn_scaling_point_at (points, i)->cores);
      most = fmax (most, gn_scaling_point_at (points, i)->cores);
    }
  return most > fewest;
}

/* @stage: (nullable): NULL for the whole run */
static double
time_run (GnRun *run, const char *stage, GCancellable *cancellable)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  GnSelection longest = { 0, GN_NONE, GN_NONE, GN_REDUCE_MAX, .takes_longest = TRUE };

  if (stage != NULL)
    return gn_stage_get_seconds (gn_run_find_stage (run, stage), NULL);
  if (!gn_run_is_complete (run))
    return NAN;
  if (gn_run_find_stage (run, GN_WHOLE_RUN) != NULL)
    return gn_stage_get_seconds (gn_run_find_stage (run, GN_WHOLE_RUN), NULL);

  for (; tree != NULL && longest.metric < gn_call_tree_get_n_metrics (tree); longest.metric++)
    {
      const GnMetric *metric = gn_call_tree_get_metric (tree, longest.metric);

      if (!metric->is_gauge && gn_metric_may_be_time (metric))
        return gn_reduce_total (tree, &longest, cancellable) *
               (gn_metric_is_time (metric) ? gn_unit_seconds (metric->unit) : 1);
    }
  return NAN;
}

/* Sets, by series, @is_judged where it has times on several numbers of cores, and @is_faster where
 * one of those is much shorter than the first. */
static void
find_gains (GArray *points, const char *stage, gboolean *is_judged, gboolean *is_faster,
            GCancellable *cancellable)
{
  const GnScalingPoint *all = (gconstpointer) points->data;
  g_autofree double *times = g_new (double, points->len);
  g_autofree guint *firsts = g_new0 (guint, points->len); /* by series: 1 + its fewest cores */

  for (guint i = 0; i < points->len; i++)
    {
      guint *first = &firsts[all[i].series];

      times[i] = time_run (all[i].entry->run, stage, cancellable);
      if (times[i] > 0 && all[i].cores > 0 && (*first == 0 || all[i].cores < all[*first - 1].cores))
        *first = i + 1;
    }
  for (guint i = 0; i < points->len; i++)
    {
      guint series = all[i].series, first = firsts[series];

      if (first == 0 || !(all[i].cores > all[first - 1].cores && times[i] > 0))
        continue;
      is_judged[series] = TRUE;
      is_faster[series] |= times[first - 1] / times[i] >= STRONG_SPEEDUP;
    }
}

GnScalingKind
gn_scaling_infer_kind (GArray *points, const char *stage, GCancellable *cancellable)
{
  g_autofree gboolean *is_judged = g_new0 (gboolean, points->len);
  g_autofree gboolean *is_faster = g_new0 (gboolean, points->len);
  GnScalingKind kind = GN_SCALING_UNKNOWN;

  find_gains (points, NULL, is_judged, is_faster, cancellable);
  if (stage != NULL)
    find_gains (points, stage, is_judged, is_faster, cancellable);
  for (guint series = 0; series < points->len; series++)
    if (is_faster[series])
      kind = GN_SCALING_STRONG;
    else if (is_judged[series])
      return GN_SCALING_UNKNOWN;
  return kind;
}

void
gn_scaling_compare (GnScalingPoint *point, const GnScalingPoint *baseline, GnScalingKind kind)
{
  gboolean is_known = kind != GN_SCALING_UNKNOWN && baseline->time > 0 && point->time > 0;
  double ratio = is_known ? baseline->time / point->time : NAN;

  point->speedup = kind == GN_SCALING_WEAK ? ratio * point->cores / baseline->cores : ratio;
  point->efficiency = kind == GN_SCALING_WEAK ? ratio : ratio * baseline->cores / point->cores;
}

GnScalingPoint
gn_scaling_get_ideal (const GnScalingPoint *baseline, double cores, GnScalingKind kind)
{
  double growth = cores / baseline->cores;

  return (GnScalingPoint){ NULL,   cores, baseline->time / (kind == GN_SCALING_WEAK ? 1 : growth),
                           growth, 1,     cores };
}

static int
compare_x (gconstpointer left, gconstpointer right)
{
  const GnScalingPoint *a = left, *b = right;

  return GN_COMPARE (a->x, b->x);
}

GArray *
gn_scaling_average (GArray *points, const GnScalingPoint *baseline, GnScalingKind kind)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  GArray *means = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));

  for (guint i = 0; i < points->len; i++)
    if (!isnan (gn_scaling_point_at (points, i)->x))
      g_array_append_val (sorted, g_array_index (points, GnScalingPoint, i));
  g_array_sort (sorted, compare_x);

  for (guint first = 0, end; first < sorted->len; first = end)
    {
      GnScalingPoint mean = g_array_index (sorted, GnScalingPoint, first);

      mean.entry = NULL;
      mean.time = 0;
      for (end = first; end < sorted->len && gn_scaling_point_at (sorted, end)->x == mean.x; end++)
        mean.time += gn_scaling_point_at (sorted, end)->time;
      mean.time /= end - first;
      if (baseline != NULL)
        gn_scaling_compare (&mean, baseline, kind);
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
      const GnScalingPoint *point = gn_scaling_point_at (means, i);

      if (point->cores > baseline->cores && point->efficiency < GN_SCALING_MIN_EFFICIENCY)
        return point;
      if (i > 0 && !isnan (point->efficiency))
        limit = point;
    }
  return limit;
}
