/* Stages across runs: which there are, the whole run as one, and how their times scale. */

#pragma once

#include "model/breakdown/gn-breakdown.h"
#include "model/gn-run-set.h"

/* Stands for all stages together, wherever a stage is named. */
#define GN_WHOLE_RUN "all"

/* Returns: (transfer container) (element-type utf8): the stages of the picked runs, as met */
GPtrArray *gn_stages_list (GnRunSet *runs);

/* Returns: (nullable): the main stage of a picked run, or else the longest */
const char *gn_stages_get_default (GnRunSet *runs);

/* For GN_WHOLE_RUN, the only stage, or else the sum of all, made once: percents are weighted by
 * wall time, and loads survive only where they are per rank. Safe on any thread.
 * Returns: (transfer none) (nullable) */
const GnStage *gn_run_find_stage (GnRun *run, const char *name);

/* Whether the time of @stage, or with NULL that of the call tree, is whole: a job that was killed
 * has only the stages that it finished. */
gboolean gn_run_has_whole_time (GnRun *run, const char *stage);

/* The wall time of @stage (nullable) or, with @share_name, that class's time; NaN if missing. */
double gn_stage_get_seconds (const GnStage *stage, const char *share_name);
