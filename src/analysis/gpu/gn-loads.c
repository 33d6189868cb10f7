#include "config.h"

#include "analysis/gpu/gn-loads.h"

#include "analysis/gpu/vendors/gn-nvidia-work.h"

/* In percent: stated loads this close are the same one, measured in different passes. */
#define SAME_LOAD 1
/* From so many times the cycles of its duration, those counted are mostly not a kernel's own. */
#define INFLATED 2

G_STATIC_ASSERT ((int) GN_RESOURCE_MEMORY == (int) GN_N_PIPES);
G_STATIC_ASSERT (GN_N_RESOURCES - GN_RESOURCE_MEMORY == GN_N_LEVELS);

GnGpu
gn_gpu_of (GnRun *run, GArray *rows, gboolean may_be_measured)
{
  GnWorkload *workload = gn_run_get_workload (run);
  guint n_dispatches;
  const GnDispatch *dispatches =
      gn_kernels_get_dispatches (gn_run_get_counted (run), &n_dispatches);
  guint32 device = rows->len > 0 ? dispatches[g_array_index (rows, guint32, 0)].gpu : GN_NONE;
  double hertz = 1e6 * gn_workload_get_number (workload, "max_sclk");
  GnGpu self = {
    .workload = workload,
    .architecture = gn_gpu_architecture_find (gn_workload_get_architecture (workload)),
    .n_units = gn_workload_get_number (workload, "cu_per_gpu"),
    .hertz = hertz > 0 ? hertz : NAN,
  };

  if (gn_workload_get_vendor (workload) == GN_VENDOR_NVIDIA)
    self.roofs = self.theoretical = gn_nvidia_find_roofs (workload, rows);
  else
    {
      self.roofs = gn_roofs_of (workload, device, may_be_measured);
      self.theoretical = gn_roofs_of (workload, device, FALSE);
    }
  return self;
}

/* What is not used needs no peak. */
static double
percent_of_peak (double amount, double seconds, double giga_per_second)
{
  return amount == 0 ? 0 : 100 * amount / seconds / 1e9 / giga_per_second;
}

double
gn_gpu_measure_inflation (const GnGpu *self, const GnGpuWork *work)
{
  double factor = work->cycles.value / (work->seconds * self->hertz);

  return factor >= INFLATED ? factor : 1;
}

static double
measure_busy (const GnGpu *gpu, const GnGpuWork *work, double busy_cycles)
{
  double by_cycles = 100 * busy_cycles / gpu->n_units / work->cycles.value;
  double by_time = 100 * busy_cycles / gpu->n_units / (work->seconds * gpu->hertz);

  if (busy_cycles == 0)
    return 0;
  if (!(work->cycles.value > 0 && gpu->n_units > 0))
    return NAN;
  /* The share stays the one that the panels show, unless that is far off, or would hide a load
   * which matters. */
  return by_time >= GN_FAR_LOAD || gn_gpu_measure_inflation (gpu, work) > 1
             ? fmax (by_cycles, by_time)
             : by_cycles;
}

/* Returns: at least how much of @pipe the FLOPs need, or NaN if they do not tell */
static double
measure_flops (const GnRoofs *roofs, const GnGpuWork *work, GnPipe pipe)
{
  double sum = 0;

  for (guint i = 0; i < GN_N_PRECISIONS; i++)
    sum += percent_of_peak (work->flops[pipe][i].value, work->seconds, roofs->peaks[pipe][i]);
  return sum;
}

/* Integer work and bank conflicts keep a unit busy without adding to its rate. */
static void
raise_to_busy (GnLoad *load, double busy)
{
  load->is_busy = !isnan (busy) && !(load->percent > busy);
  load->percent = fmax (load->percent, busy);
  load->theoretical = fmax (load->theoretical, busy);
}

static GnLoad
measure_pipe (const GnGpu *gpu, const GnGpuWork *work, GnPipe pipe)
{
  double busy = measure_busy (gpu, work, work->busy[pipe].value);
  GnLoad load = { measure_flops (&gpu->roofs, work, pipe),
                  measure_flops (&gpu->theoretical, work, pipe), .gb_per_s = NAN };

  raise_to_busy (&load, busy);
  if (!isnan (busy))
    return load;

  load.lack = GN_LACKS_COUNTER;
  if (work->busy[pipe].missing == NULL && !(gpu->n_units > 0))
    {
      load.lack = GN_LACKS_FACT;
      load.missing = "cu_per_gpu";
    }
  else if (work->busy[pipe].missing == NULL)
    load.missing = "GRBM_GUI_ACTIVE";
  else if (pipe == GN_PIPE_MATRIX && gpu->architecture != NULL &&
           !gpu->architecture->counts_matrix_work)
    load.lack = GN_LACKS_HARDWARE;
  else
    load.missing = work->busy[pipe].missing;
  return load;
}

