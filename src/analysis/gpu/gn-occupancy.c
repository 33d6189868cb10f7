#include "config.h"

#include "analysis/gpu/gn-occupancy.h"

#include <math.h>

#include "model/gn-text.h"

/* The sizes of the hardware are those in LLVM's AMDGPUBaseInfo.cpp. */
#define WAVE_SIZE 64
#define SIMDS_PER_CU 4
#define BARRIERS_PER_CU 16 /* a workgroup of several waves takes one */
#define SCALAR_REGISTERS_PER_SIMD 800
#define SCALAR_GRANULE 16

#define LEVEL_PASS "SQ_LEVEL_WAVES"
/* Up to May 2026, the profiler decoded a gfx950 kernel's registers as if for an older GPU. */
#define FIRST_ROCM_TO_DECODE_GFX950 "7.13"

typedef struct
{
  const char *prefix;
  double waves_per_simd;
  double registers, register_granule; /* of a lane of a SIMD */
  gboolean has_one_register_file;     /* for accumulators and other vector registers */
  double lds_bytes, lds_granule;
} Hardware;

static const Hardware hardware[] = {
  { "gfx908", 10, 256, 4, FALSE, 65536, 512 },
  { "gfx90a", 8, 512, 8, TRUE, 65536, 512 },
  { "gfx94", 8, 512, 8, TRUE, 65536, 512 },
  { "gfx950", 8, 512, 8, TRUE, 163840, 1280 },
};

typedef enum
{
  GROUP_SIZE,
  VECTOR,
  ACCUMULATORS,
  SCALAR,
  LDS,
  GRID,
  N_INPUTS,
} Input;

static const struct
{
  const char *column;
  GnOccupancyLimit limit; /* that it decides */
} inputs[N_INPUTS] = {
  [GROUP_SIZE] = { "Workgroup_Size", GN_OCCUPANCY_GROUP_SIZE },
  [VECTOR] = { "Arch_VGPR", GN_OCCUPANCY_REGISTERS },
  [ACCUMULATORS] = { "Accum_VGPR", GN_OCCUPANCY_REGISTERS },
  [SCALAR] = { "SGPR", GN_OCCUPANCY_SCALAR_REGISTERS },
  [LDS] = { "LDS_Per_Workgroup", GN_OCCUPANCY_LDS },
  [GRID] = { "Grid_Size", GN_OCCUPANCY_GRID },
};

typedef struct
{
  const Hardware *gpu;
  double n_cus;
  gboolean counts_in_fours; /* Arch_VGPR is 4 for each granule, accumulators included */
  double scalar_excess;     /* of the column SGPR */
} Machine;

static const Hardware *
find_hardware (GnWorkload *workload)
{
  for (gsize i = 0; i < G_N_ELEMENTS (hardware); i++)
    if (gn_text_starts_with (gn_workload_get_architecture (workload), hardware[i].prefix))
      return &hardware[i];
  return NULL;
}

static gboolean
has_column (GnWorkload *workload, const char *name)
{
  return gn_counter_pass_read (gn_workload_get_pass (workload, NULL), name, NULL, 0, NULL);
}

/* @pass: (nullable). Returns: (transfer full): a value for each row, NaN if there is no @name */
static double *
read_column (const GnCounterPass *pass, const char *name, GArray *rows)
{
  double *values = g_new0 (double, rows->len + 1);

  if (pass == NULL ||
      !gn_counter_pass_read (pass, name, (gconstpointer) rows->data, rows->len, values))
    for (guint i = 0; i < rows->len; i++)
      values[i] = NAN;
  return values;
}

/* Whether it is from Omniperf 1, on a ROCm whose profiler had one column for vector registers. */
static gboolean
predates_accumulators (GnWorkload *workload)
{
  return gn_workload_get_fact (workload, "host_rocmver") != NULL &&
         !has_column (workload, inputs[ACCUMULATORS].column);
}

/* Decoded rightly, the two columns add up to whole granules. Decoded wrongly, Accum_VGPR is 0. */
static gboolean
is_misread_gfx950 (GnWorkload *workload, const Hardware *gpu)
{
  const GnCounterPass *pass = gn_workload_get_pass (workload, NULL);
  const char *rocm = gn_workload_get_fact (workload, "rocm_version");
  gboolean is_misread =
      rocm != NULL && gn_text_compare_natural (rocm, FIRST_ROCM_TO_DECODE_GFX950) < 0;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree double *vector = NULL;
  g_autofree double *accumulators = NULL;

  if (!g_str_equal (gpu->prefix, "gfx950"))
    return FALSE;
  for (guint32 row = 0; row < gn_counter_pass_get_n_rows (pass); row++)
    g_array_append_val (rows, row);
  vector = read_column (pass, inputs[VECTOR].column, rows);
  accumulators = read_column (pass, inputs[ACCUMULATORS].column, rows);
  for (guint i = 0; i < rows->len; i++)
    {
      if (accumulators[i] != 0 && !isnan (accumulators[i]))
        return FALSE;
      is_misread = is_misread || (accumulators[i] == 0 && fmod (vector[i], 8) == 4);
    }
  return is_misread;
}

