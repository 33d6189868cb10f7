/* One host log of offload phase timings. docs/formats/phase-timings.md describes it. */

#pragma once

#include "io/gn-source.h"
#include "model/breakdown/gn-breakdown.h"

/* The repeats at one payload size. */
typedef struct
{
  GnBreakdown *breakdown; /* the stage's seconds and the percents are not yet filled in */
  GPtrArray *warnings;    /* utf8 */
  gboolean is_unfinished;
} GnPhaseSample;

/* Whether @head, the start of a file called @basename, is such a log. */
gboolean gn_phase_log_sniff (const char *head, const char *basename);

/* Whether @basename is "prof_res_" and more: one of a series of sizes. */
gboolean gn_phase_log_is_of_series (const char *basename);

/* Appends a sample to @samples (element-type GnPhaseSample) for each size that has times. */
gboolean gn_phase_log_read (GnSource *source, const char *basename, GPtrArray *samples,
                            GError **error);

/* Returns: (transfer full): a sample with a stage that has no phases yet */
GnPhaseSample *gn_phase_sample_new (guint64 size);
GnStage *gn_phase_sample_get_stage (GnPhaseSample *self);
void gn_phase_sample_free (gpointer data);
