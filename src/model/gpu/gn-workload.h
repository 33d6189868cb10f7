/* Hardware counters for each dispatch of a GPU program, with the facts about the system and the
 * panels that turn them into metrics. Row n of a pass is dispatch n of gn_run_get_counted().
 *
 * For AMD, names are those of rocprof-compute 3, whatever the version that wrote the files, and
 * Start_Timestamp is 0 in every pass. For NVIDIA they are those of Nsight Compute, in base units.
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

/* In nanoseconds. */
#define GN_DURATION_COLUMN "End_Timestamp"
/* NVIDIA's only: how many launches a row is the mean of. The duration is of them all. */
#define GN_LAUNCHES_COLUMN "Launch_Count"

typedef enum
{
  GN_VENDOR_AMD,
  GN_VENDOR_NVIDIA,
  GN_N_VENDORS,
} GnVendor;

/* What the profiler itself says about a kernel. */
typedef struct
{
  guint32 kernel;
  guint32 row; /* GN_NONE if it is about all launches */
  guint table_id;
  const char *text;
  gboolean is_remark;     /* it informs, and suggests no change */
  double speedup_percent; /* of the kernel's time that the change might save, or NaN */
} GnKernelAdvice;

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
void gn_workload_set_vendor (GnWorkload *self, GnVendor vendor);
/* Says that there is a row for each kernel, and not for each launch: the dispatches of @rows. */
void gn_workload_set_summary (GnWorkload *self, GnKernels *rows);
/* Lets gn_workload_read() find @column as @name too, which must be static. */
void gn_workload_add_alias (GnWorkload *self, const char *name, const char *column);
/* Copies @advice. */
void gn_workload_add_advice (GnWorkload *self, const GnKernelAdvice *advice);

GnVendor gn_workload_get_vendor (GnWorkload *self);
const GnKernelAdvice *gn_workload_get_advice (GnWorkload *self, guint *n_advice);

/* Unpacks a counter of the main pass at the ascending @rows (element-type guint32).
 * Returns: FALSE if there is no such counter */
gboolean gn_workload_read (GnWorkload *self, const char *name, GArray *rows, double *values);
gboolean gn_workload_has_counter (GnWorkload *self, const char *name);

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

/* Returns: (transfer none) (nullable): the kernels whose dispatches are the rows of the run's
 * workload. Unless that is a summary they are the run's own, and their ranks always agree. */
GnKernels *gn_run_get_counted (GnRun *run);
