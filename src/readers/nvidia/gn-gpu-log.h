/* One file from NVIDIA's tools or from a power sampler: any number of tables, among messages and
 * the program's own output. Both the reader of such files and the reader of sweeps use it.
 */

#pragma once

#include "model/energy/gn-power-trace.h"
#include "model/gpu/gn-kernels.h"
#include "readers/nvidia/gn-gpu-streams.h"
#include "readers/nvidia/gn-ncu-details.h"

typedef struct
{
  const char *name;
  gboolean is_known;      /* it has a table of a known kind, even if an empty one */
  gboolean is_replayed;   /* its times were taken while counters were collected */
  gboolean is_unfinished; /* its program was killed, or its kernels are cut short */
  gboolean is_aside;      /* the tables at hand are not about kernels, or repeat them */
  char *device;           /* (nullable) */
  GDateTime *date;        /* (nullable): of its first launch or sample */
  GnKernels *totals;
  GnKernels *totals_by_size; /* (nullable): nsys's twin of the totals, by launch size */
  GnKernels *launches;
  GnGpuStreams *streams; /* (nullable): unless a timeline is wanted */
  GnKernels *counted;
  GnNcuDetails *details; /* (nullable): of ncu's tables, where a timeline is wanted too */
  GPtrArray *series;     /* GnPowerSeries */
  GPtrArray *warnings;   /* utf8, each naming the file */
} GnGpuLog;

/* Hints of gn_gpu_log_sniff(). */
#define GN_GPU_HINT_TIMES "times"
#define GN_GPU_HINT_COUNTERS "counters"
#define GN_GPU_HINT_POWER "power"

GnMatch gn_gpu_log_sniff (GnProbe *probe);
GnMatch gn_gpu_log_confirm (GnProbe *probe, GnSource *source);

/* A file of another kind gives a log that is not known. Returns: (transfer full) (nullable) */
GnGpuLog *gn_gpu_log_read (GnJob *job, GnEntry *file, gboolean wants_timeline, GError **error);
void gn_gpu_log_free (GnGpuLog *self);

/* Returns: (transfer none) (nullable): the launches if it has any, else the totals if it has any */
GnKernels *gn_gpu_log_get_times (GnGpuLog *self);
gboolean gn_gpu_log_has_counters (GnGpuLog *self);
/* Whether it has no times, no counters and no power. */
gboolean gn_gpu_log_is_empty (GnGpuLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnGpuLog, gn_gpu_log_free)
