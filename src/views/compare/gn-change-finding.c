#include "config.h"

#include "views/compare/gn-change-finding.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/breakdown/gn-offload.h"
#include "model/gn-format.h"
#include "model/tree/gn-routine-name.h"
#include "views/compare/gn-diff-view.h"

static const char *
name_amount (GnFindings *findings, GnDifference *difference, double value)
{
  const GnMetric *metric = difference->sizes->metric;

  return gn_findings_amount (findings, value, metric->unit, metric->digits);
}

static const char *
name_total (GnFindings *findings, GnDifference *difference, GnSide side)
{
  return name_amount (findings, difference,
                      gn_difference_get_value (difference, side, GN_MEASURE_TOTAL, GN_TREE_TOP));
}

static GnChart *
draw_changes (GnDifference *difference, GArray *nodes)
{
  const GnMetric *metric = difference->sizes->metric;
  guint n_bars = MIN (nodes->len, GN_EVIDENCE_BARS);
  GnBarChart *chart = gn_bar_chart_new (_ ("Change"), metric->unit, metric->digits, n_bars);

  for (guint i = 0; i < n_bars; i++)
    {
      guint32 node = g_array_index (nodes, guint32, i);

      gn_bar_chart_add (chart, (GnMark){ node, GN_NONE },
                        gn_tree_values_get_name (difference->sizes, node),
                        gn_difference_get_change (difference, GN_MEASURE_SELF, node));
    }
  return GN_CHART (chart);
}

static void
describe_measure (GnFinding *finding, GnDifference *difference)
{
  g_autofree char *what = gn_text_printable (difference->sizes->caption);

  /* Translators: %s says what was measured */
  gn_finding_append (finding, _ ("The measure is %s."), what);
}

static void
describe_noise (GnFinding *finding, GnDifference *difference)
{
  const GnMoments *base = &difference->spreads[GN_SIDE_BASE][GN_MEASURE_TOTAL][GN_TREE_TOP];
  const GnMoments *other = &difference->spreads[GN_SIDE_OTHER][GN_MEASURE_TOTAL][GN_TREE_TOP];
  GnRiseTest test =
      other->mean > base->mean ? gn_test_rise (base, other) : gn_test_rise (other, base);

  if (test.kind == GN_TEST_NONE)
    gn_finding_append (finding, _ ("Noise is not known; grouped repeats would measure it."));
  else if (gn_rise_may_be_noise (&test))
    gn_finding_append (finding, _ ("The repeats vary so much that this may be noise."));
}

static GnFinding *
add_totals (GnDifference *difference, const GnPair *pair, GnFindings *findings)
{
  const char *base = gn_findings_name (findings, pair->base->label);
  const char *other = gn_findings_name (findings, pair->other->label);
  double percent = gn_difference_get_percent (difference, GN_MEASURE_TOTAL, GN_TREE_TOP);
  GnFinding *finding;

  if (pair->reason != GN_BASE_UNKNOWN)
    return gn_findings_add (findings, "change", _ ("Change"),
                            /* Translators: two runs, two amounts, and a percent with its sign */
                            _ ("From the base “%s” to “%s”, the total goes from %s to %s, or %s."),
                            base, other, name_total (findings, difference, GN_SIDE_BASE),
                            name_total (findings, difference, GN_SIDE_OTHER),
                            gn_findings_keep (findings, gn_format_change (percent)));

  finding = gn_findings_add (
      findings, "change-unknown", _ ("Change"),
      /* Translators: twice a run and an amount */
      _ ("“%s” takes %s, and “%s” takes %s. No dates tell which came first. To see a "
         "gain or a loss, say which is the base."),
      base, name_total (findings, difference, GN_SIDE_BASE), other,
      name_total (findings, difference, GN_SIDE_OTHER));
  finding->is_open = TRUE;
  finding->asks = "baseline";
  return finding;
}

static gboolean
differ_only_in_date (GnRun *base, GnRun *other)
{
  guint n_facts;
  const GnFact *facts = gn_run_get_facts (base, &n_facts);

  for (guint i = 0; i < n_facts; i++)
    if (!g_str_equal (facts[i].key, "date") &&
        g_strcmp0 (facts[i].value, gn_run_get_fact (other, facts[i].key)) != 0)
      return FALSE;
  return TRUE;
}

/* The first and the last of many runs are a before and an after only in a history of one setup,
 * and not in a study of sizes or compilers. On other cores everything changes, which is for the
 * scaling view to explain. */
static gboolean
is_singled_out (const GnPair *pair)
{
  GnRun *base = pair->base->run, *other = pair->other->run;

  if (pair->n_candidates == GN_N_SIDES)
    return TRUE;
  return gn_run_get_cores (base) == gn_run_get_cores (other) &&
         (pair->reason == GN_BASE_STATED ||
          (pair->reason == GN_BASE_EARLIEST && differ_only_in_date (base, other)));
}

void
gn_change_find (GnView *view, GnResult *result, GnFindings *findings)
{
  GnDifference *difference = GN_COMPARE_RESULT (result)->difference;
  const char *lost_names = GN_COMPARE_RESULT (result)->lost_names;
  const GnPair *pair = gn_result_get_pair (result);
  g_autoptr (GArray) causes = NULL;
  GnFinding *finding;
  const char *name;
  double change;

  if (!is_singled_out (pair) ||
      gn_run_get_payload (pair->base->run) != gn_run_get_payload (pair->other->run) ||
      (lost_names == NULL && gn_difference_has_little_in_common (difference)))
    return;

  finding = add_totals (difference, pair, findings);
  finding->run = pair->other->number;
  finding->pair = pair;
  gn_finding_take_view (finding, g_object_new (GN_TYPE_DIFF_VIEW, "self", TRUE, NULL));
  if (lost_names != NULL)
    gn_finding_append (finding, "%s", lost_names);
  causes = lost_names != NULL ? g_array_new (FALSE, FALSE, sizeof (guint32))
                              : gn_difference_find_causes (difference, GN_TREE_TOP,
                                                           gn_options_get_list (view, "waiting"));
  finding->evidence =
      !finding->is_open && causes->len > 1
          ? draw_changes (difference, causes)
          : gn_difference_draw_sides (difference, pair, GN_MEASURE_TOTAL, GN_TREE_TOP);
  if (finding->is_open || causes->len == 0)
    {
      describe_measure (finding, difference);
      return;
    }

  name = gn_tree_values_get_name (difference->sizes, g_array_index (causes, guint32, 0));
  change =
      gn_difference_get_change (difference, GN_MEASURE_SELF, g_array_index (causes, guint32, 0));
  if (g_str_equal (name, GN_UNKNOWN_ROUTINE))
    gn_finding_append (finding, _ ("The largest part of that is in routines that have no names."));
  else
    gn_finding_append (finding,
                       /* Translators: a routine, and an amount */
                       change > 0 ? _ ("The largest part of that is in %s, which takes %s more.")
                                  : _ ("The largest part of that is in %s, which takes %s less."),
                       gn_findings_name (findings, name),
                       name_amount (findings, difference, fabs (change)));
  describe_measure (finding, difference);
  describe_noise (finding, difference);
  gn_finding_set_result (finding, name, change, difference->sizes->metric->unit);
}
