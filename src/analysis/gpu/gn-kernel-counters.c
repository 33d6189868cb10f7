#include "config.h"

#include "analysis/gpu/gn-kernel-counters.h"

#include <math.h>

double
gn_kernels_weigh_counter (GnKernels *kernels, guint32 counter)
{
  double sum = 0, seconds = 0, last = NAN;
  guint n_kernels, n_reporting = 0;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n_kernels);

  for (guint32 i = 0; i < n_kernels; i++)
    {
      double value = gn_kernels_get_value (kernels, counter, i);

      if (isnan (value))
        continue;
      last = value;
      n_reporting++;
      if (all[i].total_s > 0)
        {
          sum += all[i].total_s * value;
          seconds += all[i].total_s;
        }
    }
  if (n_reporting == 1)
    return last;
  return seconds > 0 ? sum / seconds : NAN;
}
