/* A GPU's power over time. Its numbers come from all samples; those kept for drawing may be fewer.
 */

#pragma once

#include "model/gn-run.h"

/* A sample counts as busy if it is more than this above the idle power. */
#define GN_BUSY_MARGIN_W 7.0

typedef struct
{
  double seconds; /* from the first sample; its place in the list, if the trace is not timed */
  double watts;
} GnPowerSample;

typedef struct
{
  guint n_samples;    /* in the file */
  guint n_busy;       /* above the threshold; 0 if there is none */
  double threshold_w; /* NaN if the idle power is unknown */
  double mean_w;      /* of the busy samples, or of all if none is busy */
  double min_w;
  double max_w;
  gboolean is_timed;
} GnPowerSummary;

#define GN_TYPE_POWER_TRACE (gn_power_trace_get_type ())
G_DECLARE_FINAL_TYPE (GnPowerTrace, gn_power_trace, GN, POWER_TRACE, GnPart)

/* @n_samples: at least 1. @idle_w: NaN if unknown. Beyond @max_kept samples (at least 4), it keeps
 * the first, the last, and the lowest and highest of each stretch. */
GnPowerTrace *gn_power_trace_new (const GnPowerSample *samples, guint n_samples, gboolean is_timed,
                                  double idle_w, guint max_kept);

/* The idle power as a log shows it: the lowest level that lasts, if the log starts or ends on it
 * and rises well above it in between. Returns: NaN if there is no such plateau */
double gn_power_find_idle (const GnPowerSample *samples, guint n_samples);

const GnPowerSummary *gn_power_trace_get_summary (GnPowerTrace *self);
guint gn_power_trace_get_n_kept (GnPowerTrace *self);
/* In single precision. */
GnPowerSample gn_power_trace_get_kept (GnPowerTrace *self, guint index);

/* Returns: (transfer none) (nullable) */
static inline GnPowerTrace *
gn_run_get_power_trace (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_POWER_TRACE);
}
