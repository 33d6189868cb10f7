#include "config.h"

#include "support/gn-test-open.h"
#include "views/gn-views.h"

/* @option: (nullable): a flag to set */
static GnResult *
compute (const char *command, const char *option)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, gn_test_fixture ("nvidia/synthetic"), NULL);
  g_autoptr (GnRunSet) runs = gn_run_set_new (opened->runs);
  g_autoptr (GnView) view = gn_views_create (command);
  g_autoptr (GError) error = NULL;
  GnResult *result;

  gn_run_set_pick (runs, 0, NULL);
  if (option != NULL)
    g_object_set (view, option, TRUE, NULL);
  result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, &error);
  g_assert_no_error (error);
  g_assert_nonnull (gn_result_get_chart (result));
  return result;
}

static GnCell
get_cell (GnResult *result, gsize row, const char *id)
{
  GnTable *table = gn_result_get_table (result);

  return gn_table_get_cell (table, row, gn_table_find_column (table, id));
}

static void
test_kernels (void)
{
  g_autoptr (GnResult) totals = compute ("kernels", NULL);
  g_autoptr (GnResult) launches = compute ("kernels", "dispatches");

  gn_assert_contains (get_cell (totals, 0, "kernel").text, "solver::Halo<3, true>");
  gn_assert_close (get_cell (totals, 0, "percent").number, 75);
  gn_assert_close (get_cell (totals, 0, "mean_s").number, 0.015);
  g_assert_cmpuint (gn_table_get_n_rows (gn_result_get_table (launches)), ==, 3);
  gn_assert_close (get_cell (launches, 2, "dispatch").number, 109);
  gn_assert_close (get_cell (launches, 2, "duration_s").number, 0.018);
}

static void
test_counters (void)
{
  g_autoptr (GnResult) weighted = compute ("counters", NULL);
  g_autoptr (GnResult) by_kernel = compute ("counters", "by-kernel");

  g_assert_cmpstr (get_cell (weighted, 0, "benchmark").text, ==, "synthetic");
  gn_assert_close (get_cell (weighted, 0, "value").number, (10 * 40 + 30 * 80) / 40.0);
  gn_assert_close (get_cell (weighted, 1, "value").number, 2147483648.0);
  g_assert_cmpstr (get_cell (weighted, 1, "unit").text, ==, "B/s");
  gn_assert_close (get_cell (by_kernel, 1, "value").number, 80);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kernels/kernels", test_kernels);
  g_test_add_func ("/kernels/counters", test_counters);
  return g_test_run ();
}
