#include "config.h"

#include "analysis/gpu/gn-traffic.h"

GnTraffic
gn_traffic_at (const GnBottleneck *bottleneck, GnMemoryLevel level)
{
  const GnGpuWork *work = &bottleneck->work;
  const GnLoad *load = &bottleneck->loads[GN_RESOURCE_MEMORY + level];
  double giga_seconds = work->seconds > 0 ? 1e9 * work->seconds : NAN;
  double split = work->read[level].value + work->written[level].value;
  double bytes = isnan (split) ? work->bytes[level].value : split;
  GnTraffic self = {
    .read = isnan (split) ? NAN : work->read[level].value / giga_seconds,
    .written = isnan (split) ? NAN : work->written[level].value / giga_seconds,
    .both = bytes / giga_seconds,
    .bytes = bytes / work->launches.value,
    .hit_percent = gn_ratio_get_percent (&work->hits[level]),
    .peak_percent = work->seconds > 0 ? load->percent : NAN,
    .missing = isnan (bytes) ? work->bytes[level].missing : work->hits[level].part.missing,
  };

  /* One count is taken from another, of another pass. */
  if (self.hit_percent < 0)
    self.hit_percent = 0;
  /* What the bytes of an unknown kind of GPU are is a guess. */
  if (load->lack == GN_LACKS_ARCHITECTURE)
    self.read = self.written = self.both = self.bytes = NAN;
  return self;
}
