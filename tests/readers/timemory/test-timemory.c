#include <string.h>

#include "readers/timemory/gn-timemory-label.h"
#include "support/gn-test-open.h"

#define TREE "timemory/wall.tree.json"
#define FLAT "timemory/wall.json"
#define RANK_0                                                                                     \
  "0:0 main 1 10 7\n"                                                                              \
  "0:0 main;io 3 3 3\n"                                                                            \
  "0:1,2 main;worker 6 12 12\n"

/* Synthetic JSON, with ' for ". */
#define PROFILE(metric, members) "{'timemory': {'" metric "': {" members "}}}"
#define RANK(rank, rows) "{'rank': " #rank ", 'graph': [" rows "]}"
#define ROW(prefix, depth, value)                                                                  \
  "{'prefix': '" prefix "', 'depth': " #depth ", 'entry': {'laps': 1, 'repr_data': " value "}}"
#define ITEM(prefix, depth, value, children)                                                       \
  "{'node': {'prefix': '" prefix "', 'depth': " #depth ", 'tid': [0], "                            \
  "'inclusive': {'entry': {'laps': 1, 'repr_data': " value "}}}, 'children': [" children "]}"
#define ONE_REGION(metric, unit, value)                                                            \
  PROFILE (metric, "'unit_repr': '" unit "', 'graph': [" ITEM ("main", 1, value, "") "]")

static char *
write_json (GnTestDir *dir, const char *name, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return gn_test_dir_write (dir, name, json, -1);
}

static GnOpened *
open_json (const char *text)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = write_json (dir, "input", text);

  return gn_test_open (NULL, path, NULL);
}

static void
check_json (const char *text, const char *metric, const char *expected)
{
  g_autoptr (GnOpened) opened = open_json (text);

  gn_assert_samples (gn_test_only_run (opened), metric, expected);
}

static void
test_labels (void)
{
  static const struct
  {
    const char *label, *name, *file;
    guint32 line;
  } cases[] = {
    { "[fib][a.py:3]", "fib", "a.py", 3 },
    { "[fib][a.py]", "fib", "a.py" },
    { "  x[i] += 1    [run/src/a.py:07]", "  x[i] += 1", "src/a.py", 7 },
    { "step@src/a.cpp:114/loop-0", "step/loop-0", "src/a.cpp", 114 },
    { "solve(int, char)@a.cpp:7", "solve(int, char)", "a.cpp", 7 },
    { "fib/a.py:10", "fib", "a.py", 10 },
    { "mesh/refine/edges", "mesh/refine/edges" },
    { "mesh/level:3", "mesh/level:3" },
    { "iter:3", "iter:3" },
    { "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *file = NULL;
      guint32 line;
      g_autofree char *name = gn_timemory_split_label (cases[i].label, &file, &line);

      g_assert_cmpstr (name, ==, cases[i].name);
      g_assert_cmpstr (file, ==, cases[i].file);
      g_assert_cmpuint (line, ==, cases[i].line);
    }
}

static void
test_tree_layout (void)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture (TREE), NULL);
  GnRun *run = gn_test_only_run (opened);
  GnCallTree *tree = gn_run_get_call_tree (run);
  const GnMetric *metric = gn_test_find_metric (run, "wall_clock");

  gn_assert_samples (run, "wall_clock", RANK_0 "1:0 main 1 8 8\n");
  g_assert_cmpstr (metric->unit, ==, "s");
  gn_assert_close (metric->stats[2].max, 3);
  gn_assert_close (metric->stats[2].stddev, 0.5);
  g_assert_cmpstr (gn_call_tree_get_string (tree, gn_call_tree_get_nodes (tree)[1].file), ==,
                   "app.cpp");
  g_assert_cmpuint (gn_run_get_cores (run), ==, 6);
}

static void
test_flat_layout (void)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture (FLAT), NULL);
  GnRun *run = gn_test_only_run (opened);

  gn_assert_samples (run, "wall_clock",
                     "0 main 2 18 6\n"
                     "0 main;solve 4 9 7\n"
                     "0 main;solve;refine 1 2 2\n"
                     "0 main;io 3 3 3\n");
  gn_assert_message (gn_run_get_warnings (run), "added ranks together");
}

static void
test_flat_ids (void)
{
  check_json (PROFILE ("m", "'ranks': [" RANK (3, ROW ("|03|0>>> a", 0,
                                                       "5") "," ROW ("|03|1>>> |_b", 1, "9")) "]"),
              "m", "3:0 a 1 5 5\n3:1 a;b 1 9 9\n");
  check_json (PROFILE ("m", "'ranks': [" RANK (1, ROW ("|1>>> a", 0, "5")) "], 'mpi_size': 2.0"),
              "m", "1 a 1 5 5\n");
  check_json (PROFILE ("m", "'ranks': [" RANK (0, ROW ("|1>>> a", 0, "5")) "]"), "m",
              "0:1 a 1 5 5\n");
  check_json (PROFILE ("m", "'ranks': [" RANK (1, ROW ("|4:7|2>>> a", 0, "5")) "]"), "m",
              "4:2 a 1 5 5\n");
}

