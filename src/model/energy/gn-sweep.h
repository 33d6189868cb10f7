/* Time, power and energy of benchmarks at several settings of a GPU's memory and core clocks. The
 * grid may have holes, and differ from one benchmark to the next.
 */

#pragma once

#include "model/energy/gn-power-trace.h"
#include "model/gpu/gn-kernels.h"

typedef struct
{
  guint mem_mhz; /* 0 where the source has no memory clock */
  guint core_mhz;
} GnClocks;

/* The measurements behind a point. Time and power are repeated independently. */
typedef struct
{
  GArray *times_s;    /* double, one per repeat */
  GPtrArray *traces;  /* GnPowerTrace, one per repeat; each knows its mean and threshold */
  GnKernels *kernels; /* means over the repeats, without launches */
} GnRawPoint;

typedef struct
{
  guint n;
  double mean, min, max;
  double stddev; /* of the sample; NaN for a single repeat */
} GnSpread;

typedef struct
{
  GnClocks clocks;
  double time_s;  /* finite and above 0 */
  double power_w; /* finite, like the energy */
  double energy_j;
  GnRawPoint *raw;  /* (nullable) */
  double product_j; /* power times time, or its mean over repeats; the sweep works it out */
} GnSweepPoint;

typedef struct
{
  char *name;     /* unique in its sweep */
  GArray *points; /* GnSweepPoint, at least one; by memory clock, then core clock, ascending */

  GnKernels *counted; /* (nullable): the kernels at the highest clocks that have counters */
  GnClocks counted_at;
} GnBenchmark;

#define GN_TYPE_SWEEP (gn_sweep_get_type ())
G_DECLARE_FINAL_TYPE (GnSweep, gn_sweep, GN, SWEEP, GnPart)

/* For readers. */
GnSweep *gn_sweep_new (void);
/* Returns: (transfer none): the benchmark called @name, appended if new */
GnBenchmark *gn_sweep_ensure_benchmark (GnSweep *self, const char *name);
/* Returns: (transfer none): a new benchmark, called "@name (2)" and so on if the name is taken */
GnBenchmark *gn_sweep_add_benchmark (GnSweep *self, const char *name);
/* Takes over the point's @raw. */
void gn_benchmark_add_point (GnBenchmark *self, const GnSweepPoint *point);
void gn_sweep_set_default_clocks (GnSweep *self, GnClocks clocks);
void gn_sweep_set_includes_idle (GnSweep *self);
/* Sorts the points, averages those at equal clocks, and drops benchmarks that have none.
 * Returns: how many points were averaged into others */
guint gn_sweep_finish (GnSweep *self);

/* Drops the benchmarks that are not in the set @kept, from a finished sweep. */
void gn_sweep_keep_benchmarks (GnSweep *self, GHashTable *kept);

GnRawPoint *gn_raw_point_new (void);
void gn_raw_point_free (GnRawPoint *self);
GnSpread gn_raw_point_get_time_spread (const GnRawPoint *self);
GnSpread gn_raw_point_get_power_spread (const GnRawPoint *self);

/* How many benchmarks the source has, before any were dropped for a list. */
guint gn_sweep_get_n_recorded (GnSweep *self);
/* In the order of the source. */
guint gn_sweep_get_n_benchmarks (GnSweep *self);
const GnBenchmark *gn_sweep_get_benchmark (GnSweep *self, guint index);
/* Returns: (nullable) */
const GnBenchmark *gn_sweep_find_benchmark (GnSweep *self, const char *name);
/* Every setting that some benchmark has, in the order of points. */
const GnClocks *gn_sweep_get_settings (GnSweep *self, guint *n_settings);
/* Returns: whether the GPU's default clocks are known; a benchmark may still lack that point */
gboolean gn_sweep_get_default_clocks (GnSweep *self, GnClocks *clocks);
/* Whether power is the mean of all samples, idle ones too, because no idle power was known. */
gboolean gn_sweep_get_includes_idle (GnSweep *self);

/* Returns: (nullable) */
const GnSweepPoint *gn_benchmark_find_point (const GnBenchmark *self, GnClocks clocks);
/* The highest memory clock and, at that, the highest core clock. */
const GnSweepPoint *gn_benchmark_get_top_point (const GnBenchmark *self);

/* A GCompareFunc of two GnClocks: the order of points. */
int gn_clocks_compare (gconstpointer a, gconstpointer b);
/* Sorts an array of GnClocks, and keeps each once. */
void gn_clocks_sort_unique (GArray *clocks);

/* Returns: (transfer none) (nullable) */
static inline GnSweep *
gn_run_get_sweep (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_SWEEP);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRawPoint, gn_raw_point_free)