const char *
gn_occupancy_find_missing (GnWorkload *workload, GnOccupancyLimit limit)
{
  const Hardware *gpu = find_hardware (workload);
  gboolean needs_accumulators =
      gpu != NULL && gpu->has_one_register_file && !predates_accumulators (workload);
  gboolean is_any = limit == GN_OCCUPANCY_UNKNOWN;

  for (Input i = 0; i < N_INPUTS; i++)
    if ((is_any || inputs[i].limit == limit) && (i != ACCUMULATORS || needs_accumulators) &&
        !has_column (workload, inputs[i].column))
      return inputs[i].column;
  if ((is_any || limit == GN_OCCUPANCY_GRID) &&
      isnan (gn_workload_get_number (workload, "cu_per_gpu")))
    return "$cu_per_gpu";
  return NULL;
}

static double
round_up (double value, double granule)
{
  return ceil (value / granule) * granule;
}

/* No kernel does without registers or work-items, so 0 is a value that the profiler lacked. */
static double
if_positive (double value)
{
  return value > 0 ? value : NAN;
}

/* Unlike fmin(), this keeps a NaN in @value. */
static double
at_most (double value, double most)
{
  return value > most ? most : value;
}

static double
count_vector_registers (const Machine *self, const double *launch)
{
  double count = if_positive (launch[VECTOR]);

  /* With two files, both columns hold the larger of a kernel's two needs. */
  if (self->counts_in_fours)
    count *= self->gpu->register_granule / 4;
  else if (self->gpu->has_one_register_file)
    count += launch[ACCUMULATORS];
  return round_up (count, self->gpu->register_granule);
}

/* Of limits that allow the same, this names the one that has to be lifted first. */
static void
choose_limit (GnLaunchFit *fit)
{
  static const GnOccupancyLimit order[] = {
    GN_OCCUPANCY_GROUP_SIZE, GN_OCCUPANCY_REGISTERS, GN_OCCUPANCY_SCALAR_REGISTERS,
    GN_OCCUPANCY_LDS,        GN_OCCUPANCY_GRID,
  };

  fit->limit = GN_OCCUPANCY_HARDWARE;
  for (gsize i = 0; i < G_N_ELEMENTS (order) && fit->limit != GN_OCCUPANCY_UNKNOWN; i++)
    if (isnan (fit->allowed_percent[order[i]]))
      fit->limit = GN_OCCUPANCY_UNKNOWN;
    else if (fit->allowed_percent[order[i]] < fit->allowed_percent[fit->limit])
      fit->limit = order[i];
  fit->possible_percent = fit->allowed_percent[fit->limit];
}

static GnLaunchFit
fit_launch (const Machine *self, const double *launch)
{
  const Hardware *gpu = self->gpu;
  GnLaunchFit fit = {
    count_vector_registers (self, launch),
    round_up (if_positive (launch[SCALAR] - self->scalar_excess), SCALAR_GRANULE),
  };
  double slots = SIMDS_PER_CU * gpu->waves_per_simd;
  double waves = ceil (if_positive (launch[GROUP_SIZE]) / WAVE_SIZE);
  /* On one compute unit, which takes a workgroup whole or not at all. */
  double groups[GN_N_OCCUPANCY_LIMITS] = {
    [GN_OCCUPANCY_REGISTERS] =
        floor (SIMDS_PER_CU * floor (gpu->registers / fit.vector_registers) / waves),
    [GN_OCCUPANCY_SCALAR_REGISTERS] =
        floor (SIMDS_PER_CU * floor (SCALAR_REGISTERS_PER_SIMD / fit.scalar_registers) / waves),
    [GN_OCCUPANCY_LDS] = launch[LDS] == 0
                             ? slots
                             : floor (gpu->lds_bytes / round_up (launch[LDS], gpu->lds_granule)),
    [GN_OCCUPANCY_GROUP_SIZE] =
        at_most (floor (slots / waves), waves > 1 ? BARRIERS_PER_CU : slots),
    [GN_OCCUPANCY_GRID] = ceil (launch[GRID] / launch[GROUP_SIZE]) / self->n_cus,
  };

  /* The kernel did run, so where not one workgroup fits, the sizes are wrong. */
  for (guint i = 0; i < GN_N_OCCUPANCY_LIMITS; i++)
    fit.allowed_percent[i] = at_most (if_positive (100 * groups[i] * waves / slots), 100);
  fit.allowed_percent[GN_OCCUPANCY_HARDWARE] = 100;
  choose_limit (&fit);
  return fit;
}

