#include "config.h"

#include "analysis/tree/gn-reducer.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-derive.h"

/* The samples of one selected location. */
typedef struct
{
  const GnLocation *location;
  const GnSample *first, *end;
} Span;

struct _GnReducer
{
  GnCallTree *tree;
  const GnNode *nodes;
  guint32 n_nodes;
  const GnMetric *metric;
  GnSelection selection;
  GnKey key;
  guint32 n_keys;

  Span *spans; /* by rank */
  guint32 n_spans;
  GnSample *extents; /* (nullable): by span, what stands for its samples */
};

/* What is known of one key. */
typedef struct
{
  double in_rank;    /* the sum over the current rank's threads */
  guint32 stamp;     /* of the rank that in_rank belongs to; stamps count from 1 */
  guint32 n_known;   /* ranks that gave a value */
  guint32 n_missing; /* ranks that have the key, but no value for it */
} Tally;

/* Tells which nodes lie inside another of their key. */
typedef struct
{
  guint32 *outer;  /* by node: the nearest ancestor of the same key, or the top */
  guint32 *stamps; /* by node: of the latest rank, or thread, that has it */
} Recursion;

/* Totals that overlap make a whole by their extent, and not by their sum. */
static void
replace_with_extents (GnReducer *self)
{
  self->extents = g_new (GnSample, self->n_spans);
  for (guint32 i = 0; i < self->n_spans; i++)
    {
      Span *span = &self->spans[i];
      GnExtent extent = { 0 };
      guint32 counted_end = 0;

      for (const GnSample *sample = span->first; sample < span->end; sample++)
        if (sample->node >= counted_end)
          {
            gn_extent_add (&extent, self->nodes, sample->node, sample->inclusive);
            counted_end = self->nodes[sample->node].end;
          }
      self->extents[i] =
          (GnSample){ span->first->location, span->first->node, gn_extent_get (&extent), NAN, NAN };
      *span = (Span){ span->location, &self->extents[i], &self->extents[i + 1] };
    }
}

GnReducer *
gn_reducer_new (GnCallTree *tree, const GnSelection *selection, GnKey key)
{
  GnReducer *self = g_new0 (GnReducer, 1);
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);

  self->tree = tree;
  self->nodes = gn_call_tree_get_nodes (tree);
  self->n_nodes = gn_call_tree_get_n_nodes (tree);
  self->metric = gn_call_tree_get_metric (tree, selection->metric);
  self->selection = *selection;
  self->key = key;
  if (key == GN_KEY_NAME)
    self->n_keys = gn_call_tree_get_n_strings (tree);
  else
    self->n_keys = key == GN_KEY_NODE ? self->n_nodes : 1;

  self->spans = g_new (Span, n_locations);
  for (guint32 i = 0; i < n_locations; i++)
    {
      gsize n_samples;
      const GnSample *samples = gn_metric_get_samples_at (self->metric, i, &n_samples);

      if (n_samples > 0 && gn_selection_has_location (selection, &locations[i]))
        self->spans[self->n_spans++] = (Span){ &locations[i], samples, samples + n_samples };
    }
  if (key == GN_KEY_WHOLE && self->metric->overlaps)
    replace_with_extents (self);
  return self;
}

void
gn_reducer_free (GnReducer *self)
{
  g_free (self->spans);
  g_free (self->extents);
  g_free (self);
}

static inline guint32
key_of (const GnReducer *self, guint32 node)
{
  if (self->key == GN_KEY_NODE)
    return node;
  return self->key == GN_KEY_NAME ? self->nodes[node].name : 0;
}

static inline double
value_of (const GnSample *sample, GnQuantity quantity)
{
  if (quantity == GN_QUANTITY_INCLUSIVE)
    return sample->inclusive;
  return quantity == GN_QUANTITY_EXCLUSIVE ? sample->exclusive : sample->calls;
}

static guint32
count_ranks (const GnReducer *self)
{
  return self->selection.rank != GN_NONE ? 1 : self->metric->n_ranks;
}

/* Returns: the first span of the rank after that of span @first */
static guint32
end_of_rank (const GnReducer *self, guint32 first)
{
  guint32 end = first;

  while (end < self->n_spans &&
         self->spans[end].location->rank == self->spans[first].location->rank)
    end++;
  return end;
}

static Recursion
find_recursion (const GnReducer *self)
{
  Recursion recursion = { g_new0 (guint32, self->n_nodes), g_new0 (guint32, self->n_nodes) };
  g_autofree guint32 *latest = g_new0 (guint32, self->n_keys);

  for (guint32 node = 1; node < self->n_nodes; node++)
    {
      guint32 outer = latest[key_of (self, node)];

      while (!gn_node_is_within (self->nodes, node, outer))
        outer = recursion.outer[outer];
      recursion.outer[node] = outer;
      latest[key_of (self, node)] = node;
    }
  return recursion;
}

