#include "config.h"

#include "views/tree/gn-tree-colors.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/balance/gn-balance.h"
#include "analysis/balance/gn-imbalance.h"
#include "analysis/tree/gn-reduce.h"

#define VISIBLE_SHARE 0.01
#define MAX_RATIO 2.0

GnTreeColoring *
gn_tree_coloring_new_for_metric (GnTreeValues *values)
{
  const GnMetric *metric = values->metric;
  guint32 n_nodes = gn_call_tree_get_n_nodes (values->tree);
  const double *source = gn_metric_has_self_values (metric) ? values->exclusive : values->inclusive;
  /* Translators: %s is a metric */
  g_autofree char *quantity =
      g_strdup_printf (gn_metric_has_self_values (metric) ? _ ("Self %s") : "%s", metric->name);
  GnColorScale scale = { quantity, metric->unit, metric->digits, .min = NAN, .max = NAN };
  double *by_node = g_new (double, n_nodes);

  for (guint32 node = 0; node < n_nodes; node++)
    {
      by_node[node] = values->presence[node] == GN_NODE_MEASURED ? source[node] : NAN;
      scale.min = fmin (scale.min, by_node[node]);
      scale.max = fmax (scale.max, by_node[node]);
    }
  if (!(scale.min < scale.max))
    {
      scale.min = fmin (scale.min, 0);
      scale.max = fmax (scale.max, scale.min + 1);
    }
  return gn_tree_coloring_new_for_values (by_node, &scale);
}

/* The scale ends at the highest ratio of the nodes large enough to see, since tiny ones have huge
 * ratios. */
static GnTreeColoring *
color_by_imbalance (GnTreeValues *values, GCancellable *cancellable, GError **error)
{
  guint metric = values->selection.metric;
  guint32 n_nodes = gn_call_tree_get_n_nodes (values->tree);
  GnOver over = gn_workers_get_usual_over (values->metric);
  /* A thread's outermost routines only say how it was started. */
  g_autoptr (GnImbalance) imbalance = gn_imbalance_new (
      values->tree, metric, over,
      over == GN_OVER_THREADS && gn_metric_has_self_values (values->metric), cancellable, error);
  GnColorScale scale = { _ ("Max / mean"), "", .min = 1, .max = GN_BALANCED_MAX };
  double *by_node;

  if (imbalance == NULL)
    return NULL;

  by_node = g_new (double, n_nodes);
  for (guint32 node = 0; node < n_nodes; node++)
    {
      guint32 found = gn_imbalance_find_node (imbalance, values->tree, node);

      by_node[node] =
          found != GN_NONE ? gn_worker_spread_get_ratio (&imbalance->spreads[found]) : NAN;
      if (values->inclusive[node] >= VISIBLE_SHARE * values->inclusive[GN_TREE_TOP] &&
          isfinite (by_node[node]))
        scale.max = CLAMP (by_node[node], scale.max, MAX_RATIO);
    }
  return gn_tree_coloring_new_for_values (by_node, &scale);
}

/* The first metric decides the branches, so that choosing another changes sizes but no colour. */
static GnTreeColoring *
color_by_branch (GnTreeValues *values, GCancellable *cancellable, GError **error)
{
  GnSelection selection = values->selection;
  g_autoptr (GnTreeValues) first = NULL;

  if (selection.metric == 0)
    return gn_tree_coloring_new (GN_COLOR_BY_BRANCH);

  selection.metric = 0;
  first = gn_reduce (values->tree, &selection, cancellable, error);
  if (first == NULL)
    return NULL;
  return gn_tree_coloring_new_for_branches (
      first->inclusive[gn_tree_values_get_home (values)] > 0 ? first : values);
}

static GnChoices *
list_colorings (GnTreeValues *values)
{
  GnChoices *choices = gn_choices_new ();
  gboolean has_files = FALSE, has_modules = FALSE;

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree); node++)
    {
      has_files |= values->nodes[node].file != GN_NONE;
      has_modules |= values->nodes[node].module != GN_NONE;
    }

  gn_choices_add (choices, "name", _ ("Name"));
  gn_choices_add (choices, "branch", _ ("Branch"));
  if (has_files)
    gn_choices_add (choices, "file", _ ("Source File"));
  if (has_modules)
    gn_choices_add (choices, "module", _ ("Module"));
  if (values->metric->formula == NULL && gn_metric_has_workers (values->metric))
    gn_choices_add (choices, "imbalance", _ ("Imbalance"));
  for (guint i = 0; i < gn_call_tree_get_n_metrics (values->tree); i++)
    gn_choices_add (choices, gn_call_tree_get_metric (values->tree, i)->name, NULL);
  return choices;
}

GnTreeColoring *
gn_choose_tree_coloring (GnView *view, GnRequest *request, GnTreeValues *values, GError **error)
{
  static const char *const kinds[] = {
    [GN_COLOR_BY_NAME] = "name",
    [GN_COLOR_BY_BRANCH] = "branch",
    [GN_COLOR_BY_FILE] = "file",
    [GN_COLOR_BY_MODULE] = "module",
  };
  GnChoices *choices = list_colorings (values);
  guint chosen = gn_view_choose (view, request, "color-by", choices, 0, error);
  GnSelection selection = values->selection;
  g_autoptr (GnTreeValues) other = NULL;

  if (chosen == GN_NONE)
    return NULL;
  for (GnColorBy by = 0; by < G_N_ELEMENTS (kinds); by++)
    if (g_str_equal (choices->values->pdata[chosen], kinds[by]))
      return by == GN_COLOR_BY_BRANCH ? color_by_branch (values, request->cancellable, error)
                                      : gn_tree_coloring_new (by);

  selection.metric = gn_call_tree_find_metric (values->tree, choices->values->pdata[chosen]);
  if (selection.metric == GN_NONE)
    return color_by_imbalance (values, request->cancellable, error);
  other = gn_reduce (values->tree, &selection, request->cancellable, error);
  return other != NULL ? gn_tree_coloring_new_for_metric (other) : NULL;
}
