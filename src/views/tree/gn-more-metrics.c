#include "config.h"

#include "views/tree/gn-more-metrics.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-reduce.h"

const GnOption gn_also_metric_option = {
  "also-metric", GN_OPTION_LIST, N_ ("More Columns"), N_ ("Add this metric to the table"), "NAME",
};

static void
clear_metric (gpointer data)
{
  g_free (((GnMoreMetric *) data)->totals);
  g_free (((GnMoreMetric *) data)->selves);
}

static gboolean
reduce_by_node (GnMoreMetric *more, GnCallTree *tree, const GnSelection *selection,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GnTreeValues) values = gn_reduce (tree, selection, cancellable, error);

  if (values == NULL)
    return FALSE;
  more->totals = g_new (double, gn_call_tree_get_n_nodes (tree));
  for (guint32 node = 0; node < gn_call_tree_get_n_nodes (tree); node++)
    more->totals[node] = values->presence[node] == GN_NODE_MEASURED ? values->inclusive[node] : NAN;
  return TRUE;
}

static gboolean
reduce_by_name (GnMoreMetric *more, GnCallTree *tree, const GnSelection *selection,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GnFlatProfile) flat = gn_flat_profile_new (tree, selection, cancellable, error);
  guint32 n_names = gn_call_tree_get_n_strings (tree);

  if (flat == NULL)
    return FALSE;
  more->totals = g_new (double, n_names);
  if (gn_metric_has_self_values (more->metric))
    more->selves = g_new (double, n_names);
  for (guint32 name = 0; name < n_names; name++)
    {
      more->totals[name] = flat->rows[name] != GN_NONE ? flat->inclusive[name] : NAN;
      if (more->selves != NULL)
        more->selves[name] = flat->rows[name] != GN_NONE ? flat->exclusive[name] : NAN;
    }
  return TRUE;
}

GArray *
gn_choose_more_metrics (GnView *view, GnRequest *request, GnCallTree *tree,
                        const GnSelection *selection, gboolean by_name, GError **error)
{
  const char *option = gn_also_metric_option.name;
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (GnMoreMetric));
  g_autofree guint8 *is_shown = g_new0 (guint8, gn_call_tree_get_n_metrics (tree));
  GnChoices *choices = gn_choices_new ();

  g_array_set_clear_func (metrics, clear_metric);
  for (guint i = 0; i < gn_call_tree_get_n_metrics (tree); i++)
    gn_choices_add (choices, gn_call_tree_get_metric (tree, i)->name, NULL);
  gn_result_take_choices (request->result, option, choices);
  if (choices->values->len < 2)
    gn_result_hide_option (request->result, option);

  is_shown[selection->metric] = TRUE;
  for (const char *const *name = gn_options_get_list (view, option); *name != NULL; name++)
    {
      GnSelection other = *selection;
      GnMoreMetric more = { NULL };

      other.metric = gn_call_tree_find_metric (tree, *name);
      if (other.metric == GN_NONE && !gn_request_falls_back (request))
        {
          gn_view_refuse (option, *name, choices, error);
          return NULL;
        }
      if (other.metric == GN_NONE || is_shown[other.metric])
        continue;

      is_shown[other.metric] = TRUE;
      more.metric = gn_call_tree_get_metric (tree, other.metric);
      if (!(by_name ? reduce_by_name : reduce_by_node) (&more, tree, &other, request->cancellable,
                                                        error))
        return NULL;
      g_array_append_val (metrics, more);
    }
  return g_steal_pointer (&metrics);
}
