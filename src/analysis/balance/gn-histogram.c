#include "config.h"

#include "analysis/balance/gn-histogram.h"

#include <math.h>

#define MIN_BINS 5

GnHistogram
gn_histogram_count (const double *values, guint32 n_values, double factor)
{
  GnHistogram self = { 0 };
  double min = INFINITY, max = -INFINITY, least;

  for (guint32 i = 0; i < n_values; i++)
    if (isfinite (values[i] * factor))
      {
        min = fmin (min, values[i] * factor);
        max = fmax (max, values[i] * factor);
      }
  if (!isfinite (max - min))
    return self;

  least =
      fmax ((max - min) / CLAMP (2 * sqrt (n_values), MIN_BINS, GN_MAX_BINS), fabs (max) * 1e-6);
  self.width = isnormal (least) ? pow (10, ceil (log10 (least))) : 1;
  if (self.width / 2 >= least && isnormal (least))
    self.width /= self.width / 5 >= least ? 5 : 2;
  self.first = floor (min / self.width + 1e-9);
  for (guint32 i = 0; i < n_values; i++)
    if (isfinite (values[i] * factor))
      {
        guint bin =
            MIN (floor (values[i] * factor / self.width + 1e-9) - self.first, GN_MAX_BINS + 1);

        self.counts[bin]++;
        self.n_bins = MAX (self.n_bins, bin + 1);
      }
  return self;
}
