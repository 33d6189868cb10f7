#include "config.h"

#include "views/tree/gn-flat-view.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-pattern.h"
#include "analysis/tree/gn-unnamed.h"
#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "model/tree/gn-routine-name.h"
#include "views/gn-row-bars.h"
#include "views/tree/gn-deviations.h"
#include "views/tree/gn-more-metrics.h"
#include "views/tree/gn-routine-table.h"
#include "views/tree/gn-tree-view.h"

GN_DEFINE_VIEW_TYPE (GnFlatView, gn_flat_view, GnExploreView, GN_TYPE_EXPLORE_VIEW)

static void
clear_result (GnFlatResult *self)
{
  g_clear_object (&self->profile);
}

GN_DEFINE_RESULT_TYPE (GnFlatResult, gn_flat_result, clear_result)

static void
get_row (gpointer data, gsize index, GnRoutineRow *row)
{
  const GnFlatProfile *flat = data;
  guint32 name = flat->names[index];

  row->name = name;
  row->inclusive = flat->inclusive[name];
  row->exclusive = flat->exclusive[name];
  row->calls = flat->calls != NULL ? flat->calls[name] : NAN;
  row->stats = flat->stats != NULL ? &flat->stats[name] : NULL;
  row->percent = gn_metric_get_percent (flat->metric, row->exclusive, flat->exclusive_sum);
}

static GnTable *
make_table (GnFlatProfile *flat, GArray *more_metrics)
{
  static const GnField fields[] = {
    GN_FIELD_NAME,         GN_FIELD_CALLS,        GN_FIELD_INCLUSIVE, GN_FIELD_EXCLUSIVE,
    GN_FIELD_SELF_PERCENT, GN_FIELD_MIN,          GN_FIELD_MAX,       GN_FIELD_STDDEV,
    GN_FIELD_UNIT,         GN_FIELD_MORE_METRICS, GN_FIELD_END,
  };

  return gn_routine_table_new (&(GnRoutineSource){ flat->tree, flat->metric, fields, FALSE,
                                                   flat->n_names, get_row, g_object_ref (flat),
                                                   g_object_unref, more_metrics });
}

static const char *
name_axis (const GnMetric *metric)
{
  if (metric->is_gauge)
    return metric->name;
  if (metric->overlaps)
    return gn_metric_is_time (metric) ? _ ("Total time") : _ ("Total value");
  return gn_metric_is_time (metric) ? _ ("Self time") : _ ("Value without callees");
}

static double
get_repeat_value (GnResult *group, GnResult *repeat, guint row, const GnMetric **metric)
{
  GnFlatProfile *mean = GN_FLAT_RESULT (group)->profile, *own = GN_FLAT_RESULT (repeat)->profile;
  guint32 found = gn_flat_result_find_named_row (
      repeat, gn_call_tree_get_string (mean->tree, mean->names[row]));

  *metric = own->metric;
  return found != GN_NONE ? own->ranking[own->names[found]] : NAN;
}

/* @deviations: (nullable): by row */
static GnChart *
make_chart (GnFlatProfile *flat, guint32 n_routines, GnTable *table, const double *deviations)
{
  const GnMetric *metric = flat->metric;
  GnBarChart *chart =
      gn_bar_chart_new (name_axis (metric), metric->unit, metric->digits, n_routines);

  for (guint32 row = 0; row < MIN (n_routines, GN_BAR_CHART_MAX_BARS); row++)
    {
      guint32 name = flat->names[row];
      GnTooltip *tooltip =
          gn_bar_chart_add (chart, (GnMark){ row, name },
                            gn_call_tree_get_string (flat->tree, name), flat->ranking[name]);

      gn_tooltip_add_table_row (tooltip, table, row, 1);
      if (deviations != NULL)
        gn_bar_chart_set_error (chart, 0, deviations[row]);
    }
  return GN_CHART (chart);
}

static gboolean
gn_flat_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSelection selection;
  g_autoptr (GnCallTree) tree = gn_explore_view_resolve (self, request, &selection, error);
  g_autoptr (GArray) more_metrics =
      tree != NULL ? gn_choose_more_metrics (self, request, tree, &selection, TRUE, error) : NULL;
  GnFlatProfile *flat = more_metrics != NULL
                            ? gn_flat_profile_new (tree, &selection, request->cancellable, error)
                            : NULL;
  g_autofree double *deviations = NULL;
  GnChart *chart;

  if (flat == NULL)
    return FALSE;

  GN_FLAT_RESULT (request->result)->profile = flat;
  gn_result_take_table (request->result, make_table (flat, more_metrics));
  deviations = gn_deviations_new (self, request, flat->metric,
                                  MIN (flat->n_names, GN_BAR_CHART_MAX_BARS), get_repeat_value);
  chart = make_chart (flat, flat->n_names, gn_result_get_table (request->result), deviations);
  gn_bar_chart_name_deviations (GN_BAR_CHART (chart), request->entry->run);
  gn_result_take_chart (request->result, chart);
  gn_select_view_set_titles (request, tree, flat->metric,
                             gn_metric_is_time (flat->metric) ? _ ("Time by routine")
                                                              : _ ("Values by routine"),
                             flat->caption);
  return TRUE;
}

