#include "config.h"

#include "analysis/breakdown/gn-self-times.h"

#include <math.h>

#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-reduce.h"
#include "model/gn-format.h"

#define CACHE_KEY "gn-self-times"
#define MAX_ROUTINES 64

G_LOCK_DEFINE_STATIC (cache);

guint
gn_run_find_time_metric (GnRun *run)
{
  GnCallTree *tree = gn_run_get_call_tree (run);

  for (guint i = 0; tree != NULL && i < gn_call_tree_get_n_metrics (tree); i++)
    {
      const GnMetric *metric = gn_call_tree_get_metric (tree, i);

      if (gn_metric_has_self_values (metric) && !isnan (gn_unit_seconds (metric->unit)))
        return i;
    }
  return GN_NONE;
}

static GnBreakdown *
rank_routines (GnCallTree *tree, guint metric, GCancellable *cancellable)
{
  GnSelection selection = GN_SELECTION_DEFAULT;
  g_autoptr (GnFlatProfile) flat = NULL;
  GnBreakdown *breakdown;
  GnStage *stage;
  double factor;

  selection.metric = metric;
  flat = gn_flat_profile_new (tree, &selection, cancellable, NULL);
  if (flat == NULL)
    return NULL;

  factor = gn_unit_seconds (flat->metric->unit);
  breakdown = gn_breakdown_new (flat->metric->digits);
  stage = gn_breakdown_ensure_stage (breakdown, flat->metric->name);
  stage->seconds = flat->exclusive_sum * factor;
  for (guint i = 0; i < MIN (flat->n_names, MAX_ROUTINES); i++)
    {
      guint32 name = flat->names[i];
      GnShare *share = gn_stage_ensure_share (stage, gn_call_tree_get_string (tree, name));

      share->seconds = flat->exclusive[name] * factor;
      share->percent = 100 * share->seconds / stage->seconds;
    }
  return breakdown;
}

const GnStage *
gn_run_get_self_times (GnRun *run, GCancellable *cancellable)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  guint metric = gn_run_find_time_metric (run);
  GnBreakdown *breakdown;

  if (metric == GN_NONE || gn_run_get_breakdown (run) != NULL)
    return NULL;

  G_LOCK (cache);
  breakdown = g_object_get_data (G_OBJECT (tree), CACHE_KEY);
  if (breakdown == NULL && (breakdown = rank_routines (tree, metric, cancellable)) != NULL)
    g_object_set_data_full (G_OBJECT (tree), CACHE_KEY, breakdown, g_object_unref);
  G_UNLOCK (cache);
  return breakdown != NULL ? gn_breakdown_get_stage (breakdown, 0) : NULL;
}
