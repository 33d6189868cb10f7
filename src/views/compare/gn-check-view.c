#include "config.h"

#include "views/compare/gn-check-view.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "model/tree/gn-tree-variant.h"
#include "views/balance/gn-balance-view.h"
#include "views/compare/gn-change-finding.h"
#include "views/tree/gn-tree-root.h"

GN_DEFINE_VIEW_TYPE (GnCheckView, gn_check_view, GnCompareView, GN_TYPE_COMPARE_VIEW)

static const GnOption options[] = {
  { "threshold", GN_OPTION_NUMBER, N_ ("Threshold"),
    N_ ("The rise that is let through, in percent; 5 by default"), "PERCENT", .min = 0,
    .max = 1e6 },
  { "routine", GN_OPTION_LIST, N_ ("Routines"),
    N_ ("Gate this call path, class or kernel in place of the total"), "PATH" },
};

/* Beyond the verdicts: a routine whose self value accounts for a regression. */
#define CAUSE (GN_VERDICT_REGRESSION + 1)

static const GnChoice verdicts[] = {
  [GN_VERDICT_PASS] = { "pass", N_ ("passed") },
  [GN_VERDICT_INCONCLUSIVE] = { "inconclusive", N_ ("inconclusive") },
  [GN_VERDICT_REGRESSION] = { "regression", N_ ("regression") },
  [CAUSE] = { "responsible", N_ ("responsible (self)") },
};

static const char *const test_ids[] = {
  [GN_TEST_NONE] = "none",
  [GN_TEST_PREDICTION] = "prediction",
  [GN_TEST_WELCH] = "welch",
};

typedef struct
{
  guint32 node;
  guint verdict; /* a GnVerdict, or CAUSE */
  GnRiseTest test;
} Row;

static GnMeasure
measure_of (const Row *row)
{
  return row->verdict == CAUSE ? GN_MEASURE_SELF : GN_MEASURE_TOTAL;
}

static void
add_row (GArray *rows, GnDifference *difference, guint32 node, guint verdict)
{
  Row row = { node, verdict };

  row.test = gn_test_rise (&difference->spreads[GN_SIDE_BASE][measure_of (&row)][node],
                           &difference->spreads[GN_SIDE_OTHER][measure_of (&row)][node]);
  g_array_append_val (rows, row);
}

static gboolean
judge (GnView *self, GArray *rows, GnCompareResult *result, guint32 node, GError **error)
{
  GnDifference *difference = result->difference;
  double threshold = gn_options_get_number (self, "threshold", GN_DEFAULT_THRESHOLD);
  const GnMoments *base = difference->spreads[GN_SIDE_BASE][GN_MEASURE_TOTAL];
  const GnMoments *other = difference->spreads[GN_SIDE_OTHER][GN_MEASURE_TOTAL];
  double total = difference->sizes->metric->is_gauge ? 0 : base[GN_TREE_TOP].mean;
  GnVerdict verdict = gn_judge_rise (&base[node], &other[node], threshold, total);
  g_autoptr (GArray) causes = NULL;

  if (node != GN_TREE_TOP && result->lost_names != NULL)
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, result->lost_names);
      return FALSE;
    }
  /* A gate must not pass for want of numbers. */
  if (base[node].n == 0 || other[node].n == 0)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                   _ ("“%s” cannot be checked: one side has no value for it"),
                   gn_tree_values_get_name (difference->sizes, node));
      return FALSE;
    }

  add_row (rows, difference, node, verdict);
  if (verdict != GN_VERDICT_REGRESSION || result->lost_names != NULL)
    return TRUE;
  causes = gn_difference_find_causes (difference, node, gn_options_get_list (self, "waiting"));
  for (guint i = 0; i < causes->len; i++)
    {
      add_row (rows, difference, g_array_index (causes, guint32, i), CAUSE);
      if (i > 0 && gn_rise_may_be_noise (&g_array_index (rows, Row, rows->len - 1).test))
        g_array_set_size (rows, rows->len - 1);
    }
  return TRUE;
}

