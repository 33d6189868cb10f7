#include "config.h"

#include "analysis/balance/gn-imbalance.h"

#include <stdlib.h>

#include "analysis/balance/gn-waiting.h"
#include "model/tree/gn-tree-builder.h"
#include "model/tree/gn-tree-values.h"

#define MIN_UNEVEN_RATIO 1.01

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
  gn_workers_clear (&self->workers);
  g_free (self->spreads);
  g_free (self->nodes);
  g_free (self->waiting);
  g_free (self->roots);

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

/* Returns: (transfer full): a root for each routine of @tree, with its values of @metric on each
 * thread. An inclusive value counts only for the outermost call of a recursion. */
static GnCallTree *
gather_by_name (GnCallTree *tree, const GnMetric *metric)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  /* By name: the last of its outermost samples. */
  g_autofree const GnSample **outer = g_new0 (const GnSample *, gn_call_tree_get_n_strings (tree));

  gn_tree_builder_metric (builder, &(GnMetricInfo){ metric->name, metric->description, metric->unit,
                                                    metric->digits, metric->is_gauge });
  for (const GnSample *sample = metric->samples; sample < metric->samples + metric->n_samples;
       sample++)
    {
      const GnLocation *where = &locations[sample->location];
      const GnSample **last = &outer[nodes[sample->node].name];
      gboolean is_nested = *last != NULL && (*last)->location == sample->location &&
                           gn_node_is_within (nodes, sample->node, (*last)->node);
      guint32 name =
          gn_tree_builder_intern (builder, gn_call_tree_get_name (tree, sample->node), -1);

      if (!is_nested)
        *last = sample;
      gn_tree_builder_add (builder, 0,
                           &(GnSample){ gn_tree_builder_copy_location (builder, where),
                                        gn_tree_builder_child (builder, GN_TREE_TOP, name),
                                        is_nested ? 0 : sample->inclusive, sample->exclusive, NAN },
                           NULL);
    }
  return gn_tree_builder_finish (builder);
}

static void
adopt_names (GnImbalance *self)
{
  const GnNode *nodes = gn_call_tree_get_nodes (self->tree);

  self->metric = gn_call_tree_get_metric (self->tree, 0);
  self->roots = g_new0 (guint32, gn_call_tree_get_n_strings (self->tree));
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (self->tree); node++)
    self->roots[nodes[node].name] = node;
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
  const GnWorker *worker = &self->workers.items[index];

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
      advance (&tallies[node], spread, self->workers.n_items);
      /* Rounding must not make a saving out of equal values. */
      spread->mean = spread->min == spread->max
                         ? spread->max
                         : spread->mean / (self->workers.n_items - tallies[node].n_missing);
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
  g_autofree Tally *tallies = NULL;
  guint32 n_nodes;

  self->metric = gn_call_tree_get_metric (tree, metric);
  if (over == GN_OVER_THREADS)
    self->tree = gather_by_name (tree, self->metric);
  if (self->tree != NULL)
    adopt_names (self);
  else
    self->tree = g_object_ref (tree);
  self->is_self = is_self;
  self->workers = gn_workers_list (self->tree, self->metric, over);
  n_nodes = gn_call_tree_get_n_nodes (self->tree);
  tallies = g_new0 (Tally, n_nodes);
  self->spreads = g_new (GnWorkerSpread, n_nodes);
  for (guint32 node = 0; node < n_nodes; node++)
    self->spreads[node] = (GnWorkerSpread){ NAN, NAN, NAN, GN_NONE };

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      tally_worker (self, i, tallies);
    }
  close_and_sort (self, tallies, n_nodes);
  return g_steal_pointer (&self);
}

guint32
gn_imbalance_find_node (GnImbalance *self, GnCallTree *tree, guint32 node)
{
  guint32 name;

  if (tree == self->tree || node == GN_TREE_TOP)
    return node;
  name = gn_call_tree_find_string (self->tree, gn_call_tree_get_name (tree, node));
  return name != GN_NONE ? self->roots[name] : GN_NONE;
}

static int
compare_with_sample (const void *node, const void *sample)
{
  guint32 wanted = *(const guint32 *) node, found = ((const GnSample *) sample)->node;

  return GN_COMPARE (wanted, found);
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
  double *values = g_new (double, self->workers.n_items);

  for (guint32 i = 0; i < self->workers.n_items; i++)
    values[i] = look_up (self, &self->workers.items[i], node);
  return values;
}

void
gn_imbalance_measure_waiting (GnImbalance *self, GnCallTree *tree, const GnMetric *metric,
                              const char *const *patterns)
{
  g_autofree guint8 *own = self->is_self ? gn_waiting_mark_nodes (tree, patterns) : NULL;
  g_autofree double *shares =
      own == NULL ? gn_waiting_measure_nodes (tree, metric, patterns) : NULL;

  self->waiting = g_new0 (double, gn_call_tree_get_n_nodes (self->tree));
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree) && !metric->is_gauge; node++)
    {
      guint32 found = gn_imbalance_find_node (self, tree, node);

      if (found != GN_NONE)
        self->waiting[found] = fmax (self->waiting[found],
                                     own != NULL ? gn_spent_is_waiting (own[node]) : shares[node]);
    }
}

gboolean
gn_imbalance_holds_waiting (GnImbalance *self, guint32 node)
{
  const GnWorkerSpread *spread = &self->spreads[node];

  return self->waiting[node] >= 0.5 ||
         (spread->max > MIN_UNEVEN_RATIO * spread->mean &&
          self->waiting[node] * spread->mean >= gn_worker_spread_get_saving (spread) / 2);
}
