#include "config.h"

#include "analysis/gpu/gn-dispatch-filter.h"

#include <math.h>
#include <string.h>

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  const GnKernel *x = (const GnKernel *) data + *(const guint32 *) a;
  const GnKernel *y = (const GnKernel *) data + *(const guint32 *) b;
  double first = isnan (x->total_s) ? -1 : x->total_s,
         second = isnan (y->total_s) ? -1 : y->total_s;

  return first != second ? (first < second) - (first > second) : strcmp (x->name, y->name);
}

GArray *
gn_kernels_rank (GnKernels *kernels)
{
  guint n;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n);
  GArray *ranking = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n);

  for (guint32 i = 0; i < n; i++)
    g_array_append_val (ranking, i);
  g_array_sort_with_data (ranking, compare_totals, (gpointer) all);
  return ranking;
}

GHashTable *
gn_kernels_map_ranks (GnKernels *kernels)
{
  g_autoptr (GArray) ranking = gn_kernels_rank (kernels);
  GHashTable *ranks = g_hash_table_new (g_str_hash, g_str_equal);
  guint n;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n);

  for (guint i = 0; i < n; i++)
    g_hash_table_insert (ranks, all[g_array_index (ranking, guint32, i)].name,
                         GUINT_TO_POINTER (i + 1));
  return ranks;
}

guint32
gn_kernel_ranks_find (GHashTable *ranks, const char *name)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (ranks, name));

  return place > 0 ? place - 1 : GN_NONE;
}

static gboolean
passes (GArray *ranges, guint64 number)
{
  return ranges == NULL || ranges->len == 0 || gn_ranges_contain (ranges, number);
}

GArray *
gn_dispatch_filter_apply (const GnDispatchFilter *self, GnKernels *kernels)
{
  g_autoptr (GArray) ranking = gn_kernels_rank (kernels);
  g_autofree gboolean *is_wanted = g_new0 (gboolean, ranking->len);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n;
  const GnDispatch *all = gn_kernels_get_dispatches (kernels, &n);

  for (guint rank = 0; rank < ranking->len; rank++)
    is_wanted[g_array_index (ranking, guint32, rank)] = passes (self->kernels, rank);
  for (guint32 i = 0; i < n; i++)
    if (is_wanted[all[i].kernel] && passes (self->dispatches, all[i].id) &&
        passes (self->gpus, all[i].gpu))
      g_array_append_val (rows, i);
  return rows;
}

GnKernels *
gn_kernels_new_for_rows (GnKernels *kernels, GArray *rows)
{
  GnKernels *narrow = gn_kernels_new ();
  guint n_kernels, n_dispatches;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n_kernels);
  const GnDispatch *dispatches = gn_kernels_get_dispatches (kernels, &n_dispatches);

  for (guint i = 0; i < n_kernels; i++)
    gn_kernels_ensure (narrow, all[i].name);
  for (guint i = 0; i < rows->len; i++)
    gn_kernels_add_dispatch (narrow, &dispatches[g_array_index (rows, guint32, i)]);
  gn_kernels_finish (narrow);
  return narrow;
}
