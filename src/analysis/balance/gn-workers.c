#include "config.h"

#include "analysis/balance/gn-workers.h"

GnWorkers
gn_workers_list (GnCallTree *tree, const GnMetric *metric, GnOver over)
{
  GArray *workers = g_array_new (FALSE, FALSE, sizeof (GnWorker));
  guint32 n_locations, n_workers, end = 0;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);

  for (guint32 i = 0; i < metric->n_ranks; i++)
    {
      GnWorker whole = { metric->ranks[i], GN_NONE, end, end, 1 };

      while (end < n_locations && locations[end].rank <= whole.rank)
        if (locations[end++].rank < whole.rank)
          whole.first_location = end;
      whole.end_location = end;
      if (over == GN_OVER_RANKS)
        g_array_append_val (workers, whole);

      for (guint32 j = whole.first_location; over == GN_OVER_THREADS && j < end; j++)
        {
          GnWorker thread = { whole.rank,
                              locations[j].n_threads > 0 ? locations[j].threads[0] : GN_NONE, j,
                              j + 1, MAX (locations[j].n_threads, 1) };
          gsize n_samples;

          gn_metric_get_samples_at (metric, j, &n_samples);
          if (n_samples > 0 && locations[j].kind == GN_LOCATION_THREAD)
            g_array_append_val (workers, thread);
        }
    }
  n_workers = workers->len;
  return (GnWorkers){ over, metric->n_ranks, (gpointer) g_array_free (workers, FALSE), n_workers };
}

GnWorkers
gn_workers_list_ranks (guint32 n_ranks)
{
  GnWorkers self = { GN_OVER_RANKS, n_ranks, g_new (GnWorker, n_ranks), n_ranks };

  for (guint32 rank = 0; rank < n_ranks; rank++)
    self.items[rank] = (GnWorker){ rank, GN_NONE, .n_merged = 1 };
  return self;
}

void
gn_workers_clear (GnWorkers *self)
{
  g_clear_pointer (&self->items, g_free);
}

guint32
gn_workers_count_threads (GnCallTree *tree, const GnMetric *metric)
{
  g_auto (GnWorkers) workers = gn_workers_list (tree, metric, GN_OVER_THREADS);

  return workers.n_items;
}

GnOver
gn_workers_get_usual_over (const GnMetric *metric)
{
  return metric->n_ranks < 2 && gn_metric_has_workers (metric) ? GN_OVER_THREADS : GN_OVER_RANKS;
}

gboolean
gn_metric_has_workers (const GnMetric *metric)
{
  return metric->n_ranks > 1 || metric->n_threads > 1;
}
