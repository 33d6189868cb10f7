/* The imbalance and scaling views, on synthetic runs. */

#include "config.h"

#include "support/gn-test-open.h"
#include "support/gn-test-profile.h"
#include "support/gn-test-scene.h"
#include "views/balance/gn-class-balance-view.h"
#include "views/balance/gn-class-loads.h"
#include "views/gn-views.h"

#define STAGE(name, seconds)                                                                       \
  " " name ":\n   Classes:\n     Work: [ 50.0, 5.]\n     Total: [ 50.0, " seconds "]\n"
#define TASKS(n) " CPU parallelism:\n   MPI tasks: " n "\n"
#define SUMMARY(seconds) " SUMMARY:\n   Total: [ 100.0, " seconds "]\n"

/* clang-format off */
static const char series[] =
  "---\n" STAGE ("INIT", "10.") STAGE ("WFN_OPT", "80.") SUMMARY ("91.") TASKS ("2")
  "---\n" STAGE ("INIT", "10.") TASKS ("4")
  "---\n" STAGE ("INIT", "10.") STAGE ("WFN_OPT", "25.") TASKS ("8")
  "---\n" STAGE ("WFN_OPT", "30.") TASKS ("8")
  "---\n" STAGE ("WFN_OPT", "20.");

static const char loads[] =
  "---\n WFN_OPT: # % , Time (s), Load per MPI proc (relative)\n   Classes:\n"
  "     Even: [ 50.0, 50., 0.90, 1.10, 1.00]\n"
  "     Small: [ 5.0, 5.0, 2.00, 0.50, 0.50]\n"
  "     Skewed: [ 40.0, 40., 0.75, 0.75, 1.50]\n"
  "     Total: [ 95.0, 100., 1.00, 1.00, 1.00]\n"
  TASKS ("3") " Hostnames: [ a, b, c ]\n"
  "---\n WFN_OPT: # % , Time (s), Max, Min Load (relative)\n   Classes:\n"
  "     Skewed: [ 40.0, 40., 1.25, 0.50]\n"
  "     Total: [ 40.0, 100., 1.00, 1.00]\n"
  TASKS ("64")
  "---\n" STAGE ("WFN_OPT", "10.") TASKS ("1");
/* clang-format on */

typedef struct
{
  GnRunSet *runs;
  GnView *view;
  GnResult *result;
  GError *error;
} Query;

