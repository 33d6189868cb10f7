#include "config.h"

#include <math.h>

#include "model/gn-statistics.h"
#include "support/gn-test.h"

/* The mean is 5, and the squared distances from it are 9, 1, 1, 1, 0, 0, 4 and 16. */
static const double values[] = { 2, 4, 4, 4, 5, 5, 7, 9 };

static void
test_moments (void)
{
  for (gsize split = 0; split < G_N_ELEMENTS (values); split++)
    {
      GnMoments first = { 0 }, second = { 0 };

      for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
        gn_moments_add (i < split ? &first : &second, values[i]);
      g_assert_cmpint (isnan (gn_moments_get_deviation (&first)) != 0, ==, split < 2);
      gn_moments_merge (&first, &second);
      gn_assert_close (first.n, 8);
      gn_assert_close (first.mean, 5);
      gn_assert_close (gn_moments_get_deviation (&first), sqrt (32.0 / 7));
    }
  gn_assert_close (gn_deviation (values, G_N_ELEMENTS (values)), sqrt (32.0 / 7));
  gn_assert_close (gn_deviation ((double[]){ 1, NAN, 3 }, 3), G_SQRT2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/moments", test_moments);
  return g_test_run ();
}
