#include "config.h"

#include "analysis/gpu/gn-kernel-matrix.h"

#include "analysis/compare/gn-repeats.h"
#include "model/gn-statistics.h"
#include "model/gn-text.h"
#include "model/tree/gn-call-tree.h"

static void
clear_times (gpointer data)
{
  g_free (((GnKernelTimes *) data)->name);
  g_free (((GnKernelTimes *) data)->seconds);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const GnKernelTimes *) b)->longest, ((const GnKernelTimes *) a)->longest);
}

/* @places: (element-type utf8 guint): one more than the row of each name */
static GnKernelTimes *
ensure_row (GArray *rows, GHashTable *places, const char *name, guint n_runs)
{
  g_autofree char *stem = gn_text_dup_kernel_stem (name);
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, stem));

  if (place == 0)
    {
      GnKernelTimes row = { g_steal_pointer (&stem), g_new (double, n_runs), NAN };

      for (guint run = 0; run < n_runs; run++)
        row.seconds[run] = NAN;
      g_array_append_val (rows, row);
      place = rows->len;
      g_hash_table_insert (places, row.name, GUINT_TO_POINTER (place));
    }
  return &g_array_index (rows, GnKernelTimes, place - 1);
}

GArray *
gn_kernel_matrix_new (GPtrArray *runs)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (GnKernelTimes));

  g_array_set_clear_func (rows, clear_times);
  for (guint run = 0; run < runs->len; run++)
    {
      guint n_kernels;
      const GnKernel *kernels = gn_kernels_get_kernels (runs->pdata[run], &n_kernels);

      for (guint i = 0; i < n_kernels; i++)
        if (!isnan (kernels[i].total_s))
          {
            GnKernelTimes *row = ensure_row (rows, places, kernels[i].name, runs->len);

            row->seconds[run] = gn_add_known (row->seconds[run], kernels[i].total_s);
            row->longest = fmax (row->longest, row->seconds[run]);
          }
    }
  g_array_sort (rows, compare_times);
  return rows;
}

GHashTable *
gn_kernel_deviations_new (GnRun *run)
{
  GHashTable *deviations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (run);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_autoptr (GArray) rows = NULL;

  if (!gn_run_is_group (run) || gn_run_get_kernels (run) == NULL)
    return deviations;

  for (guint i = 0; i < repeats->len; i++)
    g_ptr_array_add (parts, gn_run_get_kernels (repeats->pdata[i]));
  rows = gn_kernel_matrix_new (parts);
  for (guint i = 0; i < rows->len; i++)
    {
      GnKernelTimes *row = &g_array_index (rows, GnKernelTimes, i);
      double *deviation = g_new (double, 1);

      for (guint repeat = 0; repeat < parts->len; repeat++)
        row->seconds[repeat] = gn_add_known (row->seconds[repeat], 0);
      *deviation = gn_deviation (row->seconds, parts->len);
      g_hash_table_insert (deviations, g_steal_pointer (&row->name), deviation);
    }
  return deviations;
}

double
gn_kernel_deviations_get (GHashTable *deviations, const char *name)
{
  g_autofree char *stem = gn_text_dup_kernel_stem (name);
  const double *deviation = g_hash_table_lookup (deviations, stem);

  return deviation != NULL ? *deviation : NAN;
}