static void
query_clear (Query *query)
{
  g_clear_object (&query->result);
  g_clear_object (&query->view);
  g_clear_object (&query->runs);
  g_clear_error (&query->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Query, query_clear)

/* @line: the command, then "option=value" words. @only: the run to pick, or GN_NONE for all */
static Query
query_runs (GPtrArray *runs, guint only, const char *line)
{
  g_auto (GStrv) words = g_strsplit_set (line, " =", -1);
  Query query = { gn_run_set_new (runs), gn_views_create (words[0]) };

  for (char **word = words + 1; *word != NULL; word += 2)
    g_assert_true (gn_options_parse (GN_OPTIONS (query.view), word[0], word[1], NULL));
  for (guint i = 0; i < runs->len; i++)
    if (only == GN_NONE || only == i)
      gn_run_set_pick (query.runs, i, NULL);
  query.result = gn_view_compute (query.view, query.runs, GN_COMPUTE_DEFAULT, NULL, &query.error);
  return query;
}

static Query
query_file (const char *text, guint only, const char *line)
{
  g_autoptr (GnOpened) opened = gn_test_open_text (text, -1);

  return query_runs (opened->runs, only, line);
}

static void
assert_query_csv (const Query *query, const char *expected)
{
  g_autofree char *csv = NULL;

  g_assert_no_error (query->error);
  csv = gn_test_write_table (gn_result_get_table_for (query->result, GN_TABLE_CSV), GN_TABLE_CSV,
                             NULL, NULL);
  gn_assert_contains (csv, expected);
}

static void
assert_csv (const char *text, guint only, const char *line, const char *expected)
{
  g_auto (Query) query = query_file (text, only, line);

  assert_query_csv (&query, expected);
}

static void
assert_cell (const Query *query, gsize row, const char *column, const char *expected)
{
  GnTable *table = gn_result_get_table (query->result);
  g_autofree char *text = gn_table_format_cell (table, row, gn_table_find_column (table, column));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_loads (void)
{
  assert_csv (loads, 0, "imbalance", "percent,waiting\nSkewed,0,0.75,a,40,40,no\n");
  assert_csv (loads, 0, "imbalance", "\nEven,1,1.1,b,50,50,no\n");
  assert_csv (loads, GN_NONE, "imbalance",
              "\n1,Skewed,max,1.25,,40,40,no\n1,Skewed,min,0.5,,40,40,no\n");
}

static void
test_summary (void)
{
  g_auto (Query) query = query_file (loads, 0, "imbalance");
  g_auto (Query) serial = query_file (loads, 2, "imbalance");
  g_auto (Query) wrong = query_file (loads, 0, "imbalance hide=Odd");

  g_assert_cmpuint (gn_table_get_n_rows (gn_result_get_table (query.result)), ==, 2);
  assert_cell (&query, 0, "saving", "20 s");
  assert_cell (&query, 0, "max_rank", "2");
  assert_cell (&query, 0, "host", "c");
  assert_cell (&query, 1, "part", "Small");
  gn_assert_message (gn_result_get_notes (serial.result), "verbosity: 3");
  gn_assert_contains (wrong.error->message, "Even, Skewed, Small");
}

static void
test_legend_toggles (void)
{
  g_auto (Query) query = query_file (loads, 0, "imbalance");

  /* The small class starts hidden. */
  for (guint round = 0; round < 3; round++)
    {
      GnClassLoads *subject = GN_CLASS_BALANCE_RESULT (query.result)->loads;
      g_autoptr (GPtrArray) links =
          gn_view_list_links (query.view, query.result, (GnMark){ GN_NONE, 1 });

      g_assert_cmpint (subject->is_shown[1], ==, round == 1);
      g_assert_true (subject->is_shown[0] && subject->is_shown[2]);
      g_set_object (&query.view, GN_VIEW (gn_links_find (links, GN_LINK_CLICK)->target));
      g_object_unref (query.result);
      query.result = gn_view_compute (query.view, query.runs, GN_COMPUTE_DEFAULT, NULL, NULL);
    }
}

static void
test_load_charts (void)
{
  static const char *const lines[] = { "imbalance", "imbalance chart=lines",
                                       "imbalance chart=heat-map" };

  for (guint i = 0; i < 5; i++)
    {
      g_auto (Query) query = query_file (loads, i < 3 ? 0 : i - 2, lines[i % 3]);
      GnChart *chart = gn_result_get_chart (query.result);
      g_autofree char *tooltip =
          i < 3 ? gn_test_tooltip_text (chart, (GnMark){ 0, i == 2 ? 2 : 0 }) : NULL;

      gn_test_check_chart (chart);
      if (tooltip != NULL)
        gn_assert_contains (tooltip, "Rank|2|c\nTime / mean|1.5|\nTime|60 s|\n");
    }
}

static void
test_scaling (void)
{
  assert_csv (series, GN_NONE, "scaling", "\n2,8,25,3.2,0.8,");
  assert_csv (series, GN_NONE, "scaling", "\n4,,20,4,,");
  assert_csv (series, GN_NONE, "scaling weak=true", "\n2,8,25,12.8,3.2,");
  assert_csv (series, GN_NONE, "scaling baseline=2", "\n0,2,80,0.3125,1.25,");
  assert_csv (series, GN_NONE, "scaling part=Work", "\n2,8,5,1,0.25,");
  assert_csv (series, GN_NONE, "scaling counter=all", "\n0,2,91,1,1,");
  assert_csv (series, GN_NONE, "scaling counter=all", "\n2,8,35,2.6,0.65,");
}

/* The two runs on 8 cores are not known to be repeats, so they have no mean. */
static void
test_scaling_finding (void)
{
  static const char pair[] =
      "---\n" STAGE ("WFN_OPT", "80.") TASKS ("2") "---\n" STAGE ("WFN_OPT", "25.") TASKS ("8");

  assert_csv (series, GN_NONE, "summary scaling=strong", "\nscaling-unknown,");
  assert_csv (pair, GN_NONE, "summary", "8 cores, the most measured, where efficiency is 80%");
}

/* Rank 2 works for 50 + 2.5 + 60 s, and the mean is 95 s. */
static void
test_imbalance_finding (void)
{
  assert_csv (loads, 0, "summary",
              "Rank 2 on c takes longest: 1.18 times the mean, and even shares would save 15.6%");
  assert_csv (loads, 0, "summary", "in Skewed: 60 s there, against a mean of 40 s");
}

static void
test_top_routine_finding (void)
{
  assert_csv ("main;a;leaf 3\nmain;b;leaf 3\nmain;a 4\n", 0, "summary",
              "\ntop-routine,tree,0,60,%,\"leaf takes the most");
}

static void
test_hidden_fits (void)
{
  static const char amdahl[] =
      "---\n" STAGE ("WFN_OPT", "100.") TASKS ("1") "---\n" STAGE ("WFN_OPT", "55.")
          TASKS ("2") "---\n" STAGE ("WFN_OPT", "32.5") TASKS ("4");
  g_auto (Query) shown = query_file (amdahl, GN_NONE, "scaling");
  g_auto (Query) hidden = query_file (amdahl, GN_NONE, "scaling hide-fits=true");
  g_autoptr (GnScene) with = gn_test_layout (gn_result_get_chart (shown.result), 700, 400, NULL);
  g_autoptr (GnScene) without =
      gn_test_layout (gn_result_get_chart (hidden.result), 700, 400, NULL);
  g_autofree char *key = gn_test_scene_text (with);
  g_autofree char *plain_key = gn_test_scene_text (without);

  gn_assert_contains (key, "|Amdahl|T (s) = 10 + 90 / p|");
  g_assert_null (strstr (plain_key, "Amdahl"));
}

static void
test_typed_cores (void)
{
  g_auto (Query) query = query_file (series, GN_NONE, "scaling cores=1,2");

  assert_csv (series, GN_NONE, "scaling cores=,,,16", "\n4,16,20,4,0.5,");
  assert_csv (series, GN_NONE, "scaling cores=1,2,4,8,16", "\n2,4,25,3.2,0.8,");
  gn_assert_contains (query.error->message, "2 instead of 4");
  g_assert_false (gn_options_parse (GN_OPTIONS (query.view), "cores", "4,0", NULL));
}

static void
test_scaling_for_people (void)
{
  g_auto (Query) query = query_file (series, GN_NONE, "scaling");
  g_auto (Query) alone = query_file (series, 4, "scaling");

  assert_cell (&query, 2, "speedup", "2.7");
  assert_cell (&query, 2, "efficiency_percent", "67%");
  gn_assert_contains (gn_chart_get_subtitle (gn_result_get_chart (query.result)),
                      "WFN_OPT relative to 2 cores, assuming one problem size");
  gn_assert_message (gn_result_get_notes (query.result), "1 run has no time for WFN_OPT");
  gn_assert_message (gn_result_get_notes (alone.result), "two or more runs");
  gn_test_check_chart (gn_result_get_chart (query.result));
  gn_test_check_chart (gn_result_get_chart (alone.result));
}

static void
test_scaling_of_trees (void)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (Query) query = { 0 };

  for (guint i = 0; i < 2; i++)
    {
      GnTestRow rows[] = { { "main", 0, 1, 4, 1 }, { "main", 1, 1, i == 0 ? 12 : 8, 1 }, { NULL } };

      g_ptr_array_add (
          runs, gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows)));
    }
  query = query_runs (runs, GN_NONE, "scaling reduce=max cores=2,4");
  assert_cell (&query, 1, "time", "8 s");
  assert_cell (&query, 1, "efficiency_percent", "75%");
}

