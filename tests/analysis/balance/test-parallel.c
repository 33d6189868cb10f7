/* Imbalance, POP efficiencies and scaling fits. Expected values are worked by hand or, for the
 * models of real series, are those of Extra-P 4.2.5.
 */

#include "config.h"

#include "analysis/balance/gn-imbalance.h"
#include "analysis/balance/gn-work.h"
#include "analysis/scaling/gn-scaling-fit.h"
#include "analysis/tree/gn-elapsed.h"
#include "analysis/tree/gn-reduce.h"
#include "support/gn-test-open.h"
#include "support/gn-test-profile.h"

#define assert_close(value, expected)                                                              \
  g_assert_cmpfloat (fabs ((value) - (expected)), <=, 5e-6 * fabs (expected))

static void
test_imbalance (void)
{
  static const GnTestRow rows[] = {
    { "a", 0, 0, 1, 1 },
    { "a", 1, 0, 2, 1 },
    { "a", 2, 0, 3, 1 },
    { "a", 3, 0, 6, 1 },
    { "b", 1, 0, 2, 1 },
    { "b", 2, 0, 2, 1 },
    { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnImbalance) imbalance = gn_imbalance_new (tree, 0, GN_OVER_RANKS, FALSE, NULL, NULL);
  g_autofree double *values = gn_imbalance_dup_values (imbalance, 2);
  const GnWorkerSpread *sparse = &imbalance->spreads[2];
  const GnWorkerSpread *worst = &imbalance->spreads[1];

  g_assert_cmpuint (imbalance->nodes[0], ==, 1);
  g_assert_cmpuint (imbalance->workers.items[worst->max_worker].rank, ==, 3);
  assert_close (worst->mean, 3.0);
  assert_close (gn_worker_spread_get_ratio (worst), 2.0);
  assert_close (gn_worker_spread_get_saving (worst), 3.0);

  g_assert_true (sparse->mean == 1 && sparse->min == 0 && sparse->max_worker == 1);
  g_assert_true (values[0] == 0 && values[1] == 2 && values[3] == 0);
}

static void
test_threads (void)
{
  /* Threads 2 and 3 of rank 0 are stored as one sum. */
  static const GnTestRow rows[] = {
    { "a", 0, 1, 4, 1 },   { "a/a", 0, 1, 3, 1 }, { "a", 0, 2, 6, 1 },
    { "a", 0, 12, 10, 1 }, { "a", 1, 1, 20, 1 },  { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnImbalance) threads = gn_imbalance_new (tree, 0, GN_OVER_THREADS, FALSE, NULL, NULL);
  g_autoptr (GnImbalance) ranks = gn_imbalance_new (tree, 0, GN_OVER_RANKS, FALSE, NULL, NULL);
  g_autoptr (GnElapsed) elapsed = gn_elapsed_new (tree, &GN_SELECTION_DEFAULT, NULL, NULL);

  g_assert_cmpuint (threads->workers.n_items, ==, 4);
  assert_close (threads->spreads[1].mean, (4 + 6 + 5 + 20) / 4.0);
  g_assert_cmpfloat (gn_worker_spread_get_saving (&ranks->spreads[1]), ==, 0);
  assert_close (elapsed->total, (6 + 20) / 2.0);
  assert_close (gn_elapsed_get (elapsed, "a", FALSE), 13.0);
  assert_close (gn_elapsed_get (elapsed, "a", TRUE), 13.0);
  g_assert_true (isnan (gn_elapsed_get (elapsed, "b", TRUE)));
}

static gboolean
find_pop (GnCallTree *tree, GnPop *pop)
{
  g_autoptr (GnWork) work = gn_work_new_for_tree (
      tree, gn_call_tree_get_metric (tree, 0), GN_OVER_RANKS, (const char *[]){ NULL }, NULL, NULL);

  return gn_work_get_pop (work, pop);
}

static void
test_pop (void)
{
  static const GnTestRow rows[] = {
    { "m", 0, 0, 8, 1 },       { "m/MPI_A", 0, 0, 7, 1 }, { "m/MPI_A/MPI_B", 0, 0, 5, 1 },
    { "m", 1, 0, 8, 1 },       { "m/MPI_A", 1, 0, 6, 1 }, { "m", 2, 0, 7, 1 },
    { "m/MPI_A", 2, 0, 4, 1 }, { "m", 3, 0, 6, 1 },       { NULL },
  };
  static const GnTestRow without[] = { { "m", 0, 0, 8, 1 }, { "m", 1, 0, 8, 1 }, { NULL } };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnCallTree) even = gn_test_profile_new (GN_GIVEN_INCLUSIVE, without);
  GnPop pop;

  g_assert_true (find_pop (tree, &pop));
  assert_close (pop.load_balance, 0.5);
  assert_close (pop.communication, 0.75);
  assert_close (pop.parallel, 0.375);
  g_assert_false (find_pop (even, &pop));
}

static GArray *
make_points (const double *cores, const double *times, guint n)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));

  for (guint i = 0; i < n; i++)
    g_array_append_vals (points, &(GnScalingPoint){ NULL, cores[i], times[i], .x = cores[i] }, 1);
  return points;
}

