#include "config.h"

#include "analysis/balance/gn-histogram.h"
#include "analysis/tree/gn-elapsed.h"
#include "support/gn-test-profile.h"
#include "support/gn-test.h"

/* Six values get five bins or so. A fifth of their range, 8 ms, is 1.6 ms, which rounds up to 2. */
static void
test_round_bins (void)
{
  static const double seconds[] = { 0.003, 0.004, 0.0059, 0.006, 0.011, NAN };
  static const guint counts[] = { 1, 2, 1, 0, 1 };
  GnHistogram bins = gn_histogram_count (seconds, G_N_ELEMENTS (seconds), 1000);

  gn_assert_close (bins.width, 2);
  gn_assert_close (bins.first * bins.width, 2);
  g_assert_cmpmem (bins.counts, bins.n_bins * sizeof (guint), counts, sizeof counts);
}

static void
test_no_range (void)
{
  GnHistogram zeros = gn_histogram_count ((double[]){ 0, 0, 0 }, 3, 1);

  g_assert_cmpuint (zeros.n_bins, ==, 1);
  g_assert_cmpuint (zeros.counts[0], ==, 3);
  g_assert_cmpuint (gn_histogram_count ((double[]){ NAN, INFINITY }, 2, 1).n_bins, ==, 0);
}

/* The ranks take 2 s and, by the longer of two threads, 6 s. */
static void
test_rank_ratio (void)
{
  static const GnTestRow rows[] = {
    { "a", 0, 1, 2, 1 }, { "a", 1, 1, 5, 1 }, { "a", 1, 2, 6, 1 }, { NULL }
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);

  gn_assert_close (gn_elapsed_get_rank_ratio (tree, 0, NULL), 1.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/histogram/round-bins", test_round_bins);
  g_test_add_func ("/histogram/no-range", test_no_range);
  g_test_add_func ("/elapsed/rank-ratio", test_rank_ratio);
  return g_test_run ();
}
