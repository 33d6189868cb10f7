#include <string.h>

#include "model/breakdown/gn-breakdown.h"
#include "support/gn-test-open.h"

#define FIXTURE "futile/time.yaml"

static const GnStage *
first_counter (GnRun *run)
{
  return gn_breakdown_get_stage (gn_run_get_breakdown (run), 0);
}

static const GnShare *
share_at (GPtrArray *shares, guint index)
{
  g_assert_cmpuint (index, <, shares->len);
  return g_ptr_array_index (shares, index);
}

static GnOpened *
open_changed (const char *old, const char *replacement)
{
  g_autofree char *text = gn_test_read_fixture (FIXTURE);
  g_autofree char *changed = gn_test_replace (text, old, replacement);

  return gn_test_open_text (changed, -1);
}

static void
test_counters (void)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture (FIXTURE), NULL);
  GnRun *run = gn_test_only_run (opened);
  const GnStage *counter = first_counter (run);
  const GnShare *class = share_at (counter->shares, 0);

  g_assert_cmpstr (gn_run_get_title (run), ==, "2-4");
  g_assert_cmpstr (gn_run_get_host (run, 1), ==, "beta");
  g_assert_cmpstr (gn_run_get_fact (run, "date"), ==, "2020-02-03 04:05:06.789");
  g_assert_true (gn_run_is_complete (run));

  gn_assert_close (counter->seconds, 10);
  gn_assert_close (counter->measured_percent, 90);
  gn_assert_close (counter->summary_seconds, 11);
  g_assert_cmpint (counter->load_kind, ==, GN_LOADS_PER_RANK);
  g_assert_cmpuint (counter->shares->len, ==, 2);
  gn_assert_close (class->percent, 20);
  gn_assert_close (g_array_index (class->loads, double, 1), 0.5);
  g_assert_cmpstr (share_at (class->parts, 0)->name, ==, "Allreduce, Large Size");
  g_assert_cmpstr (share_at (class->parts, 0)->info, ==, "Sums over all ranks");
}

static void
test_tree (void)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture (FIXTURE), NULL);
  GnRun *run = gn_test_only_run (opened);
  const GnNode *nodes = gn_call_tree_get_nodes (gn_run_get_call_tree (run));

  gn_assert_samples (run, "time",
                     "0 Main_program 1 10 1.5\n"
                     "0 Main_program;run (id=\"a\") 2 8 0\n"
                     "0 Main_program;run (id=\"a\");sweep 30 8.01 8.01\n"
                     "0 Main_program;output 1 0.5 0.5\n");
  gn_assert_samples (run, "Flops",
                     "0 Main_program - 5000 0\n"
                     "0 Main_program;run (id=\"a\") - 5000 0\n"
                     "0 Main_program;run (id=\"a\");sweep - 5000 5000\n");
  g_assert_cmpstr (gn_test_find_metric (run, "WriteB")->unit, ==, "B");
  g_assert_true (nodes[1].running && nodes[2].running && !nodes[3].running);
}

static void
test_oldest_layout (void)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture ("futile/oldest.yaml"), NULL);
  GnRun *run = gn_test_only_run (opened);
  const GnStage *counter = first_counter (run);

  g_assert_cmpstr (gn_run_get_title (run), ==, "128");
  g_assert_cmpstr (gn_run_get_host (run, 0), ==, "alpha");
  g_assert_cmpuint (gn_run_get_warnings (run)->len, ==, 0);
  g_assert_cmpint (counter->load_kind, ==, GN_LOADS_MAX_MIN);
  g_assert_null (share_at (counter->shares, 0)->loads);
  g_assert_true (isnan (g_array_index (share_at (counter->shares, 1)->loads, double, 0)));
  gn_assert_close (share_at (share_at (counter->shares, 1)->parts, 0)->seconds, 1.25);
}

static void
test_layout_of_2014 (void)
{
  g_autoptr (GnOpened) opened = gn_test_open_text ("---\n"
                                                   " ALL:\n"
                                                   "   Classes:\n"
                                                   "     A: [ 50.0, 1.0, 0.9, 1.1]\n"
                                                   "     Total: [ 50.0, 2.0, 1.0, 1.0]\n"
                                                   "     Categories:\n"
                                                   "       a:\n"
                                                   "         Data: [ 50.0, 1.0, NaN, 1.1]\n"
                                                   "         Class: A\n"
                                                   " CPU parallelism:\n"
                                                   "   MPI_tasks: 2\n"
                                                   " Run name: trial\n",
                                                   -1);
  GnRun *run = gn_test_only_run (opened);

  g_assert_cmpstr (gn_run_get_title (run), ==, "trial");
  g_assert_cmpuint (gn_run_get_ranks (run), ==, 2);
  g_assert_cmpuint (first_counter (run)->shares->len, ==, 1);
  g_assert_cmpuint (share_at (first_counter (run)->shares, 0)->parts->len, ==, 1);
  g_assert_cmpint (first_counter (run)->load_kind, ==, GN_LOADS_PER_RANK);
}