static GPtrArray *
make_ranks (void)
{
  /* clang-format off */
  static const GnTestRow rows[] = {
    { "main", 0, 0, 8, 1 }, { "main/work", 0, 0, 1, 1 }, { "main/MPI_Wait", 0, 0, 7, 1 },
    { "main", 1, 0, 8, 1 }, { "main/work", 1, 0, 2, 1 }, { "main/MPI_Wait", 1, 0, 6, 1 },
    { "main", 2, 0, 8, 1 }, { "main/work", 2, 0, 3, 1 }, { "main/MPI_Wait", 2, 0, 5, 1 },
    { "main", 7, 0, 8, 1 }, { "main/work", 7, 0, 6, 1 }, { "main/MPI_Wait", 7, 0, 2, 1 },
    { NULL },
  };
  /* clang-format on */
  GPtrArray *runs = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (runs,
                   gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows)));
  return runs;
}

static void
assert_answer (GPtrArray *runs, const char *line, const char *expected)
{
  g_auto (Query) query = query_runs (runs, GN_NONE, line);

  assert_query_csv (&query, expected);
  gn_test_check_chart (gn_result_get_chart (query.result));
}

static void
test_tree_balance (void)
{
  g_autoptr (GPtrArray) runs = make_ranks ();
  g_auto (Query) wrong = query_runs (runs, 0, "imbalance counter=INIT");

  assert_answer (runs, "imbalance",
                 "path,mean,min,max,max_rank,ratio,saving,waiting\nmain;work,3,1,6,7,2,3,no\n"
                 "main;MPI_Wait,5,2,7,0,1.4,2,yes\nmain,8,8,8,0,1,0,yes\n");
  assert_answer (runs, "imbalance pop=true", "\n0.375,0.5,0.75\n");
  assert_answer (runs, "imbalance routine=work", "\n7,,6,2,\n");
  assert_answer (runs, "imbalance routine=work arrange=sorted", "host\n7,,6,2,\n2,,3,1,\n");
  assert_answer (runs, "imbalance routine=work arrange=histogram",
                 "count\n1,2,1\n2,3,1\n3,4,1\n4,5,0\n");
  assert_answer (runs, "imbalance routine=main arrange=histogram", ",4\n");
  gn_assert_contains (wrong.error->message, "is for counters");
}

