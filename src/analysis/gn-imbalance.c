#include "config.h"

#include "analysis/gn-imbalance.h"

#include <stdlib.h>

#include "model/gn-tree-values.h"

/* What is known of one node while the workers are gone through. */
typedef struct
{
  double in_worker;
  guint32 next_worker; /* one past the worker that in_worker belongs to; 0 before the first */
  guint32 n_missing;
} Tally;

G_DEFINE_TYPE (GnImbalance, gn_imbalance, G_TYPE_OBJECT)

static void
gn_imbalance_finalize (GObject *object)
{
  GnImbalance *self = GN_IMBALANCE (object);

  g_clear_object (&self->tree);
  g_free (self->workers);
  g_free (self->spreads);
  g_free (self->nodes);

  G_OBJECT_CLASS (gn_imbalance_parent_class)->finalize (object);
}

static void
gn_imbalance_class_init (GnImbalanceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_imbalance_finalize;
}

static void
gn_imbalance_init (GnImbalance *self)
{
}

static GArray *
list_workers (GnCallTree *tree, const GnMetric *metric, GnOver over)
{
  GArray *workers = g_array_new (FALSE, FALSE, sizeof (GnWorker));
  guint32 n_locations, end = 0;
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
          if (n_samples > 0)
            g_array_append_val (workers, thread);
        }
    }
  return workers;
}

guint32
gn_imbalance_count_workers (GnCallTree *tree, guint metric, GnOver over)
{
  g_autoptr (GArray) workers = list_workers (tree, gn_call_tree_get_metric (tree, metric), over);

  return workers->len;
}

GnOver
gn_imbalance_get_usual_over (GnCallTree *tree, guint metric)
{
  return gn_call_tree_get_metric (tree, metric)->n_ranks < 2 &&
                 gn_imbalance_count_workers (tree, metric, GN_OVER_THREADS) > 1
             ? GN_OVER_THREADS
             : GN_OVER_RANKS;
}

static inline double
value_of (GnImbalance *self, const GnWorker *worker, const GnSample *sample)
{
  return (self->is_self ? sample->exclusive : sample->inclusive) / worker->n_merged;
}

/* The mean holds the sum until all workers are in. */
static inline void
add_value (GnWorkerSpread *spread, guint32 worker, double value)
{
  if (spread->max_worker == GN_NONE)
    {
      *spread = (GnWorkerSpread){ value, value, value, worker };
      return;
    }
  spread->mean += value;
  spread->min = MIN (spread->min, value);
  if (value > spread->max)
    {
      spread->max = value;
      spread->max_worker = worker;
    }
}

/* Takes in the tally's worker, and one 0 for all those from there up to @worker. */
static inline void
advance (Tally *tally, GnWorkerSpread *spread, guint32 worker)
{
  if (tally->next_worker > 0 && isnan (tally->in_worker))
    tally->n_missing++;
  else if (tally->next_worker > 0)
    add_value (spread, tally->next_worker - 1, tally->in_worker);
  if (tally->next_worker < worker)
    add_value (spread, tally->next_worker, 0);
  tally->next_worker = worker + 1;
  tally->in_worker = NAN;
}

static void
tally_worker (GnImbalance *self, guint32 index, Tally *tallies)
{
  const GnWorker *worker = &self->workers[index];

  for (guint32 location = worker->first_location; location < worker->end_location; location++)
    {
      gsize n_samples;
      const GnSample *samples = gn_metric_get_samples_at (self->metric, location, &n_samples);

      for (gsize i = 0; i < n_samples; i++)
        {
          Tally *tally = &tallies[samples[i].node];

          if (tally->next_worker != index + 1)
            advance (tally, &self->spreads[samples[i].node], index);
          tally->in_worker = gn_add_known (tally->in_worker, value_of (self, worker, &samples[i]));
        }
    }
}

static void
close_and_sort (GnImbalance *self, Tally *tallies, guint32 n_nodes)
{
  g_autofree double *savings = g_new0 (double, n_nodes);

  self->nodes = g_new (guint32, n_nodes);
  for (guint32 node = 1; node < n_nodes; node++)
    {
      GnWorkerSpread *spread = &self->spreads[node];

      if (tallies[node].next_worker == 0)
        continue;
      advance (&tallies[node], spread, self->n_workers);
      /* Rounding must not make a saving out of equal values. */
      spread->mean = spread->min == spread->max
                         ? spread->max
                         : spread->mean / (self->n_workers - tallies[node].n_missing);
      savings[node] = gn_worker_spread_get_saving (spread);
      self->nodes[self->n_nodes++] = node;
    }
  gn_sort_largest_first (self->nodes, self->n_nodes, savings);
}

GnImbalance *
gn_imbalance_new (GnCallTree *tree, guint metric, GnOver over, gboolean is_self,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GnImbalance) self = g_object_new (GN_TYPE_IMBALANCE, NULL);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  g_autofree Tally *tallies = g_new0 (Tally, n_nodes);
  GArray *workers = list_workers (tree, gn_call_tree_get_metric (tree, metric), over);

  self->tree = g_object_ref (tree);
  self->metric = gn_call_tree_get_metric (tree, metric);
  self->over = over;
  self->is_self = is_self;
  self->n_workers = workers->len;
  self->workers = (GnWorker *) (gpointer) g_array_free (workers, FALSE);
  self->spreads = g_new (GnWorkerSpread, n_nodes);
  for (guint32 node = 0; node < n_nodes; node++)
    self->spreads[node] = (GnWorkerSpread){ NAN, NAN, NAN, GN_NONE };

  for (guint32 i = 0; i < self->n_workers; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      tally_worker (self, i, tallies);
    }
  close_and_sort (self, tallies, n_nodes);
  return g_steal_pointer (&self);
}

static int
compare_with_sample (const void *node, const void *sample)
{
  guint32 wanted = *(const guint32 *) node, found = ((const GnSample *) sample)->node;

  return (wanted > found) - (wanted < found);
}

static double
look_up (GnImbalance *self, const GnWorker *worker, guint32 node)
{
  gboolean has_node = FALSE;
  double sum = NAN;

  for (guint32 location = worker->first_location; location < worker->end_location; location++)
    {
      gsize n_samples;
      const GnSample *samples = gn_metric_get_samples_at (self->metric, location, &n_samples);
      const GnSample *sample =
          n_samples > 0 ? bsearch (&node, samples, n_samples, sizeof *samples, compare_with_sample)
                        : NULL;

      if (sample != NULL)
        {
          has_node = TRUE;
          sum = gn_add_known (sum, value_of (self, worker, sample));
        }
    }
  return has_node ? sum : 0;
}

double *
gn_imbalance_dup_values (GnImbalance *self, guint32 node)
{
  double *values = g_new (double, self->n_workers);

  for (guint32 i = 0; i < self->n_workers; i++)
    values[i] = look_up (self, &self->workers[i], node);
  return values;
}