static void
test_choice_of_layout (void)
{
  g_autoptr (GnOpened) folder = gn_test_open (NULL, gn_test_fixture ("timemory"), NULL);

  gn_assert_samples (gn_test_only_run (folder), "wall_clock", RANK_0 "1:0 main 1 8 8\n");
  check_json (PROFILE ("m", "'graph': [" ITEM ("a", 1, "7", "") "], 'ranks': [" RANK (
                                0, ROW ("|2>>> a", 0, "5")) "]"),
              "m", "0:2 a 1 5 5\n");
  check_json (PROFILE ("m", "'graph': [" ITEM ("a", 1, "7", "") "], 'ranks': [" RANK (
                                0, ROW (">>> a", 0, "5")) "]"),
              "m", "0:0 a 1 7 7\n");
  check_json (
      PROFILE ("m", "'upcxx': [" ITEM ("a", 1, "7", "") "], 'mpi': [" ITEM ("a", 1, "5", "") "]"),
      "m", "0:0 a 1 5 5\n");
}

static void
test_flat_scope (void)
{
  check_json (
      PROFILE ("tim::component::M", "'graph': [" ITEM ("a", 1, "5", ITEM ("b", 1, "NaN", "")) "]"),
      "m", "0:0 a 1 5 -\n0:0 b 1 - -\n");
}

static void
test_vector_gauge (void)
{
  check_json (PROFILE ("current_peak_rss",
                       "'type': ['start', ' stop'], 'unit_repr': ['MB', 'MB'], "
                       "'graph': [" ITEM ("a", 1, "{'first': 1, 'second': 2}", "") "]"),
              "current_peak_rss/stop", "0:0 a 1 2 -\n");
}

static void
test_suspect_values (void)
{
  g_autofree char *text = gn_test_read_fixture (TREE);
  g_autofree char *scaled = gn_test_replace (text, "10000000000", "10000000");
  g_autofree char *changed = gn_test_replace (scaled, "\"laps\": 2", "\"laps\": 0");
  g_autoptr (GnOpened) opened = gn_test_open_text (changed, -1);
  GnRun *run = gn_test_only_run (opened);

  g_assert_cmpstr (gn_test_find_metric (run, "wall_clock")->unit, ==, "ms");
  gn_assert_message (gn_run_get_warnings (run), "its values are in “ms”");
  gn_assert_message (gn_run_get_warnings (run), "“io@app.cpp:30” was never stopped");
}

static void
test_time_without_value (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = write_json (
      dir, "wall_clock.json",
      PROFILE ("wall_clock",
               "'unit_repr': 'sec', 'graph': [" ITEM ("a", 1, "5", ITEM ("b", 1, "null", "")) "]"));
  g_autoptr (GnOpened) opened = gn_test_open (NULL, path, NULL);

  gn_assert_message (gn_run_get_warnings (gn_test_only_run (opened)), "“b” is not a finite number");
}

static void
test_files_of_a_job (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *late =
      write_json (dir, "wall_clock-100.json", ONE_REGION ("wall_clock", "msec", "3000"));
  g_autofree char *early =
      write_json (dir, "wall_clock-9.json", ONE_REGION ("wall_clock", "sec", "2"));
  g_autofree char *other = write_json (dir, "functions.json", "{'timemory': {'functions': {}}}");
  g_autoptr (GnOpened) named = gn_test_open (NULL, other, late, early, NULL);
  g_autoptr (GnOpened) twice = gn_test_open (NULL, early, early, NULL);
  g_autoptr (GnOpened) alone = gn_test_open (NULL, other, NULL);
  g_autoptr (GnOpened) folder = NULL;
  GnRun *run;

  gn_assert_samples (gn_test_only_run (named), "wall_clock", "0:0 main 1 2 2\n1:0 main 1 3 3\n");
  g_assert_cmpuint (twice->runs->len, ==, 2);
  gn_assert_contains (gn_test_only_error (alone), "open its folder");

  g_free (write_json (dir, "cpu_clock-100.json", ONE_REGION ("cpu_clock", "sec", "1")));
  g_free (write_json (dir, "wall_clock-50.json", ""));
  folder = gn_test_open (NULL, dir->path, NULL);
  run = gn_test_only_run (folder);
  g_assert_cmpstr (gn_call_tree_get_metric (gn_run_get_call_tree (run), 0)->name, ==, "wall_clock");
  gn_assert_samples (run, "cpu_clock", "2:0 main 1 1 1\n");
  gn_assert_message (gn_run_get_warnings (run), "wall_clock-50.json: The file is empty");
}

