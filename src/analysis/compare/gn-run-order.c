#include "config.h"

#include "analysis/compare/gn-run-order.h"

#include "model/breakdown/gn-offload.h"

typedef struct
{
  GnRunSet *runs;
  GnRunOrder order;
} Sorting;

static guint64
get_key (const Sorting *sorting, guint number)
{
  GnRun *run = gn_run_set_get_open (sorting->runs, number)->run;
  guint64 size;

  if (sorting->order == GN_RUN_ORDER_OPENED)
    return number;
  size = sorting->order == GN_RUN_ORDER_CORES ? gn_run_get_cores (run) : gn_run_get_payload (run);
  return size > 0 ? size : G_MAXUINT64;
}

static int
compare_runs (gconstpointer a, gconstpointer b, gpointer sorting)
{
  guint64 first = get_key (sorting, *(const guint *) a);
  guint64 second = get_key (sorting, *(const guint *) b);

  return GN_COMPARE (first, second);
}

void
gn_sort_runs (GArray *numbers, GnRunSet *runs, GnRunOrder order)
{
  g_array_sort_with_data (numbers, compare_runs, &(Sorting){ runs, order });
}

int
gn_run_compare_dates (GnRun *a, GnRun *b)
{
  return gn_run_get_date (a) != NULL && gn_run_get_date (b) != NULL
             ? g_date_time_compare (gn_run_get_date (a), gn_run_get_date (b))
             : 0;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return gn_run_compare_dates ((*(const GnRunEntry *const *) a)->run,
                               (*(const GnRunEntry *const *) b)->run);
}

GnBaseReason
gn_order_for_comparison (GPtrArray *entries, GnRunSet *runs)
{
  gboolean is_by_date = !gn_run_set_is_ordered (runs) && entries->len > 1;

  for (guint i = 0; i < entries->len; i++)
    is_by_date &= gn_run_get_date (((const GnRunEntry *) entries->pdata[i])->run) != NULL;
  if (is_by_date)
    g_ptr_array_sort (entries, compare_entries);

  for (guint i = 0; i < entries->len; i++)
    if (((const GnRunEntry *) entries->pdata[i])->number == gn_run_set_get_baseline (runs))
      {
        g_ptr_array_insert (entries, 0, g_ptr_array_remove_index (entries, i));
        return GN_BASE_STATED;
      }
  if (gn_run_set_is_ordered (runs))
    return GN_BASE_STATED;
  return is_by_date && compare_entries (&entries->pdata[0], &entries->pdata[entries->len - 1]) < 0
             ? GN_BASE_EARLIEST
             : GN_BASE_UNKNOWN;
}
