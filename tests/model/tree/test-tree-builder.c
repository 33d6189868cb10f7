#include "config.h"

#include "support/gn-test-profile.h"
#include "support/gn-test.h"

static const GnSample *
find_sample (GnCallTree *tree, guint32 location, const char *path)
{
  gsize n_samples;
  const GnSample *samples =
      gn_metric_get_samples_at (gn_call_tree_get_metric (tree, 0), location, &n_samples);

  for (gsize i = 0; i < n_samples; i++)
    if (samples[i].node == gn_call_tree_find_path (tree, path))
      return &samples[i];
  return NULL;
}

static void
test_preorder (void)
{
  static const GnTestRow rows[] = { { "a/x" },      { "b" },   { "a/y;z" },
                                    { "a/x/deep" }, { "a/y" }, { NULL } };
  static const char *const paths[] = { "", "a", "a;x", "a;x;deep", "a;y;z", "a;y", "b" };
  static const guint32 ends[] = { 7, 6, 4, 4, 5, 6, 7 };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_EXCLUSIVE, rows);

  g_assert_cmpuint (gn_call_tree_get_n_nodes (tree), ==, G_N_ELEMENTS (paths));
  for (guint32 node = 0; node < G_N_ELEMENTS (paths); node++)
    {
      g_autofree char *path = gn_call_tree_dup_path (tree, node);

      g_assert_cmpstr (path, ==, paths[node]);
      g_assert_cmpuint (gn_call_tree_find_path (tree, path), ==, node);
      g_assert_cmpuint (gn_call_tree_get_nodes (tree)[node].end, ==, ends[node]);
    }
  g_assert_cmpuint (gn_call_tree_find_path (tree, "a;dee"), ==, GN_NONE);
}

static void
test_derives_inclusive (void)
{
  static const GnTestRow rows[] = {
    { "a/b/c", 2000000000, 0, 1, 1 },
    { "a/d", 5, 0, 2, 1 },
    { "a/b/c", 2000000000, 0, 4, 2 },
    { "a", 2000000000, 0, 8, 1 },
    { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_EXCLUSIVE, rows);

  g_assert_cmpuint (gn_call_tree_get_metric (tree, 0)->n_samples, ==, 5);
  g_assert_cmpuint (gn_call_tree_get_metric (tree, 0)->ranks[0], ==, 5);
  gn_assert_close (find_sample (tree, 0, "a")->inclusive, 2);
  g_assert_null (find_sample (tree, 0, "a;b"));
  gn_assert_close (find_sample (tree, 1, "a")->inclusive, 13);
  g_assert_cmpfloat (find_sample (tree, 1, "a;b")->exclusive, ==, 0);
  gn_assert_close (find_sample (tree, 1, "a;b;c")->calls, 3);
}

static void
test_derives_exclusive (void)
{
  static const GnTestRow rows[] = {
    { "a", 0, 1, 10 }, { "a/b", 0, 1, 11 }, { "a/c", 0, 2, 50 }, { NULL }
  };
  g_autoptr (GnCallTree) exact = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnCallTree) rounded = gn_test_profile_new (GN_GIVEN_ROUNDED_INCLUSIVE, rows);

  /* The other thread's child is not subtracted. */
  gn_assert_close (find_sample (exact, 0, "a")->exclusive, -1);
  g_assert_cmpfloat (find_sample (rounded, 0, "a")->exclusive, ==, 0);
  gn_assert_close (find_sample (rounded, 1, "a;c")->exclusive, 50);
}

static void
test_deep_and_wide (void)
{
  const guint32 size = 100000;
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint metric =
      gn_tree_builder_metric (builder, &(GnMetricInfo){ "n", .given = GN_GIVEN_EXCLUSIVE });
  GnSample sample = { gn_tree_builder_location (builder, 0, NULL, 0), GN_TREE_TOP, NAN, 1, NAN };
  g_autoptr (GnCallTree) tree = NULL;
  guint32 bottom = GN_TREE_TOP;

  for (guint32 i = 0; i < size; i++)
    bottom = gn_tree_builder_child (builder, bottom, gn_tree_builder_intern (builder, "again", -1));
  for (guint32 i = 0; i < 2 * size; i++)
    {
      g_autofree char *name = g_strdup_printf ("leaf %u", i % size);

      sample.node =
          gn_tree_builder_child (builder, bottom, gn_tree_builder_intern (builder, name, -1));
      gn_tree_builder_add (builder, metric, &sample, NULL);
    }
  tree = gn_tree_builder_finish (builder);

  g_assert_cmpuint (gn_call_tree_get_n_nodes (tree), ==, 2 * size + 1);
  g_assert_cmpfloat (find_sample (tree, 0, "again")->inclusive, ==, 2 * size);
  g_assert_false (gn_call_tree_get_metric (tree, 0)->has_calls);
}

