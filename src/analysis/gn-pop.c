#include "config.h"

#include "analysis/gn-pop.h"

#include "analysis/gn-elapsed.h"

typedef struct
{
  double total, in_mpi;
} Times;

gboolean
gn_is_mpi_call (const char *name)
{
  return g_str_has_prefix (name, "MPI_") || g_str_has_prefix (name, "PMPI_");
}

static Times
time_location (GnCallTree *tree, const GnMetric *metric, guint32 location)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  gsize n_samples;
  const GnSample *samples = gn_metric_get_samples_at (metric, location, &n_samples);
  guint32 counted_end = 0, mpi_end = 0;
  Times times = { 0 };

  for (const GnSample *sample = samples; n_samples-- > 0; sample++)
    {
      if (!isfinite (sample->inclusive))
        continue;
      if (sample->node >= counted_end)
        {
          times.total += sample->inclusive;
          counted_end = nodes[sample->node].end;
        }
      if (sample->node >= mpi_end && gn_is_mpi_call (gn_call_tree_get_name (tree, sample->node)))
        {
          times.in_mpi += sample->inclusive;
          mpi_end = nodes[sample->node].end;
        }
    }
  return times;
}

gboolean
gn_pop_compute (GnCallTree *tree, guint metric, GnPop *pop)
{
  const GnMetric *about = gn_call_tree_get_metric (tree, metric);
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  double useful_sum = 0, useful_max = 0, runtime = 0, in_mpi = 0;

  if (about->n_ranks < 2 || !gn_metric_has_self_values (about) || about->formula != NULL ||
      !gn_metric_may_be_time (about))
    return FALSE;

  for (guint32 first = 0, end; first < n_locations; first = end)
    {
      Times longest = { 0 };

      for (end = first; end < n_locations && locations[end].rank == locations[first].rank; end++)
        {
          Times times = time_location (tree, about, end);
          guint32 n_threads = MAX (locations[end].n_threads, 1);

          if (times.total / n_threads > longest.total)
            longest = (Times){ times.total / n_threads, times.in_mpi / n_threads };
        }
      useful_sum += longest.total - longest.in_mpi;
      useful_max = MAX (useful_max, longest.total - longest.in_mpi);
      runtime = MAX (runtime, longest.total);
      in_mpi += longest.in_mpi;
    }
  if (!(in_mpi > 0 && useful_max > 0))
    return FALSE;

  pop->load_balance = useful_sum / about->n_ranks / useful_max;
  pop->communication = useful_max / runtime;
  pop->parallel = pop->load_balance * pop->communication;
  return TRUE;
}
