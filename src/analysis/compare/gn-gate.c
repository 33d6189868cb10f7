#include "config.h"

#include "analysis/compare/gn-gate.h"

#include <math.h>

#define SIGNIFICANCE 0.05
#define MIN_SHARE_OF_TOTAL 0.01
/* Keeps a rise of exactly the threshold from passing it by a rounding error. */
#define ROUNDING 1e-12
#define N_INTERVALS 2048

/* The integral of sin^power from 0 to @end by Simpson's rule. Going in steps of u, with the angle
 * end u^2, smooths the start, where a small power is steep. */
static double
integrate_sine (double power, double end)
{
  double sum = 0;

  for (int i = 1; i <= N_INTERVALS; i++)
    {
      double u = (double) i / N_INTERVALS;
      int weight = i == N_INTERVALS ? 1 : 2 + 2 * (i % 2);

      sum += weight * pow (sin (end * u * u), power) * 2 * end * u;
    }
  return sum / (3 * N_INTERVALS);
}

/* The chance that Student's t exceeds @t. With t = sqrt (df) cot (angle), its density becomes
 * proportional to sin^(df - 1) of the angle. */
static double
student_tail (double t, double df)
{
  double tail =
      integrate_sine (df - 1, atan2 (sqrt (df), fabs (t))) / (2 * integrate_sine (df - 1, G_PI_2));

  return t < 0 ? 1 - tail : tail;
}

static double
variance_of_mean (const GnMoments *spread)
{
  return spread->squares / (spread->n - 1) / spread->n;
}

GnRiseTest
gn_test_rise (const GnMoments *base, const GnMoments *other)
{
  GnRiseTest test = { GN_TEST_NONE, NAN, NAN, NAN };
  double rise = other->mean - base->mean;

  if (!(base->squares + other->squares > 0))
    return test;

  if (base->n > 1 && other->n > 1)
    {
      double v0 = variance_of_mean (base), v1 = variance_of_mean (other);
      double share = v0 / (v0 + v1);

      test.kind = GN_TEST_WELCH;
      test.t = rise / sqrt (v0 + v1);
      test.df = 1 / (share * share / (base->n - 1) + (1 - share) * (1 - share) / (other->n - 1));
    }
  else
    {
      const GnMoments *several = base->n > 1 ? base : other;

      test.kind = GN_TEST_PREDICTION;
      test.t = rise / (gn_moments_get_deviation (several) * sqrt (1 + 1.0 / several->n));
      test.df = several->n - 1;
    }
  test.p = student_tail (test.t, test.df);
  return test;
}

gboolean
gn_rise_may_be_noise (const GnRiseTest *test)
{
  return test->kind != GN_TEST_NONE && !(test->p < SIGNIFICANCE);
}

GnVerdict
gn_judge_rise (const GnMoments *base, const GnMoments *other, double threshold, double base_total)
{
  double rise = other->mean - base->mean;
  double limit = fmax (threshold / 100 * fabs (base->mean), MIN_SHARE_OF_TOTAL * base_total);
  GnRiseTest test;

  if (!(rise > limit * (1 + ROUNDING)))
    return GN_VERDICT_PASS;
  test = gn_test_rise (base, other);
  return gn_rise_may_be_noise (&test) ? GN_VERDICT_INCONCLUSIVE : GN_VERDICT_REGRESSION;
}