static GnFinding *
add_longest (GnFlatProfile *flat, GnFindings *findings)
{
  GnFinding *finding = gn_findings_add (
      findings, "top-routine-unknown", _ ("Top Routine"),
      /* Translators: a routine, and an amount */
      _ ("%s runs longest, with what it calls: %s. The profile has only such totals, so it cannot "
         "tell which routine takes the most by itself. One with call paths would."),
      gn_findings_name (findings, gn_call_tree_get_string (flat->tree, flat->names[0])),
      gn_findings_amount (findings, flat->inclusive[flat->names[0]], flat->metric->unit,
                          flat->metric->digits));

  finding->is_open = TRUE;
  gn_finding_take_view (finding, g_object_new (GN_TYPE_TREE_VIEW, NULL));
  return finding;
}

static GnFinding *
add_top_routine (GnFlatProfile *flat, guint32 row, GnFindings *findings)
{
  const char *name = gn_call_tree_get_string (flat->tree, flat->names[row]);
  double own = flat->exclusive[flat->names[row]], percent = 100 * own / flat->exclusive_sum;
  g_autofree char *pattern = gn_pattern_quote (name);
  GnFinding *finding =
      gn_findings_add (findings, "top-routine", _ ("Top Routine"),
                       /* Translators: a routine, an amount, a percent, and what was measured */
                       _ ("%s takes the most by itself, without what it calls: %s, or %s of what "
                          "all routines take (%s)."),
                       gn_findings_name (findings, name),
                       gn_findings_amount (findings, own, flat->metric->unit, flat->metric->digits),
                       gn_findings_percent (findings, percent),
                       gn_findings_keep (findings, gn_text_printable (flat->caption)));

  gn_finding_note_waiting (finding, name);
  gn_finding_set_result (finding, name, percent, "%");
  /* It leads to the tree, with the routine lit wherever it is called. */
  gn_finding_take_view (finding, g_object_new (GN_TYPE_TREE_VIEW, "search", pattern, NULL));
  return finding;
}

/* What leads is not one routine, but all that have no name. */
static GnFinding *
add_top_named (GnFlatProfile *flat, GnFindings *findings)
{
  GnUnnamed sums = gn_unnamed_measure (flat->tree, flat->metric);
  GnFinding *finding;

  if (flat->n_names > 1 && sums.unnamed < sums.heaviest_named)
    {
      finding = add_top_routine (flat, 1, findings);
      gn_finding_append (finding, _ ("Routines without names take more, but much of that is "
                                     "waiting in MPI or OpenMP."));
      return finding;
    }
  finding = gn_findings_add (
      findings, "top-routine-unknown", _ ("Top Routine"),
      /* Translators: %s is a sentence of advice */
      _ ("Routines without names take more than any other, so one of them may be the top one. %s"),
      gn_unknown_routine_get_advice ());
  finding->is_open = TRUE;
  gn_finding_take_view (finding, g_object_new (GN_TYPE_TREE_VIEW, NULL));
  return finding;
}

static void
gn_flat_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnFlatProfile *flat = GN_FLAT_RESULT (result)->profile;
  GnFinding *finding;

  if (gn_call_tree_get_kind (flat->tree) == GN_TREE_FROM_BREAKDOWN || flat->metric->is_gauge ||
      flat->n_names == 0 || !(flat->ranking[flat->names[0]] > 0))
    return;
  /* The top kernel says the same. */
  if (gn_call_tree_has_only_streams (flat->tree))
    return;

  if (flat->metric->overlaps)
    finding = add_longest (flat, findings);
  else if (g_str_equal (gn_call_tree_get_string (flat->tree, flat->names[0]), GN_UNKNOWN_ROUTINE))
    finding = add_top_named (flat, findings);
  else
    finding = add_top_routine (flat, 0, findings);
  finding->evidence =
      make_chart (flat, MIN (flat->n_names, GN_EVIDENCE_BARS), gn_result_get_table (result), NULL);
}

static void
gn_flat_view_class_init (GnFlatViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "flat";
  view_class->summary = N_ ("Rank the routines by their self time, wherever they were called");
  view_class->examples = "gnomon-cli flat time.yaml --top 20\n"
                         "gnomon-cli flat output/ --rank 3 --thread 0 --format json\n"
                         "gnomon-cli flat output/ -o routines.png -o routines.csv";
  view_class->result_type = GN_TYPE_FLAT_RESULT;
  view_class->compute = gn_flat_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_also_metric_option, 1);
  view_class->find_in_run = gn_flat_view_find_in_run;
}

guint32
gn_flat_result_find_named_row (GnResult *result, const char *name)
{
  GnFlatProfile *flat = GN_FLAT_RESULT (result)->profile;
  guint32 id = gn_call_tree_find_string (flat->tree, name);

  return id != GN_NONE ? flat->rows[id] : GN_NONE;
}