static void
test_separate_jobs (void)
{
  static const char *const titles[] = { "new", "old_wall.json", "run-1.json", "run-2.json" };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  g_free (write_json (dir, "new_cpu.json", ONE_REGION ("cpu_clock", "sec", "1")));
  g_free (write_json (dir, "new_wall.json", ONE_REGION ("wall_clock", "sec", "1")));
  for (gsize i = 1; i < G_N_ELEMENTS (titles); i++)
    g_free (write_json (dir, titles[i], ONE_REGION ("wall_clock", "sec", "1")));
  opened = gn_test_open (NULL, dir->path, NULL);
  g_assert_cmpuint (opened->runs->len, ==, G_N_ELEMENTS (titles));
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    g_assert_cmpstr (gn_run_get_title (opened->runs->pdata[i]), ==, titles[i]);
}

static void
test_numbered_mpi_jobs (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *text = gn_test_read_fixture (TREE);
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "wall_clock-4001.json", text, -1));
  g_free (gn_test_dir_write (dir, "wall_clock-5002.json", text, -1));
  opened = gn_test_open (NULL, dir->path, NULL);
  g_assert_cmpuint (opened->runs->len, ==, 2);
  gn_assert_samples (opened->runs->pdata[1], "wall_clock", RANK_0 "1:0 main 1 8 8\n");
}

static void
test_chosen_metrics (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnLoadOptions) options = gn_load_options_new ();
  g_autofree char *wall = write_json (dir, "wall.json", ONE_REGION ("wall_clock", "sec", "2"));
  g_autofree char *cpu = write_json (dir, "cpu.json", ONE_REGION ("cpu_clock", "sec", "1"));
  g_autoptr (GnOpened) both = NULL;
  g_autoptr (GnOpened) none = NULL;

  g_assert_true (gn_options_parse (GN_OPTIONS (options), "load-metric", "cpu_clock", NULL));
  both = gn_test_open (options, wall, cpu, NULL);
  none = gn_test_open (options, wall, NULL);
  g_assert_cmpuint (gn_call_tree_get_n_metrics (gn_run_get_call_tree (gn_test_only_run (both))), ==,
                    1);
  gn_assert_samples (gn_test_only_run (both), "cpu_clock", "0:0 main 1 1 1\n");
  gn_assert_contains (gn_test_only_error (none), "there is: wall_clock");
}

static void
test_damage (void)
{
  g_autofree char *text = gn_test_read_fixture (TREE);
  g_autofree char *broken = gn_test_replace (text, "12.0", "twelve");
  g_autoptr (GnOpened) malformed = gn_test_open_text (broken, -1);
  g_autoptr (GnOpened) cut = gn_test_open_text (text, strlen (text) - 10);

  gn_assert_contains (gn_test_only_error (malformed), "input:20: Expected a number");
  gn_assert_samples (gn_test_only_run (cut), "wall_clock", RANK_0);
  g_assert_cmpuint (gn_test_find_metric (gn_test_only_run (cut), "wall_clock")->n_ranks, ==, 1);
  g_assert_false (gn_run_is_complete (gn_test_only_run (cut)));
  gn_test_check_cuts (TREE, 1);
  gn_test_check_cuts (FLAT, 1);
}

static void
test_encodings (void)
{
  gn_test_check_encodings (TREE, "wall_clock");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timemory/labels", test_labels);
  g_test_add_func ("/timemory/tree-layout", test_tree_layout);
  g_test_add_func ("/timemory/flat-layout", test_flat_layout);
  g_test_add_func ("/timemory/flat-ids", test_flat_ids);
  g_test_add_func ("/timemory/choice-of-layout", test_choice_of_layout);
  g_test_add_func ("/timemory/flat-scope", test_flat_scope);
  g_test_add_func ("/timemory/vector-gauge", test_vector_gauge);
  g_test_add_func ("/timemory/suspect-values", test_suspect_values);
  g_test_add_func ("/timemory/time-without-value", test_time_without_value);
  g_test_add_func ("/timemory/files-of-a-job", test_files_of_a_job);
  g_test_add_func ("/timemory/separate-jobs", test_separate_jobs);
  g_test_add_func ("/timemory/numbered-mpi-jobs", test_numbered_mpi_jobs);
  g_test_add_func ("/timemory/chosen-metrics", test_chosen_metrics);
  g_test_add_func ("/timemory/damage", test_damage);
  g_test_add_func ("/timemory/encodings", test_encodings);
  return g_test_run ();
}