static void
test_color_by_imbalance (void)
{
  g_autoptr (GPtrArray) runs = make_ranks ();
  g_auto (Query) query = query_runs (runs, 0, "tree color-by=imbalance");
  g_autofree char *tooltip =
      gn_test_tooltip_text (gn_result_get_chart (query.result), (GnMark){ 2, 0 });

  gn_assert_contains (tooltip, "Max / mean|2|");
}

static void
follow (Query *query, GnMark mark, GnLinkKind kind)
{
  g_autoptr (GPtrArray) links = gn_view_list_links (query->view, query->result, mark);

  g_set_object (&query->view, GN_VIEW (gn_links_find (links, kind)->target));
  g_object_unref (query->result);
  query->result = gn_view_compute (query->view, query->runs, GN_COMPUTE_DEFAULT, NULL, NULL);
}

static void
test_tree_links (void)
{
  g_autoptr (GPtrArray) runs = make_ranks ();
  g_auto (Query) query = query_runs (runs, 0, "imbalance");

  follow (&query, (GnMark){ 0, GN_NONE }, GN_LINK_CLICK);
  g_assert_cmpstr (gn_options_get_text (query.view, "routine"), ==, "main;work");
  follow (&query, GN_NO_MARK, GN_LINK_BACK);
  g_assert_null (gn_options_get_text (query.view, "routine"));
  follow (&query, (GnMark){ 0, 3 }, GN_LINK_CLICK);
  g_assert_cmpstr (GN_VIEW_GET_CLASS (query.view)->command, ==, "tree");
  g_assert_cmpstr (gn_options_get_text (query.view, "rank"), ==, "7");
}

