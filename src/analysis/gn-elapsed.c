#include "config.h"

#include "analysis/gn-elapsed.h"

#include "analysis/gn-reduce.h"
#include "model/gn-format.h"

/* One quantity on its way from a thread, through its rank, to the run. Stamps count from 1. */
typedef struct
{
  double in_thread, in_rank, in_run;
  guint32 thread_stamp, rank_stamp;
  guint32 n_ranks;
  guint32 counted_end; /* in this thread, nodes before it lie within one that was counted */
} Tally;

typedef struct
{
  GnReduce reduce;
  gboolean takes_longest;
  guint32 thread_stamp, rank_stamp;
} Pass;

/* Closes the thread, and perhaps the rank, that @tally was last used in. */
static void
advance (Tally *tally, const Pass *pass)
{
  if (tally->thread_stamp == pass->thread_stamp)
    return;
  tally->in_rank = gn_reduce_combine (pass->takes_longest ? GN_REDUCE_MAX : GN_REDUCE_SUM,
                                      tally->in_rank, tally->in_thread);
  if (tally->rank_stamp != pass->rank_stamp && tally->rank_stamp > 0)
    {
      tally->in_run = tally->n_ranks++ == 0
                          ? tally->in_rank
                          : gn_reduce_combine (pass->reduce, tally->in_run, tally->in_rank);
      tally->in_rank = 0;
    }
  tally->in_thread = 0;
  tally->counted_end = 0;
  tally->thread_stamp = pass->thread_stamp;
  tally->rank_stamp = pass->rank_stamp;
}

static void
add (Tally *tally, const Pass *pass, guint32 node, guint32 end, double value)
{
  if (isnan (value))
    return;
  advance (tally, pass);
  if (node >= tally->counted_end)
    {
      tally->in_thread += value;
      tally->counted_end = end;
    }
}

static double
finish (Tally *tally, const Pass *pass, guint32 n_ranks)
{
  advance (tally, pass);
  if (tally->n_ranks == 0)
    return NAN;
  if (pass->reduce == GN_REDUCE_MEAN)
    return tally->in_run / n_ranks;
  return tally->n_ranks < n_ranks ? gn_reduce_combine (pass->reduce, tally->in_run, 0)
                                  : tally->in_run;
}

GnElapsed *
gn_elapsed_new (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable,
                GError **error)
{
  const GnMetric *metric = gn_call_tree_get_metric (tree, selection->metric);
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_names = gn_call_tree_get_n_strings (tree), n_locations, rank = GN_NONE;
  guint32 n_ranks = selection->rank != GN_NONE ? 1 : metric->n_ranks;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  g_autofree Tally *inclusive = g_new0 (Tally, n_names);
  g_autofree Tally *exclusive = g_new0 (Tally, n_names);
  g_autoptr (GnElapsed) self = g_new0 (GnElapsed, 1);
  g_autoptr (GnTreeValues) values = NULL;
  Pass pass = { selection->reduce,
                metric->unit == NULL || !isnan (gn_unit_seconds (metric->unit)) };
  Tally total = { 0 };

  for (guint32 i = 0; i < n_locations; i++)
    {
      gsize n_samples;
      const GnSample *sample = gn_metric_get_samples_at (metric, i, &n_samples);
      guint32 n_merged = pass.takes_longest ? MAX (locations[i].n_threads, 1) : 1;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (n_samples == 0 || !gn_selection_has_location (selection, &locations[i]))
        continue;
      self->has_threads |= pass.takes_longest && (locations[i].rank == rank || n_merged > 1);
      pass.thread_stamp++;
      pass.rank_stamp += locations[i].rank != rank;
      rank = locations[i].rank;
      for (; n_samples-- > 0; sample++)
        {
          const GnNode *node = &nodes[sample->node];

          add (&total, &pass, sample->node, node->end, sample->inclusive / n_merged);
          add (&inclusive[node->name], &pass, sample->node, node->end,
               sample->inclusive / n_merged);
          add (&exclusive[node->name], &pass, sample->node, 0, sample->exclusive / n_merged);
        }
    }

  pass.thread_stamp++;
  pass.rank_stamp++;
  self->tree = g_object_ref (tree);
  self->inclusive = g_new (double, n_names);
  self->exclusive = g_new (double, n_names);
  for (guint32 name = 0; name < n_names; name++)
    {
      self->inclusive[name] = finish (&inclusive[name], &pass, n_ranks);
      self->exclusive[name] = finish (&exclusive[name], &pass, n_ranks);
    }
  self->total = finish (&total, &pass, n_ranks);
  if (self->has_threads)
    return g_steal_pointer (&self);

  /* Without threads it is the total that the tree shows, where each root is reduced on its own. */
  values = gn_reduce (tree, selection, cancellable, error);
  if (values == NULL)
    return NULL;
  self->total = values->inclusive[gn_tree_values_get_home (values)];
  return g_steal_pointer (&self);
}

void
gn_elapsed_free (GnElapsed *self)
{
  g_clear_object (&self->tree);
  g_free (self->inclusive);
  g_free (self->exclusive);
  g_free (self);
}

double
gn_elapsed_get (const GnElapsed *self, const char *name, gboolean is_self)
{
  guint32 id = gn_call_tree_find_string (self->tree, name);

  if (id == GN_NONE)
    return NAN;
  return is_self ? self->exclusive[id] : self->inclusive[id];
}
