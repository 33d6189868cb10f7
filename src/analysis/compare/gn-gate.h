/* Whether a rise is more than noise, and large enough to matter. */

#pragma once

#include "model/gn-statistics.h"

#define GN_DEFAULT_THRESHOLD 5.0 /* percent */

typedef enum
{
  GN_TEST_NONE,       /* one run a side, or no variance at all */
  GN_TEST_PREDICTION, /* one run against the prediction interval of several */
  GN_TEST_WELCH,
} GnTestKind;

typedef struct
{
  GnTestKind kind;
  double t, df, p; /* one-sided; NaN without a test */
} GnRiseTest;

GnRiseTest gn_test_rise (const GnMoments *base, const GnMoments *other);
gboolean gn_rise_may_be_noise (const GnRiseTest *test);

typedef enum
{
  GN_VERDICT_PASS,
  GN_VERDICT_INCONCLUSIVE,
  GN_VERDICT_REGRESSION,
} GnVerdict;

/* A rise matters if it is over @threshold percent of the value, and over 1% of @base_total. */
GnVerdict gn_judge_rise (const GnMoments *base, const GnMoments *other, double threshold,
                         double base_total);