static void
stamp_nodes (Recursion *recursion, const Span *span, guint32 stamp)
{
  if (recursion->stamps == NULL)
    return;
  for (const GnSample *sample = span->first; sample < span->end; sample++)
    recursion->stamps[sample->node] = stamp;
}

/* An outer call that the selection lacks covers nothing. */
static inline gboolean
is_covered (const Recursion *recursion, guint32 node, guint32 stamp)
{
  if (recursion->outer == NULL)
    return FALSE;
  for (node = recursion->outer[node]; node != GN_TREE_TOP; node = recursion->outer[node])
    if (recursion->stamps[node] == stamp)
      return TRUE;
  return FALSE;
}

/* Folds the sum over one rank into @result. */
static inline void
close_rank (GnReduce reduce, Tally *tally, double *result)
{
  if (tally->stamp == 0)
    return;
  if (isnan (tally->in_rank))
    tally->n_missing++;
  else
    *result = tally->n_known++ == 0 ? tally->in_rank
                                    : gn_reduce_combine (reduce, *result, tally->in_rank);
}

static void
close_key (const GnReducer *self, Tally *tally, double *result)
{
  GnReduce reduce = self->selection.reduce;
  guint32 n_counted;

  close_rank (reduce, tally, result);
  n_counted = count_ranks (self) - tally->n_missing;

  if (tally->n_known == 0)
    *result = tally->n_missing > 0 ? NAN : 0;
  else if (reduce == GN_REDUCE_MEAN)
    *result /= n_counted;
  else if (tally->n_known < n_counted)
    *result = gn_reduce_combine (reduce, *result, 0);
}

/* One quantity on its way through the ranks. The arrays are by key. */
typedef struct
{
  GnQuantity quantity;
  Recursion recursion; /* empty unless nested nodes are passed over */
  Tally *tallies;
  double *results;
  double *in_thread; /* NaN between threads; NULL unless the longest is taken */
} Pass;

/* Returns: the tally of @key, ready for the rank of @stamp */
static inline Tally *
open_tally (const GnReducer *self, const Pass *pass, guint32 key, guint32 stamp)
{
  Tally *tally = &pass->tallies[key];

  if (tally->stamp != stamp)
    {
      close_rank (self->selection.reduce, tally, &pass->results[key]);
      tally->stamp = stamp;
      tally->in_rank = NAN;
    }
  return tally;
}

/* Both take the spans from @first up to @end, which are those of one rank. */
static void
sum_threads (const GnReducer *self, Pass *pass, guint32 first, guint32 end)
{
  for (guint32 i = first; i < end; i++)
    stamp_nodes (&pass->recursion, &self->spans[i], first + 1);
  for (guint32 i = first; i < end; i++)
    for (const GnSample *sample = self->spans[i].first; sample < self->spans[i].end; sample++)
      if (!is_covered (&pass->recursion, sample->node, first + 1))
        {
          Tally *tally = open_tally (self, pass, key_of (self, sample->node), first + 1);

          tally->in_rank = gn_add_known (tally->in_rank, value_of (sample, pass->quantity));
        }
}

static void
take_longest_thread (const GnReducer *self, Pass *pass, guint32 first, guint32 end)
{
  for (guint32 i = first; i < end; i++)
    {
      const Span *span = &self->spans[i];

      /* Operations that overlap add up to more than the run took. They come last in their rank. */
      if (self->key == GN_KEY_WHOLE && span->location->kind == GN_LOCATION_ASYNC && i > first)
        continue;
      stamp_nodes (&pass->recursion, span, i + 1);
      for (const GnSample *sample = span->first; sample < span->end; sample++)
        {
          double *sum = &pass->in_thread[key_of (self, sample->node)];

          if (!is_covered (&pass->recursion, sample->node, i + 1))
            *sum = gn_add_known (*sum, value_of (sample, pass->quantity));
        }
      for (const GnSample *sample = span->first; sample < span->end; sample++)
        {
          guint32 key = key_of (self, sample->node);
          Tally *tally = open_tally (self, pass, key, first + 1);

          tally->in_rank =
              fmax (tally->in_rank, pass->in_thread[key] / MAX (span->location->n_threads, 1));
          pass->in_thread[key] = NAN;
        }
    }
}

static double *
compute_measured (GnReducer *self, GnQuantity quantity, GCancellable *cancellable)
{
  gboolean takes_longest = self->selection.takes_longest;
  g_autofree double *results = g_new0 (double, self->n_keys);
  g_autofree Tally *tallies = g_new0 (Tally, self->n_keys);
  g_autofree double *in_thread = takes_longest ? g_new (double, self->n_keys) : NULL;
  Pass pass = { quantity, .tallies = tallies, results, in_thread };
  guint32 end;

  if (quantity == GN_QUANTITY_CALLS && !self->metric->has_calls)
    return NULL;
  if (self->key != GN_KEY_NODE && quantity == GN_QUANTITY_INCLUSIVE)
    pass.recursion = find_recursion (self);
  for (guint32 key = 0; takes_longest && key < self->n_keys; key++)
    in_thread[key] = NAN;

  for (guint32 first = 0; first < self->n_spans && !g_cancellable_is_cancelled (cancellable);
       first = end)
    {
      end = end_of_rank (self, first);
      if (takes_longest)
        take_longest_thread (self, &pass, first, end);
      else
        sum_threads (self, &pass, first, end);
    }
  g_free (pass.recursion.outer);
  g_free (pass.recursion.stamps);
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  for (guint32 key = 0; key < self->n_keys; key++)
    close_key (self, &tallies[key], &results[key]);
  return g_steal_pointer (&results);
}

