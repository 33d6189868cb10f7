#include "config.h"

#include "analysis/balance/gn-rank-totals.h"

/* Threads may hang under the region that started them, and are no part of its total. */
static gboolean
is_counted (const GnNode *nodes, guint32 own, guint32 node, gboolean by_name)
{
  if (node == GN_TREE_TOP)
    return nodes[own].parent == GN_TREE_TOP;
  return by_name ? nodes[own].name == nodes[node].name : own == node;
}

/* A call inside another of the same routine is part of that one's total.
 * Returns: whether @location has the routine */
static gboolean
add_location (GnCallTree *tree, const GnMetric *metric, guint32 location, guint32 node,
              gboolean by_name, double *total)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  gsize n_samples;
  const GnSample *samples = gn_metric_get_samples_at (metric, location, &n_samples);
  guint32 counted_until = 0;

  for (gsize i = 0; i < n_samples; i++)
    {
      guint32 own = samples[i].node;

      if (own >= counted_until && is_counted (nodes, own, node, by_name))
        {
          *total = gn_add_known (*total, samples[i].inclusive);
          counted_until = nodes[own].end;
        }
    }
  return counted_until > 0;
}

static GnWorkerSpread
find_spread (const double *totals, guint32 n_ranks)
{
  GnWorkerSpread spread = { 0, NAN, NAN, GN_NONE };
  guint32 n_known = 0;

  for (guint32 i = 0; i < n_ranks; i++)
    {
      if (isnan (totals[i]))
        continue;
      if (n_known++ == 0 || totals[i] > spread.max)
        {
          spread.max = totals[i];
          spread.max_worker = i;
        }
      spread.min = fmin (spread.min, totals[i]);
      spread.mean += totals[i];
    }
  spread.mean = n_known > 0 ? spread.mean / n_known : NAN;
  return spread;
}

double *
gn_rank_totals_new (GnCallTree *tree, const GnSelection *selection, guint32 node, gboolean by_name,
                    GnWorkerSpread *spread)
{
  const GnMetric *metric = gn_call_tree_get_metric (tree, selection->metric);
  GnSelection all_ranks = { .rank = GN_NONE, .thread = selection->thread };
  guint32 n_locations, location = 0;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  double *totals = g_new0 (double, metric->n_ranks);
  gboolean is_measured = FALSE;

  for (guint32 i = 0; i < metric->n_ranks; i++)
    {
      gboolean has_routine = FALSE;
      double total = NAN;

      for (; location < n_locations && locations[location].rank <= metric->ranks[i]; location++)
        if (gn_selection_has_location (&all_ranks, &locations[location]))
          has_routine |= add_location (tree, metric, location, node, by_name, &total);
      totals[i] = has_routine ? total : 0;
      is_measured |= has_routine;
    }
  for (guint32 i = 0; i < metric->n_ranks && !is_measured; i++)
    totals[i] = NAN;
  *spread = find_spread (totals, metric->n_ranks);
  return totals;
}