static GnTable *
start_table (const GnMetric *metric)
{
  const GnColumn columns[] = {
    { "path", _ ("Routine"), GN_COLUMN_TEXT },
    { "base", _ ("Base"), GN_COLUMN_QUANTITY, metric->unit, metric->digits },
    { "other", _ ("Other"), GN_COLUMN_QUANTITY, metric->unit, metric->digits },
    { "change", _ ("Change"), GN_COLUMN_QUANTITY, metric->unit, metric->digits, .is_change = TRUE },
    { "change_percent", _ ("Percent"), GN_COLUMN_PERCENT, .is_change = TRUE },
    { "p", "p", GN_COLUMN_QUANTITY, "", 2 },
    { "verdict", _ ("Verdict"), GN_COLUMN_TEXT },
    { "test", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "t", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "df", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };

  return gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
}

static GnTable *
make_table (GnDifference *difference, GArray *rows, gboolean for_people)
{
  g_autoptr (GnCallTree) tree = for_people ? gn_call_tree_new_demangled (difference->sizes->tree)
                                           : g_object_ref (difference->sizes->tree);
  GnTable *table = start_table (difference->sizes->metric);

  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);
      GnMeasure measure = measure_of (row);
      g_autofree char *path = gn_call_tree_dup_path (tree, row->node);

      if (!for_people && row->verdict < GN_VERDICT_REGRESSION)
        continue;
      if (row->node == GN_TREE_TOP)
        gn_table_append_text (table, for_people ? _ ("Total") : "(total)");
      else
        gn_table_append_text (table, path);
      for (GnSide side = 0; side < GN_N_SIDES; side++)
        gn_table_append_number (table,
                                gn_difference_get_value (difference, side, measure, row->node));
      gn_table_append_number (table, gn_difference_get_change (difference, measure, row->node));
      gn_table_append_number (table, gn_difference_get_percent (difference, measure, row->node));
      gn_table_append_number (table, row->test.p);
      gn_table_append_text (table, for_people ? _ (verdicts[row->verdict].label)
                                              : verdicts[row->verdict].value);
      gn_table_append_text (table, test_ids[row->test.kind]);
      gn_table_append_number (table, row->test.t);
      gn_table_append_number (table, row->test.df);
      gn_table_append_text (table, difference->sizes->metric->unit);
    }
  gn_table_share_unit (table, "base", "other", NULL);
  return table;
}

/* Returns: the first of the gated rows with the worst verdict */
static const Row *
find_worst (GArray *rows)
{
  const Row *worst = &g_array_index (rows, Row, 0);

  for (const Row *row = worst; row < &g_array_index (rows, Row, rows->len); row++)
    if (row->verdict != CAUSE && row->verdict > worst->verdict)
      worst = row;
  return worst;
}

static char *
describe_verdict (GnVerdict verdict, double threshold)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *limit =
      gn_format_with_unit (g_ascii_formatd (number, sizeof number, "%g", threshold), "%");

  if (verdict == GN_VERDICT_REGRESSION)
    return g_strdup_printf (_ ("Regression: the rise is over the threshold of %s."), limit);
  if (verdict == GN_VERDICT_INCONCLUSIVE)
    return g_strdup_printf (_ ("Inconclusive: the rise is over the threshold of %s, but may be "
                               "noise. More repeats would tell."),
                            limit);
  return g_strdup_printf (_ ("Passed, with a threshold of %s."), limit);
}

static const char *
describe_test (GnDifference *difference, GnTestKind kind)
{
  if (kind == GN_TEST_WELCH)
    return _ ("Noise was judged by Welch’s t-test, one-sided at 0.05.");
  if (kind == GN_TEST_PREDICTION)
    return _ ("Noise was judged by the prediction interval of the repeats, one-sided at 0.05.");
  if (difference->n_runs[GN_SIDE_BASE] + difference->n_runs[GN_SIDE_OTHER] > 2)
    return _ ("Noise was not measured: the repeats do not vary.");
  return _ ("Noise was not measured: each side is one run.");
}

static void
report (GnResult *result, GArray *rows, double threshold)
{
  GnDifference *difference = GN_COMPARE_RESULT (result)->difference;
  const Row *worst = find_worst (rows);
  GnTable *table = make_table (difference, rows, TRUE);
  g_autofree char *title = gn_pair_dup_title (gn_result_get_pair (result));
  g_autofree char *verdict = describe_verdict (worst->verdict, threshold);

  gn_result_take_table (result, table);
  gn_result_take_records (result, make_table (difference, rows, FALSE));
  gn_table_add_caption (table, verdict);
  gn_result_set_titles (result, title, difference->sizes->caption);
  gn_table_add_caption (table, describe_test (difference, worst->test.kind));
  if (GN_COMPARE_RESULT (result)->lost_names != NULL)
    gn_table_add_caption (table, GN_COMPARE_RESULT (result)->lost_names);
  if (worst->verdict == GN_VERDICT_REGRESSION)
    gn_result_set_failed (result);
}