static void
test_repeated_counter (void)
{
  g_autoptr (GnOpened) opened =
      open_changed (" SUMMARY:", " WFN_OPT: # Load per MPI proc\n"
                                 "   Classes:\n"
                                 "     Communications: [20, 6, 0.5, 1.5]\n"
                                 "     Total: [20, 30, 1, 1]\n"
                                 " SUMMARY:");
  const GnStage *counter = first_counter (gn_test_only_run (opened));

  gn_assert_close (counter->seconds, 40);
  gn_assert_close (counter->measured_percent, 100 * 15.0 / 40);
  gn_assert_close (share_at (counter->shares, 0)->seconds, 8);
  gn_assert_close (share_at (counter->shares, 1)->percent, 100 * 7.0 / 40);
  gn_assert_close (g_array_index (share_at (counter->shares, 0)->loads, double, 0), 0.75);
}

static void
test_unquoted_text (void)
{
  g_autoptr (GnOpened) info = open_changed ("Kinetic solver", "it's step #1: a ** b");
  g_autoptr (GnOpened) name = open_changed ("- output:", "- *out: #1:");
  const GnShare *class = share_at (first_counter (gn_test_only_run (info))->shares, 1);

  g_assert_cmpstr (share_at (class->parts, 0)->info, ==, "it's step #1: a ** b");
  g_assert_cmpstr (gn_call_tree_get_name (gn_run_get_call_tree (gn_test_only_run (name)), 4), ==,
                   "*out: #1");
}

static void
test_depth_zero (void)
{
  g_autoptr (GnOpened) opened = open_changed ("calls:\n", "calls:\n        : null\n other:\n");
  GnRun *run = gn_test_only_run (opened);

  g_assert_null (gn_run_get_call_tree (run));
  g_assert_cmpuint (gn_run_get_warnings (run)->len, ==, 0);
}

static void
test_broken_section (void)
{
  g_autoptr (GnOpened) opened = open_changed ("[ 5.000E-01,  1,  5.00%]", "[ 5.000E-01, ]]");
  GnRun *run = gn_test_only_run (opened);

  gn_assert_message (gn_run_get_warnings (run), "input:33: Invalid YAML");
  g_assert_null (gn_run_get_call_tree (run));
  g_assert_cmpuint (gn_run_get_ranks (run), ==, 2);
  gn_assert_close (first_counter (run)->seconds, 10);
}

static void
test_killed_and_run_again (void)
{
  g_autofree char *text = gn_test_read_fixture (FIXTURE);
  const char *document = strstr (text, "---");
  g_autofree char *killed = g_strndup (document, strstr (document, "8.00") - document);
  g_autofree char *all = g_strconcat ("---\n", killed, document, "---\n", NULL);
  g_autoptr (GnOpened) opened = gn_test_open_text (all, -1);
  g_autoptr (GnOpened) empty = gn_test_open_text ("---\n", -1);

  g_assert_cmpuint (opened->runs->len, ==, 2);
  g_assert_false (gn_run_is_complete (opened->runs->pdata[0]));
  g_assert_cmpstr (gn_run_get_title (opened->runs->pdata[0]), ==, "Unknown");
  gn_assert_close (first_counter (opened->runs->pdata[0])->seconds, 10);
  g_assert_true (gn_run_is_complete (opened->runs->pdata[1]));
  gn_assert_contains (gn_test_only_error (empty), "input: There are no timings");
}

static void
test_encodings (void)
{
  gn_test_check_encodings (FIXTURE, "time");
}

static void
test_cuts (void)
{
  gn_test_check_cuts (FIXTURE, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/futile/counters", test_counters);
  g_test_add_func ("/futile/tree", test_tree);
  g_test_add_func ("/futile/oldest-layout", test_oldest_layout);
  g_test_add_func ("/futile/layout-of-2014", test_layout_of_2014);
  g_test_add_func ("/futile/repeated-counter", test_repeated_counter);
  g_test_add_func ("/futile/unquoted-text", test_unquoted_text);
  g_test_add_func ("/futile/depth-zero", test_depth_zero);
  g_test_add_func ("/futile/broken-section", test_broken_section);
  g_test_add_func ("/futile/killed-and-run-again", test_killed_and_run_again);
  g_test_add_func ("/futile/encodings", test_encodings);
  g_test_add_func ("/futile/cuts", test_cuts);
  return g_test_run ();
}