static void
test_amdahl (void)
{
  g_autoptr (GArray) means =
      make_points ((double[]){ 1, 2, 4, 8 }, (double[]){ 100, 55, 32.5, 21.25 }, 4);
  g_autoptr (GArray) rising = make_points ((double[]){ 1, 2, 4 }, (double[]){ 1, 2, 3 }, 3);
  g_autoptr (GArray) strong = NULL, weak = NULL;
  GnScalingPoint *points = &g_array_index (means, GnScalingPoint, 0), found;
  GnFit fit;

  g_assert_cmpint (gn_fit_amdahl (&(GnFitData){ means }, &fit), ==, GN_FIT_OK);
  assert_close (fit.c0, 10.0);
  assert_close (fit.c1, 90.0);
  for (guint i = 1; i < 4; i++)
    assert_close (gn_scaling_get_serial_fraction (&points[i], points), 0.1);
  g_assert_true (isnan (gn_scaling_get_serial_fraction (points, points)));

  strong = gn_scaling_average (means, points, GN_SCALING_STRONG);
  found = *gn_scaling_find_limit (strong, points);
  assert_close (found.cores, 8.0);
  assert_close (found.speedup, 4.70588);
  assert_close (found.efficiency, 0.588235);
  weak = gn_scaling_average (means, points, GN_SCALING_WEAK);
  g_assert_cmpfloat (gn_scaling_find_limit (weak, points)->efficiency, >, 1);

  g_assert_cmpint (gn_fit_model (&(GnFitData){ means }, &fit), ==, GN_FIT_TOO_FEW);
  g_assert_cmpint (gn_fit_amdahl (&(GnFitData){ rising }, &fit), ==, GN_FIT_NEGATIVE);
}

static void
test_strong_and_weak (void)
{
  GnScalingPoint baseline = { NULL, 27, 47.250802 }, point = { NULL, 64, 55.130395 };

  gn_scaling_compare (&point, &baseline, GN_SCALING_STRONG);
  assert_close (point.speedup, 0.857074);
  assert_close (point.efficiency, 0.361578);
  gn_scaling_compare (&point, &baseline, GN_SCALING_WEAK);
  assert_close (point.efficiency, 0.857074);
}

static void
assert_model (GArray *means, gboolean may_fall, const char *expected, GnFit *fit)
{
  g_autofree char *formula = NULL;

  g_assert_cmpint (gn_fit_model (&(GnFitData){ means, 0, may_fall }, fit), ==, GN_FIT_OK);
  formula = gn_fit_dup_formula (fit, 6);
  g_assert_cmpstr (formula, ==, expected);
}

static void
test_model (void)
{
  static const double powers[] = { 1, 2, 4, 8, 16 };
  g_autoptr (GArray) bigdft = make_points ((double[]){ 16, 32, 41, 82, 164, 656 },
                                           (double[]){ 616, 308, 242, 124, 65, 28 }, 6);
  g_autoptr (GArray) level = make_points (powers, (double[]){ 7, 7, 7, 7, 7 }, 5);
  GnFit fit;

  assert_model (bigdft, TRUE, "12.8297 + 19435.6 * p^(-3/4) / log2(p)", &fit);
  assert_model (level, TRUE, "7", &fit);
}