/* On p cores, "flat" takes 10 s and "grows" p / 4 s. */
static GPtrArray *
make_series (guint n_runs)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0, p = 1; i < n_runs; i++, p *= 2)
    {
      GnTestRow rows[] = { { "flat", 0, 1, 10, 1 }, { "grows", 0, 1, p / 4.0, 1 }, { NULL } };
      GnRun *run = gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows));
      g_autofree char *size = g_strdup_printf ("%u", p * 100);

      gn_run_set_parallelism (run, p, 1);
      gn_run_add_fact (run, "size", size);
      g_ptr_array_add (runs, run);
    }
  return runs;
}

static void
test_prediction (void)
{
  g_autoptr (GPtrArray) runs = make_series (5);
  g_autoptr (GPtrArray) few = make_series (4);
  g_auto (Query) cores = query_runs (runs, GN_NONE, "scaling weak=true predict=80");
  g_auto (Query) size =
      query_runs (runs, GN_NONE, "scaling against=size predict=8000 routine=grows");
  g_auto (Query) refused = query_runs (few, GN_NONE, "scaling weak=true predict=80");
  g_auto (Query) both = query_runs (runs, GN_NONE, "scaling weak=true strong=true");

  assert_cell (&cores, 5, "time", "30 s");
  assert_query_csv (&cores, "\n,80,,,,,,s,,80,");
  assert_cell (&size, 5, "time", "20 s");
  g_assert_cmpuint (gn_table_get_n_rows (gn_result_get_table (refused.result)), ==, 4);
  gn_assert_message (gn_result_get_notes (refused.result), "5 different core counts");
  gn_assert_contains (both.error->message, "not both");
  assert_answer (runs, "scaling weak=true fits=true predict=80", "\nmodel,10 + 0.25 * p,");
}

static void
test_by_routine (void)
{
  g_autoptr (GPtrArray) runs = make_series (5);
  g_auto (Query) query = query_runs (runs, GN_NONE, "scaling scaling=weak by-routine=true");

  assert_answer (runs, "scaling weak=true by-routine=true predict=20", "series\nflat,10,");
  assert_answer (runs, "scaling weak=true by-routine=true predict=80", "series\ngrows,");
  assert_answer (runs, "scaling strong=true by-routine=true", "series\nflat,,10,10,9.375,");
  assert_cell (&query, 0, "name", "grows");
  follow (&query, (GnMark){ 0, GN_NONE }, GN_LINK_CLICK);
  assert_cell (&query, 4, "time", "4 s");
  follow (&query, GN_NO_MARK, GN_LINK_BACK);
  assert_cell (&query, 1, "name", "flat");
}

static void
test_one_unit (void)
{
  static const char text[] =
      "---\n" STAGE ("WFN_OPT", "900.") TASKS ("1") "---\n" STAGE ("WFN_OPT", "0.00002")
          TASKS ("4") "---\n" STAGE ("WFN_OPT", "480.") TASKS ("2");
  g_auto (Query) scaling = query_file (text, GN_NONE, "scaling");
  g_auto (Query) diff = query_file (text, GN_NONE, "diff");
  g_autofree char *written =
      gn_test_write_table (gn_result_get_table (scaling.result), GN_TABLE_TEXT, NULL, NULL);

  assert_cell (&scaling, 0, "time", "900 s");
  assert_cell (&scaling, 1, "time", "2e-5 s");
  assert_cell (&scaling, 2, "time", "480 s");
  gn_assert_contains (written, " 900 s ");
  assert_cell (&diff, 0, "shown_base", "900 s");
  assert_cell (&diff, 0, "shown_other", "480 s");
}

