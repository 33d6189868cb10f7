/* Hardware counters for each dispatch of a GPU program, with the facts about the system and the
 * panels that turn them into metrics. Row n of a pass is dispatch n of the run's GnKernels.
 *
 * Names are those of rocprof-compute 3, whatever the version that wrote the files. In every pass
 * Start_Timestamp is 0 and End_Timestamp is the duration in nanoseconds.
 */

#pragma once

#include "model/gn-table.h"
#include "model/gpu/gn-counter-pass.h"
#include "model/gpu/gn-kernels.h"
#include "model/gpu/gn-panel-set.h"

#define GN_MAIN_PASS "pmc_perf"
/* The counter that sums up a level. Among those of other passes, it goes by its pass and a suffix.
 */
#define GN_ACCUMULATOR "SQ_ACCUM_PREV_HIRES"
#define GN_ACCUMULATOR_SUFFIX "_ACCUM"

#define GN_TYPE_WORKLOAD (gn_workload_get_type ())
G_DECLARE_FINAL_TYPE (GnWorkload, gn_workload, GN, WORKLOAD, GnPart)

/* For readers. */
GnWorkload *gn_workload_new (void);
/* The main pass comes first. */
void gn_workload_take_pass (GnWorkload *self, GnCounterPass *pass);
/* Says that all passes are columns of the main one, as in the long form. */
void gn_workload_set_merged (GnWorkload *self);
/* Replaces an earlier value. */
void gn_workload_set_fact (GnWorkload *self, const char *key, const char *value);
void gn_workload_take_peaks (GnWorkload *self, GnTable *peaks);
void gn_workload_take_panels (GnWorkload *self, GnPanelSet *panels);

/* @name: (nullable): the main pass if NULL. Returns: (nullable) */
const GnCounterPass *gn_workload_get_pass (GnWorkload *self, const char *name);
gboolean gn_workload_is_merged (GnWorkload *self);
/* Whether a pass lacks a value for some dispatch. */
gboolean gn_workload_has_gaps (GnWorkload *self);

/* The system facts, after corrections, in the order of the file. */
const GnFact *gn_workload_get_facts (GnWorkload *self, guint *n_facts);
/* Returns: (nullable): NULL too for an empty one */
const char *gn_workload_get_fact (GnWorkload *self, const char *key);
/* Returns: a fact such as "max_sclk" or "cu_per_gpu", or NaN. "hbm_bw" and "hbmBandwidth" are the
 * same number, worked out from the memory clock if the file does not state it. */
double gn_workload_get_number (GnWorkload *self, const char *key);
/* Returns: "gfx90a", or "" if unknown */
const char *gn_workload_get_architecture (GnWorkload *self);

/* Returns: (transfer none) (nullable): the measured peaks, a row for each device. Column ids are
 * the file's: "device", "HBMBw" in GB/s, "FP32Flops" in GFLOP/s and so on. */
GnTable *gn_workload_get_peaks (GnWorkload *self);
/* Returns: the peak called @name of GPU @device, else of the first one measured, or NaN */
double gn_workload_get_peak (GnWorkload *self, guint32 device, const char *name);

const GnPanelSet *gn_workload_get_panels (GnWorkload *self);

/* Returns: (transfer none) (nullable). A run with a workload has kernels too. */
static inline GnWorkload *
gn_run_get_workload (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_WORKLOAD);
}
