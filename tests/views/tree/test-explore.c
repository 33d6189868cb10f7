/* The profile is synthetic, and small enough to work every expected value out by hand. */

#include "config.h"

#include "charts/scene/gn-scene-private.h"
#include "model/gn-demangle.h"
#include "model/tree/gn-tree-builder.h"
#include "model/tree/gn-tree-values.h"
#include "support/gn-test-open.h"
#include "support/gn-test-scene.h"
#include "views/gn-views.h"
#include "views/tree/gn-tree-view.h"

typedef struct
{
  const char *path;
  double time, flops;
} Stack;

/* Self values; the total time is 20. */
static const Stack stacks[] = {
  { "main", 1, 0 },
  { "main;solve", 2, 8 },
  { "main;solve;step", 1, 1 },
  { "main;solve;step;solve", 4, 40 },
  { "main;solve;step;solve;MPI_Wait", 3, 0 },
  { "main;solve;MPI_Send", 1, 0 },
  { "main;solve;MPI_Send;MPI_Wait", 2, 0 },
  { "main;MPI_Init", 1, 0 },
  { "_ZN4mesh4readEi", 5, 1 },
};

static GnRunSet *
runs_of (GnTreeBuilder *builder)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  GnRun *run = gn_run_new ("test", "test");
  GnRunSet *set;

  gn_run_take_part (run, gn_tree_builder_finish (builder));
  g_ptr_array_add (runs, run);
  set = gn_run_set_new (runs);
  gn_run_set_pick (set, 0, NULL);
  return set;
}

static GnRunSet *
sample_runs (void)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint32 location = gn_tree_builder_location (builder, 0, NULL, 0);

  gn_tree_builder_metric (builder,
                          &(GnMetricInfo){ "time", NULL, "s", .given = GN_GIVEN_EXCLUSIVE });
  gn_tree_builder_metric (builder,
                          &(GnMetricInfo){ "flops", NULL, "", .given = GN_GIVEN_EXCLUSIVE });
  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    {
      g_auto (GStrv) names = g_strsplit (stacks[i].path, ";", -1);
      guint32 node = GN_TREE_TOP;

      for (char **name = names; *name != NULL; name++)
        node = gn_tree_builder_child (builder, node, gn_tree_builder_intern (builder, *name, -1));
      gn_tree_builder_add (builder, 0, &(GnSample){ location, node, NAN, stacks[i].time, NAN },
                           NULL);
      gn_tree_builder_add (builder, 1, &(GnSample){ location, node, NAN, stacks[i].flops, NAN },
                           NULL);
    }
  return runs_of (builder);
}

/* @options: "name value|name value" */
static GnResult *
ask (GnRunSet *runs, const char *command, const char *options, GError **error)
{
  g_autoptr (GnView) view = gn_views_create (command);
  g_auto (GStrv) pairs = g_strsplit (options, "|", -1);

  for (char **pair = pairs; *pair != NULL; pair++)
    {
      g_auto (GStrv) words = g_strsplit (*pair, " ", 2);

      g_assert_true (gn_options_parse (GN_OPTIONS (view), words[0],
                                       words[1] != NULL ? words[1] : "true", NULL));
    }
  return gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, error);
}

/* @columns: "path inclusive". Rows end with "|". */
static void
check (const char *command, const char *options, const char *columns, const char *expected)
{
  g_autoptr (GnRunSet) runs = sample_runs ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GnResult) result = ask (runs, command, options, &error);
  g_auto (GStrv) ids = g_strsplit (columns, " ", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  GnTable *table;

  g_assert_no_error (error);
  table = gn_result_get_table (result);
  for (gsize row = 0; row < gn_table_get_n_rows (table); row++)
    for (char **id = ids; *id != NULL; id++)
      {
        GnCell cell = gn_table_get_cell (table, row, gn_table_find_column (table, *id));
        g_autofree char *path =
            cell.tree != NULL ? gn_call_tree_dup_path (cell.tree, cell.node) : g_strdup (cell.text);

        if (path != NULL)
          g_string_append (text, path);
        else
          g_string_append_printf (text, "%g", cell.number);
        g_string_append_c (text, id[1] != NULL ? ' ' : '|');
      }
  g_assert_cmpstr (text->str, ==, expected);
  gn_test_check_chart (gn_result_get_chart (result));
}

static void
test_hot_path (void)
{
  /* MPI_Wait holds 3 of the last 7, which is less than half. */
  check ("hot-path", "chart flame", "path inclusive percent",
         "main 15 100|main;solve 13 86.6667|main;solve;step 8 53.3333|main;solve;step;solve 7 "
         "46.6667|");
}

static void
test_invert (void)
{
  check ("tree", "invert|depth 1", "path inclusive",
         "solve 6|MPI_Wait 5|_ZN4mesh4readEi 5|main 1|step 1|MPI_Send 1|MPI_Init 1|");
  check ("tree", "invert|root MPI_Wait|depth 1", "path inclusive exclusive",
         "MPI_Wait 5 0|MPI_Wait;solve 3 0|MPI_Wait;MPI_Send 2 0|");
  check ("tree", "invert|root solve;main", "path inclusive exclusive", "solve;main 2 2|");
}

static void
test_callers (void)
{
  check ("callers", "routine solve", "relation name inclusive",
         "caller main 13|caller step 7|routine solve 13|callee step 8|callee MPI_Send 3|callee "
         "MPI_Wait 3|");
}