static GnLoad
measure_level (const GnGpu *gpu, const GnGpuWork *work, GnMemoryLevel level)
{
  double bytes = work->bytes[level].value;
  GnLoad load = { percent_of_peak (bytes, work->seconds, gpu->roofs.bandwidths[level]),
                  percent_of_peak (bytes, work->seconds, gpu->theoretical.bandwidths[level]),
                  .gb_per_s = bytes / work->seconds / 1e9 };

  if (gpu->architecture == NULL && *gn_workload_get_architecture (gpu->workload) == '\0')
    return (GnLoad){ NAN, NAN, FALSE, NAN, GN_LACKS_FACT, "gpu_arch" };
  if (gpu->architecture == NULL)
    return (GnLoad){ NAN, NAN, FALSE, NAN, GN_LACKS_ARCHITECTURE };
  if (level == GN_LEVEL_LDS)
    raise_to_busy (&load, measure_busy (gpu, work, work->lds_busy.value));
  if (!isnan (load.percent))
    return load;

  if (isnan (bytes))
    {
      load.lack = GN_LACKS_COUNTER;
      load.missing = work->bytes[level].missing;
    }
  else if (gpu->roofs.is_measured)
    load.lack = GN_LACKS_MEASUREMENT;
  else
    {
      load.lack = GN_LACKS_FACT;
      load.missing = gn_roofs_find_missing_fact (gpu->workload, level);
    }
  return load;
}

/* Without its stated share, a level's bytes may still tell. */
static GnLoad
take_stated (const GnGpu *gpu, const GnGpuWork *work, GnResource resource)
{
  GnLoad load = { gn_ratio_get_percent (&work->stated[resource]), .gb_per_s = NAN };

  if (resource >= GN_RESOURCE_MEMORY)
    {
      GnMemoryLevel level = resource - GN_RESOURCE_MEMORY;

      load.gb_per_s = work->bytes[level].value / work->seconds / 1e9;
      if (isnan (load.percent))
        load.percent = 100 * load.gb_per_s / gpu->roofs.bandwidths[level];
    }
  load.theoretical = load.percent;
  if (isnan (load.percent) && resource != GN_RESOURCE_MATRIX && resource != GN_RESOURCE_LDS)
    {
      load.lack = GN_LACKS_METRIC;
      load.missing = GN_NCU_FOR_LOADS;
    }
  return load;
}

/* The load of an SM covers that of its tensor cores, and L1's that of the shared memory. */
static void
take_all_stated (const GnGpu *gpu, const GnGpuWork *work, GnLoad *loads)
{
  GnLoad *sm = &loads[GN_RESOURCE_VECTOR], *tensor = &loads[GN_RESOURCE_MATRIX];
  double ceiling = gn_ratio_get_percent (&work->busiest_level), nearest = GN_FAR_LOAD;

  for (guint i = 0; i < GN_N_RESOURCES; i++)
    {
      loads[i] = take_stated (gpu, work, i);
      nearest = fmax (nearest, loads[i].percent + SAME_LOAD);
    }
  /* No level is busier than the busiest, so none that is missing could come first. */
  for (guint i = GN_RESOURCE_MEMORY; i < GN_N_RESOURCES && ceiling < nearest; i++)
    loads[i].lack = GN_LACKS_NOTHING;
  /* The busiest pipeline of an SM may be that of the tensor cores, or that of loads and stores. */
  sm->is_echo =
      tensor->percent + SAME_LOAD >= sm->percent ||
      (sm->percent >= GN_FAR_LOAD && loads[GN_RESOURCE_L1].percent + SAME_LOAD >= sm->percent);
}

void
gn_gpu_measure_loads (const GnGpu *self, const GnGpuWork *work, GnLoad *loads)
{
  if (gn_workload_get_vendor (self->workload) == GN_VENDOR_NVIDIA)
    take_all_stated (self, work, loads);
  else
    for (guint i = 0; i < GN_N_RESOURCES; i++)
      loads[i] = i < GN_RESOURCE_MEMORY ? measure_pipe (self, work, i)
                                        : measure_level (self, work, i - GN_RESOURCE_MEMORY);
}
