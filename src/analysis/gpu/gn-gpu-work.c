#include "config.h"

#include "analysis/gpu/gn-gpu-work-private.h"

#include <string.h>

static void
add_value (GnCount *count, double value, const char *missing)
{
  count->value += isfinite (value) ? value : NAN;
  if (count->missing == NULL && !isfinite (value))
    count->missing = missing;
}

void
gn_work_sums_add (GnWorkSums *self, GnCount *total, double factor, const double *values,
                  const char *missing)
{
  glong offset = (char *) total - (char *) self->all;

  for (guint i = 0; i < self->rows->len; i++)
    {
      double value = values != NULL ? factor * values[i] : NAN;

      add_value (total, value, missing);
      add_value (G_STRUCT_MEMBER_P (&self->all[self->places[i]], offset), value, missing);
    }
}

static int
compare_works (gconstpointer a, gconstpointer b, gpointer data)
{
  const GnGpuWork *first = a, *second = b;
  const GnKernel *kernels = data;

  if (first->kernel == GN_NONE || second->kernel == GN_NONE)
    return (second->kernel == GN_NONE) - (first->kernel == GN_NONE);
  if (first->seconds != second->seconds)
    return first->seconds < second->seconds ? 1 : -1;
  return strcmp (kernels[first->kernel].name, kernels[second->kernel].name);
}

GArray *
gn_gpu_work_list (GnRun *run, GArray *rows)
{
  guint n_kernels, n_dispatches;
  const GnKernel *kernels = gn_kernels_get_kernels (gn_run_get_counted (run), &n_kernels);
  const GnDispatch *dispatches =
      gn_kernels_get_dispatches (gn_run_get_counted (run), &n_dispatches);
  g_autoptr (GArray) timed = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint *kernel_places = g_new0 (guint, n_kernels);
  g_autofree guint *places = g_new0 (guint, rows->len);
  GArray *works = g_array_new (FALSE, FALSE, sizeof (GnGpuWork));
  GnWorkSums sums = { gn_run_get_workload (run), timed, .places = places };

  g_array_append_vals (works, &(GnGpuWork){ GN_NONE }, 1);
  for (guint i = 0; i < rows->len; i++)
    {
      const GnDispatch *dispatch = &dispatches[g_array_index (rows, guint32, i)];
      guint *place = &kernel_places[dispatch->kernel];

      if (*place == 0)
        {
          *place = works->len;
          g_array_append_vals (works, &(GnGpuWork){ dispatch->kernel }, 1);
        }
      if (isnan (dispatch->duration_s))
        continue;
      places[timed->len] = *place;
      g_array_append_val (timed, g_array_index (rows, guint32, i));
      g_array_index (works, GnGpuWork, 0).seconds += dispatch->duration_s;
      g_array_index (works, GnGpuWork, *place).seconds += dispatch->duration_s;
    }

  sums.all = &g_array_index (works, GnGpuWork, 0);
  if (gn_workload_get_vendor (sums.workload) == GN_VENDOR_AMD)
    gn_work_sums_add_amd (&sums);
  else
    gn_work_sums_add_nvidia (&sums);
  g_array_sort_with_data (works, compare_works, (gpointer) kernels);
  return works;
}