typedef struct
{
  const GnReducer *reducer;
  GnQuantity quantity;
  GCancellable *cancellable;
} Operand;

static double *
compute_operand (guint index, gpointer data)
{
  const Operand *operand = data;
  GnSelection selection = operand->reducer->selection;
  g_autoptr (GnReducer) reducer = NULL;

  selection.metric = index;
  reducer = gn_reducer_new (operand->reducer->tree, &selection, operand->reducer->key);
  return gn_reducer_compute (reducer, operand->quantity, operand->cancellable);
}

double *
gn_reducer_compute (GnReducer *self, GnQuantity quantity, GCancellable *cancellable)
{
  if (self->metric->formula == NULL || quantity == GN_QUANTITY_CALLS)
    return compute_measured (self, quantity, cancellable);
  return gn_derive_compute (self->tree, self->metric->formula, self->n_keys, compute_operand,
                            &(Operand){ self, quantity, cancellable });
}

GnCallStats *
gn_reducer_pool_stats (GnReducer *self)
{
  const GnMetric *metric = self->metric;
  GnCallStats *stats;

  if (metric->stats == NULL || self->extents != NULL)
    return NULL;

  stats = g_new0 (GnCallStats, self->n_keys);
  for (guint32 i = 0; i < self->n_spans; i++)
    for (const GnSample *sample = self->spans[i].first; sample < self->spans[i].end; sample++)
      gn_call_stats_pool (&stats[key_of (self, sample->node)],
                          &metric->stats[sample - metric->samples]);
  return stats;
}

void
gn_reducer_mark_measured (GnReducer *self, guint8 *presence)
{
  for (guint32 i = 0; i < self->n_spans; i++)
    for (const GnSample *sample = self->spans[i].first; sample < self->spans[i].end; sample++)
      presence[key_of (self, sample->node)] = GN_NODE_MEASURED;
}

static char *
describe_ranks (const GnReducer *self)
{
  guint n = self->metric->n_ranks;

  if (self->selection.rank != GN_NONE)
    return g_strdup_printf (_ ("rank %u"), self->selection.rank);
  if (n <= 1)
    return NULL;

  switch (self->selection.reduce)
    {
    case GN_REDUCE_SUM:
      return g_strdup_printf (ngettext ("sum of %u rank", "sum of %u ranks", n), n);
    case GN_REDUCE_MIN:
      return g_strdup_printf (ngettext ("minimum of %u rank", "minimum of %u ranks", n), n);
    case GN_REDUCE_MAX:
      return g_strdup_printf (ngettext ("maximum of %u rank", "maximum of %u ranks", n), n);
    case GN_REDUCE_MEAN:
    default:
      return g_strdup_printf (ngettext ("mean of %u rank", "mean of %u ranks", n), n);
    }
}

static gboolean
has_merged_threads (const GnReducer *self)
{
  for (guint32 i = 0; i < self->n_spans; i++)
    if (self->spans[i].location->n_threads > 1)
      return TRUE;
  return FALSE;
}

gboolean
gn_reducer_has_threads (GnReducer *self)
{
  for (guint32 i = 1; i < self->n_spans; i++)
    if (self->spans[i].location->rank == self->spans[i - 1].location->rank)
      return TRUE;
  return has_merged_threads (self);
}

static char *
describe_threads (GnReducer *self)
{
  guint thread = self->selection.thread;

  if (thread != GN_NONE && has_merged_threads (self))
    return g_strdup_printf (_ ("thread %u with the threads that the file merged into it"), thread);
  if (thread != GN_NONE)
    return g_strdup_printf (_ ("thread %u"), thread);
  if (!gn_reducer_has_threads (self))
    return NULL;
  return g_strdup (self->selection.takes_longest ? _ ("longest thread") : _ ("threads summed"));
}

char *
gn_reducer_describe (GnReducer *self)
{
  g_autofree char *ranks = describe_ranks (self);
  g_autofree char *threads = describe_threads (self);
  g_autofree char *what = gn_call_tree_get_kind (self->tree) == GN_TREE_ESTIMATED
                              /* Translators: %s is a metric */
                              ? g_strdup_printf (_ ("%s, estimated tree"), self->metric->name)
                              : g_strdup (self->metric->name);

  if (ranks == NULL)
    return g_strjoin (", ", what, threads, NULL);
  return g_strjoin (", ", what, ranks, threads, NULL);
}