static void
test_mends_names (void)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint32 latin1 = gn_tree_builder_intern (builder, "caf\xe9", -1);

  g_assert_cmpuint (gn_tree_builder_intern (builder, "caf\ufffd", -1), ==, latin1);
  g_assert_null (gn_tree_builder_finish (builder));
}

static void
test_pools_statistics (void)
{
  /* Calls of 1 and 3, then of 5, 7 and 9: the five have a variance of 10. */
  GnCallStats stats = { 0 };

  gn_call_stats_pool (&stats, &(GnCallStats){ 2, 2, 1, 3, G_SQRT2 });
  gn_call_stats_pool (&stats, &(GnCallStats){ 3, 7, 5, 9, 2 });
  gn_assert_close (stats.mean, 5);
  gn_assert_close (stats.min, 1);
  gn_assert_close (stats.max, 9);
  gn_assert_close (stats.stddev, sqrt (10));
}

/* The builder has several short cuts to a child; a plain table of paths has none. */
static void
test_children_against_table (void)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* The second pass asks for the same in the same order, as another rank would. */
  for (guint pass = 0; pass < 3; pass++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (pass / 2);

      for (gint32 i = 1; i < 20000; i++)
        {
          guint32 parent = g_rand_int_range (rand, 0, MIN (i / 50 + 1, 60));
          g_autofree char *name =
              g_strdup_printf ("f%d", g_rand_boolean (rand) ? i : g_rand_int_range (rand, 0, i));
          char *key = g_strdup_printf ("%u %s", parent, name);
          guint32 expected = GPOINTER_TO_UINT (g_hash_table_lookup (known, key));

          if (expected == 0)
            expected = g_hash_table_size (known) + 1;
          g_hash_table_insert (known, key, GUINT_TO_POINTER (expected));
          g_assert_cmpuint (
              gn_tree_builder_child (builder, parent, gn_tree_builder_intern (builder, name, -1)),
              ==, expected);
        }
    }
}

/* Builds a chain of @n_nodes with a value for each of @n_metrics, within 3 nodes, 2 metrics and 5
 * values. */
static GnTreeExcess
build_limited (guint n_nodes, guint n_metrics)
{
  static const char *const names[] = { "a", "b", "c" };
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  g_autoptr (GnCallTree) tree = NULL;
  GnSample sample = { gn_tree_builder_location (builder, 0, NULL, 0), GN_TREE_TOP, 1, 1, 1 };

  gn_tree_builder_set_limits (builder, (GnTreeLimits){ 3, 2, 5 });
  for (guint i = 0; i < n_nodes; i++)
    {
      sample.node =
          gn_tree_builder_child (builder, sample.node, gn_tree_builder_intern (builder, "f", -1));
      for (guint j = 0; j < n_metrics; j++)
        gn_tree_builder_add (builder, gn_tree_builder_metric (builder, &(GnMetricInfo){ names[j] }),
                             &sample, NULL);
    }
  g_assert_cmpuint (gn_tree_builder_get_n_nodes (builder), <=, 5);
  tree = gn_tree_builder_finish (builder);
  g_assert_cmpint (tree != NULL, ==, gn_tree_builder_get_excess (builder) == GN_EXCESS_NONE);
  return gn_tree_builder_get_excess (builder);
}

static void
test_limits (void)
{
  g_assert_cmpint (build_limited (3, 1), ==, GN_EXCESS_NONE);
  g_assert_cmpint (build_limited (2, 2), ==, GN_EXCESS_NONE);
  g_assert_cmpint (build_limited (4, 1), ==, GN_EXCESS_OF_SHAPE);
  g_assert_cmpint (build_limited (100, 1), ==, GN_EXCESS_OF_SHAPE);
  g_assert_cmpint (build_limited (1, 3), ==, GN_EXCESS_OF_SHAPE);
  g_assert_cmpint (build_limited (3, 2), ==, GN_EXCESS_OF_VALUES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tree-builder/preorder", test_preorder);
  g_test_add_func ("/tree-builder/derives-inclusive", test_derives_inclusive);
  g_test_add_func ("/tree-builder/derives-exclusive", test_derives_exclusive);
  g_test_add_func ("/tree-builder/deep-and-wide", test_deep_and_wide);
  g_test_add_func ("/tree-builder/mends-names", test_mends_names);
  g_test_add_func ("/tree-builder/pools-statistics", test_pools_statistics);
  g_test_add_func ("/tree-builder/children", test_children_against_table);
  g_test_add_func ("/tree-builder/limits", test_limits);
  return g_test_run ();
}
