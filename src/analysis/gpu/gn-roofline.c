#include "config.h"

#include "analysis/gpu/gn-roofline.h"

#include <glib/gi18n.h>

#include "analysis/formula/gn-formula.h"

static gboolean
has_counter (GnWorkload *workload, const char *name)
{
  return gn_counter_pass_read (gn_workload_get_pass (workload, NULL), name, NULL, 0, NULL);
}

gboolean
gn_roofline_has_counters (GnWorkload *workload)
{
  return has_counter (workload, "SQ_INSTS_VALU_FMA_F32");
}

/* A counter that only some dispatches lack costs only their kernels. */
static gboolean
check_counters (GnWorkload *workload, const GnGpuWork *work, GError **error)
{
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      {
        const char *missing = work->flops[pipe][i].missing;

        if (missing == NULL || has_counter (workload, missing))
          continue;
        g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                     _ ("The counter %s is not in %s.csv"), missing,
                     gn_counter_pass_get_name (gn_workload_get_pass (workload, NULL)));
        return FALSE;
      }
  return TRUE;
}

static double
divide (double flops, double amount)
{
  return amount > 0 ? flops / amount : NAN;
}

/* Returns: whether @kernel has FLOPs */
static gboolean
place (const GnBottleneck *kernel, GnRooflinePoint *point)
{
  const GnGpuWork *work = &kernel->work;
  double flops = 0;

  *point = (GnRooflinePoint){ kernel };
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      {
        flops += work->flops[pipe][i].value;
        if (work->flops[pipe][i].value > work->flops[point->pipe][point->precision].value)
          {
            point->pipe = pipe;
            point->precision = i;
          }
      }
  point->gflop_per_s = divide (flops, work->seconds) / 1e9;
  for (guint level = 0; level < GN_N_LEVELS; level++)
    point->intensities[level] = divide (flops, work->bytes[level].value);
  return flops > 0;
}

GArray *
gn_roofline_points_new (GnWorkload *workload, const GnBottlenecks *bottlenecks, GError **error)
{
  GnRooflinePoint point;
  GArray *points;

  if (!check_counters (workload, &bottlenecks->all.work, error))
    return NULL;

  points = g_array_new (FALSE, FALSE, sizeof (GnRooflinePoint));
  for (guint i = 0; i < bottlenecks->kernels->len; i++)
    if (place (&g_array_index (bottlenecks->kernels, GnBottleneck, i), &point))
      g_array_append_val (points, point);
  return points;
}
