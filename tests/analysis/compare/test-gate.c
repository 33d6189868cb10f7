#include "config.h"

#include "analysis/compare/gn-gate.h"
#include "support/gn-test.h"

static GnMoments
collect (const double *values, gsize n_values)
{
  GnMoments moments = { 0 };

  for (gsize i = 0; i < n_values; i++)
    gn_moments_add (&moments, values[i]);
  return moments;
}

#define RUNS(...)                                                                                  \
  collect ((const double[]){ __VA_ARGS__ },                                                        \
           sizeof ((const double[]){ __VA_ARGS__ }) / sizeof (double))

static GnVerdict
judge (GnMoments base, GnMoments other, double base_total)
{
  return gn_judge_rise (&base, &other, GN_DEFAULT_THRESHOLD, base_total);
}

static GnRiseTest
test_rise (GnMoments base, GnMoments other)
{
  return gn_test_rise (&base, &other);
}

static void
test_welch (void)
{
  GnMoments base = RUNS (10, 10.2, 9.8), slower = RUNS (11, 11.3, 10.7);
  GnMoments noisy = RUNS (9.5, 12.5, 11);
  GnRiseTest test = test_rise (base, slower);

  g_assert_cmpint (test.kind, ==, GN_TEST_WELCH);
  g_assert_cmpfloat (fabs (test.t - 4.80384), <, 5e-6);
  g_assert_cmpfloat (fabs (test.df - 3.48454), <, 5e-6);
  g_assert_cmpfloat (fabs (test.p - 0.006044), <, 5e-7);
  g_assert_cmpint (judge (base, slower, 10), ==, GN_VERDICT_REGRESSION);
  g_assert_cmpint (judge (slower, base, 11), ==, GN_VERDICT_PASS);

  g_assert_cmpfloat (fabs (test_rise (base, noisy).p - 0.1837), <, 5e-5);
  g_assert_cmpint (judge (base, noisy, 10), ==, GN_VERDICT_INCONCLUSIVE);
}

static void
test_prediction (void)
{
  GnRiseTest test = test_rise (RUNS (10, 10.2, 9.8), RUNS (11));

  g_assert_cmpint (test.kind, ==, GN_TEST_PREDICTION);
  g_assert_cmpfloat (fabs (test.t - 4.33013), <, 5e-6);
  g_assert_cmpfloat (fabs (test.p - 0.02471), <, 5e-6);
  gn_assert_close (test_rise (RUNS (9), RUNS (10, 10.2, 9.8)).p, test.p);

  /* One degree of freedom is Cauchy's distribution, whose quartiles are -1 and 1. */
  gn_assert_close (test_rise (RUNS (9, 11), RUNS (10 + sqrt (3))).p, 0.25);
  gn_assert_close (test_rise (RUNS (9, 11), RUNS (10 - sqrt (3))).p, 0.75);
}

static void
test_limits (void)
{
  g_assert_cmpint (test_rise (RUNS (10), RUNS (11)).kind, ==, GN_TEST_NONE);
  g_assert_cmpint (test_rise (RUNS (0.1, 0.1, 0.1), RUNS (11, 11)).kind, ==, GN_TEST_NONE);
  g_assert_cmpint (judge (RUNS (10), RUNS (10.6), 10), ==, GN_VERDICT_REGRESSION);
  g_assert_cmpint (judge (RUNS (1), RUNS (1.05), 1), ==, GN_VERDICT_PASS);
  g_assert_cmpint (judge (RUNS (1), RUNS (1.9), 100), ==, GN_VERDICT_PASS);
  g_assert_cmpint (judge (RUNS (0), RUNS (1.1), 100), ==, GN_VERDICT_REGRESSION);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gate/welch", test_welch);
  g_test_add_func ("/gate/prediction", test_prediction);
  g_test_add_func ("/gate/limits", test_limits);
  return g_test_run ();
}