static void
test_slow_rank_is_shown (void)
{
  static const char text[] =
      "---\n WFN_OPT: # % , Time (s), Load per MPI proc (relative)\n   Classes:\n"
      "     Even: [ 90.0, 90., 1.00, 1.00, 1.00]\n"
      "     Small: [ 4.0, 4.0, 0.10, 2.80, 0.10]\n"
      "     Tiny: [ 1.0, 1.0, 0.50, 0.50, 2.00]\n"
      "     Calm: [ 1.0, 1.0, 1.00, 1.00, 1.00]\n"
      "     Total: [ 96.0, 100., 1.00, 1.00, 1.00]\n" TASKS ("3");
  g_autoptr (GPtrArray) runs = make_ranks ();
  g_auto (Query) bars = query_file (text, 0, "imbalance");
  g_auto (Query) map = query_file (text, 0, "imbalance chart=heat-map");
  g_auto (Query) tree = query_runs (runs, 0, "imbalance");
  g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (map.result), 800, 400, NULL);
  g_autofree char *labels = gn_test_scene_text (scene);
  const gboolean *is_shown = GN_CLASS_BALANCE_RESULT (bars.result)->loads->is_shown;

  g_assert_true (is_shown[0] && !is_shown[1]);
  gn_assert_contains (labels, "|Small · 4.0%|Tiny · 1.0%|Even · 90.0%|");
  g_assert_null (strstr (labels, "Calm"));
  gn_assert_contains (labels, "Rank 1 has the most work");
  gn_assert_contains (gn_chart_get_subtitle (gn_result_get_chart (tree.result)),
                      "Rank 7 has the most work");
}

static void
test_cpp_names (void)
{
  static const GnTestRow rows[] = {
    { "_Z1fv", 0, 0, 1, 1 },
    { "_Z1gv", 0, 0, 9, 1 },
    { "_Z1gv/_Z1fv", 0, 0, 8, 1 },
    { "_Z1gv", 1, 0, 9, 1 },
    { NULL },
  };
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (Query) query = { 0 };

  g_ptr_array_add (runs,
                   gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows)));
  query = query_runs (runs, 0, "imbalance");
  assert_cell (&query, 0, "routine", "f() ‹ g()");
}

static void
test_amdahl_in_one_unit (void)
{
  static const char text[] =
      "---\n" STAGE ("WFN_OPT", "900.") TASKS ("1") "---\n" STAGE ("WFN_OPT", "500.")
          TASKS ("2") "---\n" STAGE ("WFN_OPT", "300.") TASKS ("4");
  g_auto (Query) query = query_file (text, GN_NONE, "scaling");
  g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (query.result), 700, 400, NULL);
  g_autofree char *key = gn_test_scene_text (scene);

  gn_assert_contains (key, "|T (s) = 100 + 800 / p|");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/imbalance/loads", test_loads);
  g_test_add_func ("/imbalance/summary", test_summary);
  g_test_add_func ("/scaling/finding", test_scaling_finding);
  g_test_add_func ("/scaling/hidden-fits", test_hidden_fits);
  g_test_add_func ("/imbalance/finding", test_imbalance_finding);
  g_test_add_func ("/summary/top-routine", test_top_routine_finding);
  g_test_add_func ("/imbalance/legend-toggles", test_legend_toggles);
  g_test_add_func ("/imbalance/charts", test_load_charts);
  g_test_add_func ("/scaling/numbers", test_scaling);
  g_test_add_func ("/scaling/typed-cores", test_typed_cores);
  g_test_add_func ("/scaling/for-people", test_scaling_for_people);
  g_test_add_func ("/scaling/trees", test_scaling_of_trees);
  g_test_add_func ("/scaling/prediction", test_prediction);
  g_test_add_func ("/scaling/by-routine", test_by_routine);
  g_test_add_func ("/imbalance/tree", test_tree_balance);
  g_test_add_func ("/imbalance/tree-links", test_tree_links);
  g_test_add_func ("/imbalance/colors", test_color_by_imbalance);
  g_test_add_func ("/scaling/one-unit", test_one_unit);
  g_test_add_func ("/imbalance/slow-rank-is-shown", test_slow_rank_is_shown);
  g_test_add_func ("/imbalance/cpp-names", test_cpp_names);
  g_test_add_func ("/scaling/amdahl-in-one-unit", test_amdahl_in_one_unit);
  return g_test_run ();
}
