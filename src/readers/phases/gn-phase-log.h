/* One host log of offload phase timings. docs/formats/phase-timings.md describes it. */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "readers/gn-reader.h"

/* Whether @head, the start of a file called @basename, is such a log. */
gboolean gn_phase_log_sniff (const char *head, const char *basename);

/* Whether @basename is "prof_res_" and more: one of a series of sizes. */
gboolean gn_phase_log_is_of_series (const char *basename);

/* Adds a run to @job for each size that has times in @file. The seconds of its stage and the
 * percents are not yet filled in. */
gboolean gn_phase_log_read (GnJob *job, GnEntry *file, GError **error);

/* Returns: (transfer full): a run for @job, at one payload size and without phases yet */
GnRun *gn_phase_run_new (GnJob *job, guint64 size);
GnStage *gn_phase_run_get_stage (GnRun *run);