GArray *
gn_occupancy_fit_launches (GnWorkload *workload, GArray *rows)
{
  Machine machine = { find_hardware (workload),
                      if_positive (gn_workload_get_number (workload, "cu_per_gpu")) };
  gboolean is_old = predates_accumulators (workload);
  g_autofree double *lds_refusals =
      read_column (gn_workload_get_pass (workload, NULL), "SPI_RA_LDS_CU_FULL_CSN", rows);
  double *columns[N_INPUTS];
  GArray *fits;

  if (machine.gpu == NULL)
    return NULL;
  machine.counts_in_fours = is_old || is_misread_gfx950 (workload, machine.gpu);
  machine.scalar_excess = is_old ? 8 : 0;

  fits = g_array_sized_new (FALSE, FALSE, sizeof (GnLaunchFit), rows->len);
  for (Input i = 0; i < N_INPUTS; i++)
    columns[i] = read_column (gn_workload_get_pass (workload, NULL), inputs[i].column, rows);
  for (guint row = 0; row < rows->len; row++)
    {
      double launch[N_INPUTS];
      GnLaunchFit fit;

      for (Input i = 0; i < N_INPUTS; i++)
        launch[i] = columns[i][row];
      /* rocprofv3 can leave out the LDS that is asked for at launch. */
      if (launch[LDS] == 0 && lds_refusals[row] > 0)
        launch[LDS] = NAN;
      fit = fit_launch (&machine, launch);
      g_array_append_val (fits, fit);
    }
  for (Input i = 0; i < N_INPUTS; i++)
    g_free (columns[i]);
  return fits;
}

static double
measure_percent (GnWorkload *workload, GArray *rows)
{
  const GnCounterPass *main_pass = gn_workload_get_pass (workload, NULL);
  const GnCounterPass *level_pass = gn_workload_get_pass (workload, LEVEL_PASS);
  g_autofree double *cycles = read_column (main_pass, "GRBM_GUI_ACTIVE", rows);
  g_autofree double *levels = level_pass != NULL
                                  ? read_column (level_pass, GN_ACCUMULATOR, rows)
                                  : read_column (main_pass, LEVEL_PASS GN_ACCUMULATOR_SUFFIX, rows);
  double slots = gn_workload_get_number (workload, "max_waves_per_cu") *
                 gn_workload_get_number (workload, "cu_per_gpu");
  double all_levels = 0, all_cycles = 0, percent;

  for (guint i = 0; i < rows->len; i++)
    if (!isnan (levels[i] + cycles[i]))
      {
        all_levels += levels[i];
        all_cycles += cycles[i];
      }
  percent = 100 * all_levels / (all_cycles / gn_workload_get_number (workload, "num_xcd") * slots);
  return isfinite (percent) ? percent : NAN;
}

GnOccupancy
gn_occupancy_of (GnWorkload *workload, GArray *rows)
{
  GnOccupancy result = { measure_percent (workload, rows), NAN, GN_OCCUPANCY_UNKNOWN };
  g_autoptr (GArray) fits = gn_occupancy_fit_launches (workload, rows);
  g_autofree double *durations =
      read_column (gn_workload_get_pass (workload, NULL), GN_DURATION_COLUMN, rows);
  double times[GN_N_OCCUPANCY_LIMITS] = { 0 }, known_time = 0, weighted = 0;

  for (guint i = 0; fits != NULL && i < fits->len; i++)
    {
      const GnLaunchFit *fit = &g_array_index (fits, GnLaunchFit, i);

      if (isnan (durations[i]))
        continue;
      times[fit->limit] += durations[i];
      if (fit->limit == GN_OCCUPANCY_UNKNOWN)
        continue;
      known_time += durations[i];
      weighted += durations[i] * fit->possible_percent;
    }
  for (GnOccupancyLimit limit = 0; limit < GN_N_OCCUPANCY_LIMITS; limit++)
    if (times[limit] > times[result.limit])
      result.limit = limit;
  if (known_time > 0)
    result.possible_percent = weighted / known_time;
  return result;
}
