#include "config.h"

#include "analysis/gpu/gn-kernel-counters.h"

#include <math.h>

#include "analysis/gpu/gn-dispatch-filter.h"

double
gn_kernels_weigh_counter (GnKernels *kernels, guint32 counter)
{
  double sum = 0, seconds = 0, last = NAN;
  guint n_kernels, n_reporting = 0;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n_kernels);

  for (guint32 i = 0; i < n_kernels; i++)
    {
      double value = gn_kernels_get_value (kernels, counter, i);

      if (isnan (value))
        continue;
      last = value;
      n_reporting++;
      if (all[i].total_s > 0)
        {
          sum += all[i].total_s * value;
          seconds += all[i].total_s;
        }
    }
  if (n_reporting == 1)
    return last;
  return seconds > 0 ? sum / seconds : NAN;
}

typedef struct
{
  GnWorkload *workload;
  GArray *rows;
  const GnDispatch *dispatches;
  GnKernels *means;
  double *values;        /* for each row */
  double *sums, *counts; /* for each kernel */
  guint n_kernels;
} Averager;

static void
add_counter (Averager *self, const char *name, const char *unit)
{
  guint32 counter = gn_kernels_ensure_counter (self->means, name, unit, "");

  gn_workload_read (self->workload, name, self->rows, self->values);
  for (guint i = 0; i < self->rows->len; i++)
    if (!isnan (self->values[i]))
      {
        guint32 kernel = self->dispatches[g_array_index (self->rows, guint32, i)].kernel;

        self->sums[kernel] += self->values[i];
        self->counts[kernel]++;
      }
  for (guint32 i = 0; i < self->n_kernels; i++)
    {
      if (self->counts[i] > 0)
        gn_kernels_add_value (self->means, counter, i, self->sums[i] / self->counts[i], 1);
      self->sums[i] = self->counts[i] = 0;
    }
}

/* The profiler's own bookkeeping. */
static gboolean
is_label (const char *column)
{
  return g_str_has_suffix (column, "_Timestamp") || g_str_has_suffix (column, "_ID");
}

GnKernels *
gn_kernels_new_with_counters (GnRun *run, GArray *rows)
{
  GnKernels *counted = gn_run_get_counted (run);
  g_autoptr (GnKernels) narrow = gn_kernels_new_for_rows (counted, rows);
  guint n_kernels, n_dispatches, n_counters;
  const GnKernel *kernels = gn_kernels_get_kernels (narrow, &n_kernels);
  const GnKernelCounter *counters = gn_kernels_get_counters (gn_run_get_kernels (run), &n_counters);
  g_autofree double *values = g_new (double, rows->len);
  g_autofree double *sums = g_new0 (double, 2 * (gsize) n_kernels + 1);
  Averager self = {
    gn_run_get_workload (run), rows,     gn_kernels_get_dispatches (counted, &n_dispatches),
    gn_kernels_new (),         values,   sums,
    sums + n_kernels,          n_kernels
  };
  GPtrArray *columns = gn_counter_pass_get_columns (gn_workload_get_pass (self.workload, NULL));

  for (guint32 i = 0; i < n_kernels; i++)
    gn_kernels_add_total (self.means, gn_kernels_ensure (self.means, kernels[i].name),
                          kernels[i].calls, kernels[i].total_s, NAN);
  /* Where the kernels have the counters too, they know the units. */
  for (guint i = 0; i < n_counters; i++)
    add_counter (&self, counters[i].name, counters[i].unit);
  for (guint i = 0; i < columns->len && n_counters == 0; i++)
    if (!is_label (columns->pdata[i]))
      add_counter (&self, columns->pdata[i], "");
  gn_kernels_finish (self.means);
  return self.means;
}
