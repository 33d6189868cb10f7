/* A GPU's power over time. Its numbers come from all samples; those kept for drawing may be fewer.
 */

#pragma once

#include "model/energy/gn-power-series.h"
#include "model/gn-run.h"

/* A sample counts as busy if it is more than this above the idle power. */
#define GN_BUSY_MARGIN_W 7.0

typedef struct
{
  guint n_samples;    /* in the file */
  guint n_busy;       /* above the threshold; 0 if there is none */
  double threshold_w; /* NaN if the idle power is unknown */
  double mean_w;      /* of the busy samples, or of all if none is busy */
  double overall_w;   /* the mean of all samples */
  double min_w;
  double max_w;
  double idle_w; /* as given, or else the plateau of a whole trace; NaN if it is unknown */
  gboolean is_timed;
  gboolean is_stepped, is_gpu; /* as in GnPowerSeries */

  /* These are NaN unless it is timed. */
  double from_s, to_s; /* what it spans, with its gaps */
  double energy_j;     /* outside its gaps */
  double uncovered_s;  /* inside them */
  double unix_start_s; /* the time since 1970 at 0 seconds; NaN too if the log has no dates */
} GnPowerSummary;

#define GN_TYPE_POWER_TRACE (gn_power_trace_get_type ())
G_DECLARE_FINAL_TYPE (GnPowerTrace, gn_power_trace, GN, POWER_TRACE, GnPart)

/* @series: has a sample. @idle_w: NaN if unknown. Beyond @max_kept samples (at least 4), it keeps
 * the first, the last, and the lowest and highest of each stretch. */
GnPowerTrace *gn_power_trace_new (const GnPowerSeries *series, double idle_w, guint max_kept);
/* Likewise, but it shares all samples of @series, and so can be asked about any part. */
GnPowerTrace *gn_power_trace_new_whole (const GnPowerSeries *series, double idle_w);

const GnPowerSummary *gn_power_trace_get_summary (GnPowerTrace *self);
guint gn_power_trace_get_n_kept (GnPowerTrace *self);
/* It may be in single precision. */
GnPowerSample gn_power_trace_get_kept (GnPowerTrace *self, guint index);
/* Returns: as in GnPowerSeries */
const char *gn_power_trace_get_gpu (GnPowerTrace *self);
const GnPowerGap *gn_power_trace_get_gaps (GnPowerTrace *self, guint *n_gaps);

/* The rest is for whole traces. No call costs more than a binary search. */

const GnPowerSample *gn_power_trace_get_samples (GnPowerTrace *self);
/* Returns: how many samples are not after @seconds */
guint gn_power_trace_count_until (GnPowerTrace *self, double seconds);
/* Returns: NaN inside a gap, and beyond the samples */
double gn_power_trace_get_watts (GnPowerTrace *self, double seconds);
/* The integral of the power, which is linear between samples. Gaps add nothing. */
double gn_power_trace_get_joules (GnPowerTrace *self, double from_s, double to_s);
/* Returns: the seconds of that range that lie in gaps */
double gn_power_trace_get_uncovered (GnPowerTrace *self, double from_s, double to_s);

/* Returns: (transfer none) (nullable) */
static inline GnPowerTrace *
gn_run_get_power_trace (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_POWER_TRACE);
}
