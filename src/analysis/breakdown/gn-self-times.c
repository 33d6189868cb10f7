#include "config.h"

#include "analysis/breakdown/gn-self-times.h"

#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-reduce.h"
#include "model/gn-format.h"

#define MAX_ROUTINES 64

static guint
find_time_metric (GnCallTree *tree)
{
  for (guint i = 0; tree != NULL && i < gn_call_tree_get_n_metrics (tree); i++)
    {
      const GnMetric *metric = gn_call_tree_get_metric (tree, i);

      if (gn_metric_has_self_values (metric) && gn_metric_is_time (metric))
        return i;
    }
  return GN_NONE;
}

guint
gn_run_find_time_metric (GnRun *run)
{
  return find_time_metric (gn_run_get_call_tree (run));
}

static GnPart *
rank_routines (GnPart *part, gconstpointer input, GCancellable *cancellable, GError **error)
{
  GnCallTree *tree = GN_CALL_TREE (part);
  GnSelection selection = GN_SELECTION_DEFAULT;
  g_autoptr (GnFlatProfile) flat = NULL;
  GnBreakdown *breakdown;
  GnStage *stage;
  double factor;

  selection.metric = find_time_metric (tree);
  flat = gn_flat_profile_new (tree, &selection, cancellable, error);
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
  return GN_PART (breakdown);
}

const GnStage *
gn_run_get_self_times (GnRun *run, GCancellable *cancellable)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  GnPart *ranked;

  if (find_time_metric (tree) == GN_NONE || gn_run_get_breakdown (run) != NULL)
    return NULL;

  ranked = gn_part_get_cached (GN_PART (tree), rank_routines, cancellable);
  return ranked != NULL ? gn_breakdown_get_stage (GN_BREAKDOWN (ranked), 0) : NULL;
}
