#include "config.h"

#include "analysis/tree/gn-reduce.h"

#include "analysis/tree/gn-reducer.h"

GnTreeValues *
gn_reduce (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GnReducer) reducer = gn_reducer_new (tree, selection, GN_KEY_NODE);
  g_autoptr (GnTreeValues) values = gn_tree_values_new (tree, selection);

  values->inclusive = gn_reducer_compute (reducer, GN_QUANTITY_INCLUSIVE, cancellable);
  values->exclusive = gn_reducer_compute (reducer, GN_QUANTITY_EXCLUSIVE, cancellable);
  values->calls = gn_reducer_compute (reducer, GN_QUANTITY_CALLS, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  values->stats = gn_reducer_pool_stats (reducer);
  values->caption = gn_reducer_describe (reducer);
  gn_reducer_mark_measured (reducer, values->presence);
  gn_tree_values_link (values);
  return g_steal_pointer (&values);
}

double
gn_reduce_total (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable)
{
  g_autoptr (GnReducer) reducer = gn_reducer_new (tree, selection, GN_KEY_WHOLE);
  g_autofree double *total = gn_reducer_compute (reducer, GN_QUANTITY_INCLUSIVE, cancellable);

  return total != NULL ? *total : NAN;
}
