/* What passes between a level of a GPU's memory and the one before it. What is not known is NaN. */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"

typedef struct
{
  double read, written, both; /* GB/s; the first two are known together, or not at all */
  double bytes;               /* of each launch, on average */
  double hit_percent;
  double peak_percent;
  const char *missing; /* (nullable): as in a GnCount, for the first of these that is not known */
} GnTraffic;

GnTraffic gn_traffic_at (const GnBottleneck *bottleneck, GnMemoryLevel level);
