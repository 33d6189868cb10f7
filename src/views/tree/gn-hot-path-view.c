#include "config.h"

#include "views/tree/gn-hot-path-view.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/gn-text.h"
#include "model/tree/gn-routine-name.h"

GN_DEFINE_VIEW_TYPE (GnHotPathView, gn_hot_path_view, GnTreeView, GN_TYPE_TREE_VIEW)

/* The last steps of @path. */
static GnChart *
draw_path (GnTreeValues *values, GArray *path)
{
  const GnMetric *metric = values->metric;
  guint n_bars = MIN (path->len, GN_EVIDENCE_BARS);
  GnBarChart *chart =
      gn_bar_chart_new (_ ("With what each calls"), metric->unit, metric->digits, n_bars);

  for (guint i = path->len - n_bars; i < path->len; i++)
    {
      guint32 node = g_array_index (path, guint32, i);

      gn_bar_chart_add (chart, (GnMark){ node, GN_NONE },
                        gn_call_tree_get_name (values->tree, node), values->inclusive[node]);
    }
  return GN_CHART (chart);
}

/* The outermost call of the routine in which @path ends: a deeper one has only a part of its time.
 */
static guint32
find_goal (GnCallTree *tree, GArray *path)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  const guint32 *steps = &g_array_index (path, guint32, 0);
  guint32 name = nodes[steps[path->len - 1]].name;

  while (nodes[*steps].name != name)
    steps++;
  return *steps;
}

static void
gn_hot_path_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnTreeValues *values = GN_TREE_RESULT (result)->values;
  GArray *path = GN_TREE_RESULT (result)->matches->nodes;
  const GnMetric *metric = values->metric;
  double total = gn_tree_values_sum_routines (values), percent;
  GnFinding *finding;
  const char *name;
  guint32 last;

  /* A root alone is no path. */
  if (gn_call_tree_get_kind (values->tree) == GN_TREE_FROM_BREAKDOWN || path->len < 2 ||
      metric->is_gauge || !(total > 0))
    return;

  last = find_goal (values->tree, path);
  name = gn_call_tree_get_name (values->tree, last);
  if (g_str_equal (name, GN_UNKNOWN_ROUTINE))
    return;
  percent = 100 * values->inclusive[last] / total;
  finding = gn_findings_add (
      findings, "hot-path", _ ("Hot Path"),
      /* Translators: a routine, an amount, a percent, and what was measured */
      _ ("The heaviest calls lead to %s. On that path, with what it calls, it takes %s, or %s of "
         "what all routines take (%s)."),
      gn_findings_name (findings, name),
      gn_findings_amount (findings, values->inclusive[last], metric->unit, metric->digits),
      gn_findings_percent (findings, percent),
      gn_findings_keep (findings, gn_text_printable (values->caption)));
  gn_finding_note_waiting (finding, name);
  gn_finding_set_result (finding, name, percent, "%");
  gn_finding_take_view (finding, g_object_new (GN_TYPE_TREE_VIEW, "hot-path", TRUE, NULL));
  finding->evidence = draw_path (values, path);
}

static void
gn_hot_path_view_class_init (GnHotPathViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "hot-path";
  view_class->summary = N_ ("Follow the calls that each hold at least half of their caller");
  view_class->examples = "gnomon-cli hot-path time.yaml\n"
                         "gnomon-cli hot-path output/ --reduce max -o hot.pdf";
  view_class->find_in_run = gn_hot_path_view_find_in_run;
  GN_TREE_VIEW_CLASS (klass)->lists_hot_path = TRUE;
}
