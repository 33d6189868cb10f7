#include "config.h"

#include "analysis/gn-run-order.h"

#include "model/gn-offload.h"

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

  return (first > second) - (first < second);
}

void
gn_sort_runs (GArray *numbers, GnRunSet *runs, GnRunOrder order)
{
  g_array_sort_with_data (numbers, compare_runs, &(Sorting){ runs, order });
}
