#include "config.h"

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-reduce.h"
#include "support/gn-test-profile.h"
#include "support/gn-test.h"

static const GnTestRow two_ranks[] = {
  { "main", 0, 1, 10, 1 },
  { "main/io", 0, 1, 2, 4 },
  { "main/work", 0, 1, 5, 1 },
  { "main/work", 0, 2 | 4, 7, 2 },
  { "main", 1, 1, 20, 1 },
  { "main/work", 1, 1, 4, 1 },
  { NULL },
};

static GnTreeValues *
reduce (const GnTestRow *rows, guint32 rank, guint32 thread, GnReduce how)
{
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);

  return gn_reduce (tree, &(GnSelection){ 0, rank, thread, how }, NULL, NULL);
}

static guint32
at (GnTreeValues *values, const char *path)
{
  return gn_call_tree_find_path (values->tree, path);
}

static void
test_over_ranks (void)
{
  static const struct
  {
    double work, io, io_calls, main_self;
    const char *caption;
  } cases[] = {
    [GN_REDUCE_MEAN] = { 8, 1, 2, 9.5, "time, mean of 2 ranks, threads summed" },
    [GN_REDUCE_SUM] = { 16, 2, 4, 19, "time, sum of 2 ranks, threads summed" },
    [GN_REDUCE_MIN] = { 4, 0, 0, 3, "time, minimum of 2 ranks, threads summed" },
    [GN_REDUCE_MAX] = { 12, 2, 4, 16, "time, maximum of 2 ranks, threads summed" },
  };

  for (gsize how = 0; how < G_N_ELEMENTS (cases); how++)
    {
      g_autoptr (GnTreeValues) values = reduce (two_ranks, GN_NONE, GN_NONE, how);
      guint32 n_children;
      const guint32 *children =
          gn_tree_values_get_children (values, at (values, "main"), &n_children);

      g_assert_cmpfloat (values->inclusive[at (values, "main;work")], ==, cases[how].work);
      g_assert_cmpfloat (values->inclusive[at (values, "main;io")], ==, cases[how].io);
      g_assert_cmpfloat (values->calls[at (values, "main;io")], ==, cases[how].io_calls);
      g_assert_cmpfloat (values->exclusive[at (values, "main")], ==, cases[how].main_self);
      g_assert_cmpstr (values->caption, ==, cases[how].caption);
      g_assert_cmpuint (n_children, ==, 2);
      g_assert_cmpuint (children[0], ==, at (values, "main;work"));
    }
}

static void
test_one_thread (void)
{
  g_autoptr (GnTreeValues) values = reduce (two_ranks, 0, 2, GN_REDUCE_MEAN);

  g_assert_cmpfloat (values->inclusive[at (values, "main;work")], ==, 7);
  g_assert_cmpint (values->presence[at (values, "main")], ==, GN_NODE_ON_PATH);
  g_assert_cmpfloat (values->inclusive[GN_TREE_TOP], ==, 7);
  g_assert_false (gn_tree_values_has_node (values, at (values, "main;io")));
  gn_assert_contains (values->caption, "rank 0, thread 2 with the threads that the file merged");
}

static void
test_missing_is_not_zero (void)
{
  static const GnTestRow rows[] = {
    { "a", 0, 0, NAN }, { "a", 1, 0, 6 }, { "b", 0, 0, NAN }, { NULL }
  };
  g_autoptr (GnTreeValues) values = reduce (rows, GN_NONE, GN_NONE, GN_REDUCE_MEAN);

  g_assert_cmpfloat (values->inclusive[at (values, "a")], ==, 6);
  g_assert_true (isnan (values->inclusive[at (values, "b")]));
  g_assert_cmpuint (gn_tree_values_get_home (values), ==, GN_TREE_TOP);
}

static void
test_cancelled (void)
{
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, two_ranks);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (gn_reduce (tree, &GN_SELECTION_DEFAULT, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_flat (void)
{
  /* Rank 0 spends 9 in f, over two call sites and with recursion; rank 1 spends 8 in one. */
  static const GnTestRow rows[] = {
    { "f", 0, 0, 2, 1 },   { "f/g", 0, 0, 1, 1 }, { "f/g/f", 0, 0, 3, 5 },
    { "h/f", 0, 0, 4, 1 }, { "h/f", 1, 0, 8, 1 }, { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_EXCLUSIVE, rows);
  g_autoptr (GnFlatProfile) flat =
      gn_flat_profile_new (tree, &(GnSelection){ 0, GN_NONE, GN_NONE, GN_REDUCE_MAX }, NULL, NULL);
  guint32 first = flat->names[0];

  g_assert_cmpuint (flat->n_names, ==, 3);
  g_assert_cmpstr (gn_call_tree_get_string (tree, first), ==, "f");
  g_assert_cmpfloat (flat->exclusive[first], ==, 9);
  g_assert_cmpfloat (flat->inclusive[first], ==, 10);
  g_assert_cmpfloat (flat->calls[first], ==, 7);
}

static void
test_breakdown_tree (void)
{
  GnBreakdown *breakdown = gn_breakdown_new (2);
  g_autoptr (GnRun) run = gn_test_run_new ("time.yaml", NULL, breakdown);
  GnStage *stage = gn_breakdown_ensure_stage (breakdown, "INIT");
  GnShare *share = gn_stage_ensure_share (stage, "Comms");
  g_autoptr (GnTreeValues) values = NULL;

  stage->seconds = 50;
  stage->measured_percent = 80;
  share->seconds = 41;
  gn_share_ensure_part (share, "Allreduce")->seconds = 39;
  values = gn_reduce (gn_run_get_tree_or_breakdown (run), &GN_SELECTION_DEFAULT, NULL, NULL);

  g_assert_cmpint (gn_call_tree_get_kind (values->tree), ==, GN_TREE_FROM_BREAKDOWN);
  g_assert_true (gn_run_get_tree_or_breakdown (run) == values->tree);
  gn_assert_close (values->inclusive[at (values, "INIT")], 50);
  gn_assert_close (values->inclusive[at (values, "INIT;Unknown")], 10);
  gn_assert_close (values->inclusive[at (values, "INIT;Comms;Allreduce")], 39);
  g_assert_null (values->calls);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reduce/over-ranks", test_over_ranks);
  g_test_add_func ("/reduce/one-thread", test_one_thread);
  g_test_add_func ("/reduce/missing-is-not-zero", test_missing_is_not_zero);
  g_test_add_func ("/reduce/cancelled", test_cancelled);
  g_test_add_func ("/reduce/flat", test_flat);
  g_test_add_func ("/reduce/breakdown-tree", test_breakdown_tree);
  return g_test_run ();
}