static gboolean
check_comparable (GnView *self, GnRequest *request, GError **error)
{
  GnCompareResult *result = GN_COMPARE_RESULT (request->result);
  const GnPair *pair = gn_result_get_pair (request->result);

  /* A job that was killed early would look faster. */
  if (!gn_run_is_complete (pair->base->run) || !gn_run_is_complete (pair->other->run))
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                 _ ("“%s” is unfinished, so it cannot be checked"),
                 gn_run_is_complete (pair->base->run) ? pair->other->label : pair->base->label);
  else if (pair->reason == GN_BASE_UNKNOWN && !gn_request_falls_back (request))
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("Nothing says which run is the base. Name it first, as one of two inputs, or "
                    "give --baseline %u for “%s” or --baseline %u for “%s”"),
                 pair->base->number, pair->base->label, pair->other->number, pair->other->label);
  else if (g_strcmp0 (gn_run_get_fact (pair->base->run, GN_FACT_PORTION),
                      gn_run_get_fact (pair->other->run, GN_FACT_PORTION)) != 0)
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                 _ ("“%s” and “%s” hold different parts of their executions, so they cannot be "
                    "checked. Name the folders that hold all parts"),
                 pair->base->label, pair->other->label);
  else if (!g_str_equal (result->metrics[GN_SIDE_BASE], result->metrics[GN_SIDE_OTHER]))
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                 _ ("“%s” measures %s and “%s” measures %s, so they cannot be checked. Record one "
                    "metric in both"),
                 pair->base->label, result->metrics[GN_SIDE_BASE], pair->other->label,
                 result->metrics[GN_SIDE_OTHER]);
  else if (result->skips_time && !gn_view_is_given (self, "metric"))
    g_set_error (
        error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
        _ ("The runs have no time in common, only %s. Record one time in both, or name that "
           "metric with --metric"),
        result->metrics[GN_SIDE_BASE]);
  else if (result->lost_names == NULL && !gn_difference_has_common_path (result->difference))
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                 _ ("“%s” and “%s” have no call path in common, so they cannot be checked. Record "
                    "one program, with the same names, in both"),
                 pair->base->label, pair->other->label);
  else
    return TRUE;
  return FALSE;
}

static gboolean
gn_check_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCompareResult *result = GN_COMPARE_RESULT (request->result);
  const char *const *paths = gn_options_get_list (self, "routine");
  double threshold = gn_options_get_number (self, "threshold", GN_DEFAULT_THRESHOLD);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  GnDifference *difference;

  if (gn_run_set_get_n_picked (request->runs) > GN_N_SIDES && !gn_request_falls_back (request))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                           _ ("A check has two sides: name two files or folders, or bring the runs "
                              "down to two with --run or --repeats"));
      return FALSE;
    }
  difference = gn_compare_view_resolve (self, request, GN_COMPARE_ELAPSED, error);
  if (difference == NULL || !check_comparable (self, request, error) ||
      (*paths == NULL && !judge (self, rows, result, GN_TREE_TOP, error)))
    return FALSE;

  for (; *paths != NULL; paths++)
    {
      guint32 node = gn_find_typed_node (difference->sizes->tree, *paths, error);

      if (node == GN_NONE || !judge (self, rows, result, node, error))
        return FALSE;
    }
  report (request->result, rows, threshold);
  return TRUE;
}

static void
gn_check_view_class_init (GnCheckViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "check";
  view_class->summary =
      N_ ("Fail if the second run, or folder of repeats, is slower than the first");
  view_class->examples = "gnomon-cli check before/ after/\n"
                         "gnomon-cli check old.json new.json --routine 'main;solve' --threshold 2\n"
                         "gnomon-cli check before/ after/ --format markdown";
  view_class->table_only = TRUE;
  view_class->compute = gn_check_view_compute;
  view_class->find_across_runs = gn_change_find;
  view_class->judges = TRUE;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_waiting_option, 1);
}