static GnFitStatus
predict (const double *times, guint digits, double p)
{
  g_autoptr (GArray) means = make_points ((double[]){ 2, 4, 8, 16, 32 }, times, 5);
  GnFitData data = { means, digits };
  GnFit fit;
  GnFitStatus status = gn_fit_model (&data, &fit);
  double time = NAN;

  if (status == GN_FIT_OK)
    status = gn_fit_predict (&fit, &data, p, &time);
  g_assert_cmpint (status != GN_FIT_OK, ==, isnan (time) != 0);
  return status;
}

static void
test_refusals (void)
{
  static const double slow_rise[] = { 11, 12, 13, 14, 15 };

  g_assert_cmpint (predict (slow_rise, 0, 1e5), ==, GN_FIT_OK);
  g_assert_cmpint (predict (slow_rise, 2, 40), ==, GN_FIT_OK);
  g_assert_cmpint (predict (slow_rise, 2, 1e5), ==, GN_FIT_TOO_COARSE);
  g_assert_cmpint (predict ((double[]){ 11, 11, 12, 12, 12 }, 2, 40), ==, GN_FIT_TOO_COARSE);
  g_assert_cmpint (predict ((double[]){ 1, 9, 1, 9, 1 }, 0, 40), ==, GN_FIT_TOO_POOR);
  g_assert_cmpint (predict ((double[]){ 5, 4, 3, 2, 1 }, 0, 1000), ==, GN_FIT_NEGATIVE);
}

static void
test_lulesh (void)
{
  g_autofree char *folder =
      g_test_build_filename (G_TEST_DIST, "..", "..", "shared", "samples", "call-trees",
                             "caliper-json", "lulesh-scaling", NULL);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  g_autoptr (GArray) means = NULL;
  g_autoptr (GnOpened) opened = NULL;
  GnPop pop = { 0 };
  GnFit fit;

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      g_test_skip ("The LULESH samples are not beside the source tree");
      return;
    }
  opened = gn_test_open (NULL, folder, NULL);
  for (guint i = 0; i < opened->runs->len; i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (opened->runs->pdata[i]);
      g_autoptr (GnElapsed) elapsed = gn_elapsed_new (tree, &GN_SELECTION_DEFAULT, NULL, NULL);
      double cores = gn_run_get_cores (opened->runs->pdata[i]);

      g_array_append_vals (points, &(GnScalingPoint){ NULL, cores, elapsed->total, .x = cores }, 1);
      if (cores == 8)
        g_assert_true (find_pop (tree, &pop));
    }
  assert_close (pop.load_balance, 0.943853);
  assert_close (pop.communication, 0.725196);
  assert_close (pop.parallel, 0.684478);

  means = gn_scaling_average (points, NULL, GN_SCALING_STRONG);
  assert_model (means, FALSE, "3.25865e+07 + 2.70457e+06 * log2(p)", &fit);
  assert_close (fit.error, 11.0428);
  g_array_remove_index (means, 0);
  assert_model (means, TRUE, "5.32142e+07 - 1.14964e+08 * p^(-2/3) / log2(p)", &fit);
  assert_close (fit.error, 1.18917);
}

/* The first thread has the longest call of "f", but the second spends more in its two. */
static void
test_elapsed_by_name (void)
{
  static const GnTestRow rows[] = {
    { "m", 0, 1, 9, 1 },
    { "m/f", 0, 1, 5, 1 },
    { "m/f/f", 0, 1, 4, 1 },
    { "m/f", 0, 2, 3, 1 },
    { "w", 0, 2, 8, 1 },
    { "w/f", 0, 2, 4, 1 },
    { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnElapsed) elapsed = gn_elapsed_new (tree, &GN_SELECTION_DEFAULT, NULL, NULL);

  assert_close (gn_elapsed_get (elapsed, "f", FALSE), 3.0 + 4);
  assert_close (elapsed->total, 3.0 + 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ranks/imbalance", test_imbalance);
  g_test_add_func ("/ranks/threads", test_threads);
  g_test_add_func ("/ranks/pop", test_pop);
  g_test_add_func ("/scaling/strong-and-weak", test_strong_and_weak);
  g_test_add_func ("/scaling/amdahl", test_amdahl);
  g_test_add_func ("/scaling/model", test_model);
  g_test_add_func ("/scaling/refusals", test_refusals);
  g_test_add_func ("/scaling/lulesh", test_lulesh);
  g_test_add_func ("/ranks/elapsed-by-name", test_elapsed_by_name);
  return g_test_run ();
}
