#include "config.h"

#include "analysis/tree/gn-elapsed.h"

#include "analysis/tree/gn-reduce.h"
#include "analysis/tree/gn-reducer.h"

gboolean
gn_metric_may_be_time (const GnMetric *metric)
{
  return metric->unit == NULL || gn_metric_is_time (metric) || g_str_equal (metric->unit, "cycles");
}

/* Without threads it is the total that the tree shows, where each root is reduced on its own. */
static gboolean
find_total (GnElapsed *self, GnCallTree *tree, const GnSelection *selection,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GnReducer) reducer = gn_reducer_new (tree, selection, GN_KEY_WHOLE);
  g_autoptr (GnTreeValues) values = NULL;

  self->has_threads = selection->takes_longest && gn_reducer_has_threads (reducer);
  if (self->has_threads)
    self->total = gn_reduce_total (tree, selection, cancellable);
  else if ((values = gn_reduce (tree, selection, cancellable, NULL)) != NULL)
    self->total = values->inclusive[gn_tree_values_get_home (values)];
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

GnElapsed *
gn_elapsed_new (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GnElapsed) self = g_new0 (GnElapsed, 1);
  GnSelection longest = *selection;

  self->ids = g_hash_table_new (g_str_hash, g_str_equal);
  longest.takes_longest = gn_metric_may_be_time (gn_call_tree_get_metric (tree, selection->metric));
  self->routines = gn_flat_profile_new (tree, &longest, cancellable, error);
  if (self->routines == NULL || !find_total (self, tree, &longest, cancellable, error))
    return NULL;

  for (guint32 row = 0; row < self->routines->n_names; row++)
    g_hash_table_insert (self->ids,
                         (char *) gn_call_tree_get_string (tree, self->routines->names[row]),
                         &self->routines->names[row]);
  return g_steal_pointer (&self);
}

void
gn_elapsed_free (GnElapsed *self)
{
  g_hash_table_unref (self->ids);
  g_clear_object (&self->routines);
  g_free (self);
}

double
gn_elapsed_get (const GnElapsed *self, const char *name, gboolean is_self)
{
  const guint32 *id = g_hash_table_lookup (self->ids, name);

  if (id == NULL)
    return NAN;
  return is_self ? self->routines->exclusive[*id] : self->routines->inclusive[*id];
}

double
gn_elapsed_get_rank_ratio (GnCallTree *tree, guint metric, GCancellable *cancellable)
{
  GnSelection mean = { metric, GN_NONE, GN_NONE, GN_REDUCE_MEAN, .takes_longest = TRUE };
  GnSelection longest = { metric, GN_NONE, GN_NONE, GN_REDUCE_MAX, .takes_longest = TRUE };

  if (gn_call_tree_get_metric (tree, metric)->n_ranks < 2)
    return 1;
  return gn_reduce_total (tree, &longest, cancellable) / gn_reduce_total (tree, &mean, cancellable);
}