static void
test_search (void)
{
  g_autoptr (GnRunSet) runs = sample_runs ();
  g_autoptr (GnResult) recursive = ask (runs, "tree", "search SOLV", NULL);

  gn_assert_contains (gn_chart_get_subtitle (gn_result_get_chart (recursive)), "2 matches, 13");
  gn_assert_contains (gn_chart_get_subtitle (gn_result_get_chart (recursive)), "65.0%");
  check ("tree", "search solve > * > MPI_*", "inclusive", "3|3|2|");
  check ("tree", "search solve > MPI_*", "path",
         "main;solve;step;solve;MPI_Wait|main;solve;MPI_Send|");
  check ("tree", "search /I_[IS]/|color-by name", "inclusive", "3|1|");
  check ("tree", "search mesh::read", "inclusive", "5|");
  check ("tree", "search nothing", "path", "");
}

static void
test_reshape (void)
{
  check ("tree", "hide-routine MPI_*|hide-routine step|root main", "path inclusive exclusive",
         "main 15 2|main;solve 13 6|main;solve;solve 7 7|");
  check ("tree", "hide-routine main|depth 1", "path inclusive",
         "solve 13|_ZN4mesh4readEi 5|MPI_Init 1|(hidden) 1|");
  check ("flat", "merge-routines MPI=MPI_*", "name inclusive exclusive",
         "MPI 7 7|solve 13 6|_ZN4mesh4readEi 5 5|main 15 1|step 8 1|");
  check ("tree", "fold-recursion|root main;solve|depth 1", "path inclusive exclusive",
         "main;solve 13 6|main;solve;MPI_Wait 3 3|main;solve;MPI_Send 3 1|main;solve;step 1 1|");
  check ("tree", "prune 20|root main", "path inclusive exclusive",
         "main 15 2|main;solve 13 5|main;solve;step 8 1|main;solve;step;solve 7 7|");
}

static void
test_derive (void)
{
  g_autoptr (GnRunSet) runs = sample_runs ();
  g_autoptr (GError) error = NULL;

  /* 41 / 8 and 1 / 1; 40 / 7 and 40 / 4 */
  check ("tree", "derive rate=flops/time|metric rate|root step|depth 1", "inclusive exclusive",
         "5.125 1|5.71429 10|");
  check ("tree", "derive ms=1000*time|metric ms|depth 1|color-by flops", "inclusive percent",
         "15000 75|5000 25|");
  g_assert_null (ask (runs, "tree", "derive x=flops/cycles", &error));
  gn_assert_contains (error->message, "no metric “cycles”. The profile has: time, flops");
}

static void
test_demangle (void)
{
  g_autofree char *marked = gn_demangle ("_ZN4mesh4readEi_[k]");

  g_assert_cmpstr (marked, ==, "mesh::read(int)_[k]");
  g_assert_null (gn_demangle ("_Znot"));
  check ("tree", "demangle|depth 1|chart flame", "path", "main|mesh::read(int)|");
}

static void
test_deep_chain (void)
{
  static const char *const questions[][2] = {
    { "tree", "chart flame|ids" }, { "tree", "invert|depth 3" },
    { "tree", "fold-recursion" },  { "tree", "search f1 > * > f2|ids" },
    { "hot-path", "ids" },         { "callers", "routine f1" },
    { "flat", "hide-routine f3" },
  };
  static const gsize n_rows[] = { 100000, 21, 7, 14286, 100000, 3, 6 };
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  g_autoptr (GnRunSet) runs = NULL;
  guint32 node = GN_TREE_TOP;

  gn_tree_builder_metric (builder,
                          &(GnMetricInfo){ "time", NULL, "s", .given = GN_GIVEN_EXCLUSIVE });
  gn_tree_builder_location (builder, 0, NULL, 0);
  for (guint i = 0; i < 100000; i++)
    {
      char name[] = { 'f', '0' + i % 7, '\0' };

      node = gn_tree_builder_child (builder, node, gn_tree_builder_intern (builder, name, -1));
      gn_tree_builder_add (builder, 0, &(GnSample){ 0, node, NAN, 1, NAN }, NULL);
    }
  runs = runs_of (builder);

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    {
      g_autoptr (GnResult) result = ask (runs, questions[i][0], questions[i][1], NULL);
      g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (result), 600, 400, NULL);

      g_assert_cmpuint (gn_table_get_n_rows (gn_result_get_table (result)), ==, n_rows[i]);
      gn_test_check_labels (scene);
    }
}

static GnColor
find_fill (const char *options, const char *path)
{
  g_autoptr (GnRunSet) runs = sample_runs ();
  g_autoptr (GnResult) result = ask (runs, "tree", options, NULL);
  g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (result), 800, 800, NULL);
  guint32 node = gn_call_tree_find_path (GN_TREE_RESULT (result)->values->tree, path);

  for (guint i = 0; i < scene->shapes->len; i++)
    if (gn_scene_get_shape (scene, i)->mark.item == node)
      return gn_scene_get_shape (scene, i)->style.fill;
  g_error ("%s is not drawn", path);
}

/* "step" has 40% of the time, but 82% of the flops. */
static void
test_colors_outlast_metric (void)
{
  GnColor by_time = find_fill ("metric time", "main;solve;step");
  GnColor by_flops = find_fill ("metric flops", "main;solve;step");

  g_assert_cmpmem (&by_time, sizeof by_time, &by_flops, sizeof by_flops);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/explore/hot-path", test_hot_path);
  g_test_add_func ("/explore/invert", test_invert);
  g_test_add_func ("/explore/callers", test_callers);
  g_test_add_func ("/explore/search", test_search);
  g_test_add_func ("/explore/reshape", test_reshape);
  g_test_add_func ("/explore/derive", test_derive);
  g_test_add_func ("/explore/demangle", test_demangle);
  g_test_add_func ("/explore/deep-chain", test_deep_chain);
  g_test_add_func ("/explore/colors-outlast-metric", test_colors_outlast_metric);
  return g_test_run ();
}
