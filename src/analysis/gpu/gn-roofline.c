#include "config.h"

#include "analysis/gpu/gn-roofline.h"

#include <glib/gi18n.h>

#include "analysis/formula/gn-formula.h"
#include "analysis/gpu/vendors/gn-nvidia-work.h"

/* Returns: (nullable): a counter of FLOPs that no dispatch has. One that only some lack costs only
 * their kernels. */
static const char *
find_missing_counter (GnWorkload *workload, const GnGpuWork *work)
{
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      {
        const char *missing = work->flops[pipe][i].missing;

        if (missing != NULL && !gn_workload_has_counter (workload, missing))
          return missing;
      }
  return NULL;
}

/* ncu records each precision on request, so there any one of them is something to show. */
static gboolean
has_any_precision (const GnBottlenecks *bottlenecks)
{
  for (guint i = 0; i < bottlenecks->kernels->len; i++)
    for (guint j = GN_PRECISION_FP64; j <= GN_PRECISION_FP16; j++)
      {
        const GnGpuWork *work = &g_array_index (bottlenecks->kernels, GnBottleneck, i).work;

        if (work->seconds > 0 && !isnan (work->flops[GN_PIPE_VECTOR][j].value))
          return TRUE;
      }
  return bottlenecks->kernels->len == 0;
}

static gboolean
check_counters (GnWorkload *workload, const GnBottlenecks *bottlenecks, GError **error)
{
  const char *name = gn_workload_get_architecture (workload), *missing;
  const GnGpuArchitecture *gpu = gn_gpu_architecture_find (name);

  if (bottlenecks->vendor == GN_VENDOR_NVIDIA)
    {
      if (has_any_precision (bottlenecks))
        return TRUE;
      g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                   _ ("A roofline needs the counts of floating-point operations: run ncu with %s"),
                   GN_NCU_FOR_FLOPS);
      return FALSE;
    }

  missing = find_missing_counter (workload, &bottlenecks->all.work);
  if (missing != NULL && gpu != NULL && !gpu->counts_matrix_work)
    g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                 _ ("A roofline needs the counts of floating-point operations, which %s does not "
                    "keep"),
                 gpu->prefix);
  else if (missing != NULL)
    g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                 _ ("A roofline needs the counter %s: profile again with all blocks"), missing);
  return missing == NULL;
}

static double
divide (double flops, double amount)
{
  return amount > 0 ? flops / amount : NAN;
}

gboolean
gn_roofline_place (const GnBottleneck *kernel, GnVendor vendor, GnRooflinePoint *point)
{
  const GnGpuWork *work = &kernel->work;
  double flops = 0, most = 0;

  *point = (GnRooflinePoint){ kernel };
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      {
        double count = work->flops[pipe][i].value;

        flops += vendor == GN_VENDOR_NVIDIA && isnan (count) ? 0 : count;
        if (count > most)
          {
            most = count;
            point->pipe = pipe;
            point->precision = i;
          }
      }
  point->gflop_per_s = divide (flops, work->seconds) / 1e9;
  for (guint level = 0; level < GN_N_LEVELS; level++)
    point->intensities[level] = divide (flops, work->bytes[level].value);
  /* A few stray operations would misplace a kernel whose real work is of another kind. */
  if (vendor == GN_VENDOR_NVIDIA && point->pipe != GN_PIPE_MATRIX &&
      kernel->order[0] == GN_RESOURCE_MATRIX && gn_bottleneck_has_limit (kernel))
    return FALSE;
  return flops > 0;
}

GArray *
gn_roofline_points_new (GnWorkload *workload, const GnBottlenecks *bottlenecks, GError **error)
{
  GnRooflinePoint point;
  GArray *points;

  if (!check_counters (workload, bottlenecks, error))
    return NULL;

  points = g_array_new (FALSE, FALSE, sizeof (GnRooflinePoint));
  for (guint i = 0; i < bottlenecks->kernels->len; i++)
    if (gn_roofline_place (&g_array_index (bottlenecks->kernels, GnBottleneck, i),
                           bottlenecks->vendor, &point))
      g_array_append_val (points, point);
  return points;
}
