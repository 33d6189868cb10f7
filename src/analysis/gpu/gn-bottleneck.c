#include "config.h"

#include "analysis/gpu/gn-bottleneck.h"

/* In percent of a theoretical peak. */
#define FAR 25
#define NEAR 60
#define CERTAIN 80    /* a limit, whatever the loads that are not known */
#define POSSIBLE 120  /* counts and times come from different passes, so they vary a little */
#define NOISE 1       /* below 0, where one count is taken from another */
#define SPOILT 5      /* what impossible kernels may add to the load of all */
#define CACHEABLE 330 /* the Infinity Cache is this fast, in percent of the memory behind it */

/* Benchmarks reach about this much of a theoretical peak. Allowing for it keeps a verdict the same
 * with measured roofs and without. */
#define ATTAINABLE 0.85

#define AGREEING_TIME_PERCENT 90

G_STATIC_ASSERT ((int) GN_RESOURCE_MEMORY == (int) GN_N_PIPES);
G_STATIC_ASSERT (GN_N_RESOURCES - GN_RESOURCE_MEMORY == GN_N_LEVELS);

typedef struct
{
  GnWorkload *workload;
  const GnGpuArchitecture *architecture; /* (nullable) */
  GnRoofs roofs, theoretical;
  double n_units, hertz;
} Gpu;

const char *
gn_resource_get_id (GnResource resource)
{
  static const char *const ids[GN_N_RESOURCES] = {
    "vector", "matrix", "memory", "l2", "l1", "lds",
  };

  return ids[resource];
}

/* What is not used needs no peak. */
static double
percent_of_peak (double amount, double seconds, double giga_per_second)
{
  return amount == 0 ? 0 : 100 * amount / seconds / 1e9 / giga_per_second;
}

static double
measure_busy (const Gpu *gpu, const GnGpuWork *work, double busy_cycles)
{
  double by_cycles = 100 * busy_cycles / gpu->n_units / work->cycles.value;
  double by_time = 100 * busy_cycles / gpu->n_units / (work->seconds * gpu->hertz);

  if (busy_cycles == 0)
    return 0;
  if (!(work->cycles.value > 0 && gpu->n_units > 0))
    return NAN;
  /* Around a short kernel the profiler counts cycles of its own, up to ten times the kernel's. The
   * share stays the one that the panels show, unless that would hide a load which matters. */
  return by_time >= FAR ? fmax (by_cycles, by_time) : by_cycles;
}

/* Returns: at least how much of @pipe the FLOPs need, or NaN if they do not tell */
static double
measure_flops (const GnRoofs *roofs, const GnGpuWork *work, GnPipe pipe)
{
  double sum = 0;

  for (guint i = 0; i < GN_N_PRECISIONS; i++)
    sum += percent_of_peak (work->flops[pipe][i].value, work->seconds,
                            gn_roofs_get_peak (roofs, pipe, i));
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
measure_pipe (const Gpu *gpu, const GnGpuWork *work, GnPipe pipe)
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
measure_level (const Gpu *gpu, const GnGpuWork *work, GnMemoryLevel level)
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

/* A kernel may well beat a benchmark, so a measured peak counts only where there is no other. */
static gboolean
is_impossible (const Gpu *gpu, const GnBottleneck *self, GnResource resource)
{
  const GnLoad *load = &self->loads[resource];
  gboolean is_dual = resource == GN_RESOURCE_VECTOR && gpu->architecture != NULL &&
                     gpu->architecture->has_dual_issue;

  return load->percent < -NOISE ||
         fmin (load->percent, load->theoretical) > (is_dual ? 2 : 1) * POSSIBLE;
}

static void
sort_loads (const Gpu *gpu, GnBottleneck *self)
{
  double keys[GN_N_RESOURCES];

  for (guint resource = 0; resource < GN_N_RESOURCES; resource++)
    {
      double percent = self->loads[resource].percent;
      guint place = resource;

      keys[resource] = isnan (percent) ? -1 : fabs (percent);
      if (is_impossible (gpu, self, resource))
        keys[resource] *= 1e9;
      for (; place > 0 && keys[self->order[place - 1]] < keys[resource]; place--)
        self->order[place] = self->order[place - 1];
      self->order[place] = resource;
    }
}

static gboolean
may_be_cached (const Gpu *gpu, const GnBottleneck *self)
{
  const GnLoad *memory = &self->loads[GN_RESOURCE_MEMORY];

  return self->order[0] == GN_RESOURCE_MEMORY && gpu->architecture->has_infinity_cache &&
         memory->percent > 0 && fmin (memory->percent, memory->theoretical) <= CACHEABLE &&
         !is_impossible (gpu, self, self->order[1]);
}

static GnBound
find_bound (const Gpu *gpu, const GnBottleneck *self)
{
  const GnLoad *nearest = gn_bottleneck_get_nearest (self);
  double percent =
      nearest->percent * (gpu->roofs.is_measured && !nearest->is_busy ? ATTAINABLE : 1);
  gboolean has_rival = FALSE;

  /* A lower bound is something to go by, and for a lack of hardware there is no help. */
  for (guint i = 0; i < GN_N_RESOURCES; i++)
    has_rival |= isnan (self->loads[i].percent) && self->loads[i].lack != GN_LACKS_HARDWARE;

  if (!(self->work.seconds > 0))
    return GN_BOUND_UNTIMED;
  if (is_impossible (gpu, self, self->order[0]))
    return may_be_cached (gpu, self) ? GN_BOUND_CACHED : GN_BOUND_IMPOSSIBLE;
  if (percent >= (has_rival ? CERTAIN : NEAR))
    return GN_BOUND_RESOURCE;
  if (has_rival)
    return GN_BOUND_UNKNOWN;
  if (percent >= FAR)
    return GN_BOUND_NONE;
  return self->is_complete ? GN_BOUND_LATENCY : GN_BOUND_UNKNOWN;
}

static GnBottleneck
judge (const Gpu *gpu, const GnGpuWork *work)
{
  GnBottleneck self = { *work, .is_complete = TRUE };

  for (guint i = 0; i < GN_N_RESOURCES; i++)
    {
      GnLoad *load = &self.loads[i];

      *load = i < GN_RESOURCE_MEMORY ? measure_pipe (gpu, work, i)
                                     : measure_level (gpu, work, i - GN_RESOURCE_MEMORY);
      if (load->percent < 0 && load->percent >= -NOISE)
        load->percent = load->theoretical = 0;
      self.is_complete &= load->lack == GN_LACKS_NOTHING;
    }
  sort_loads (gpu, &self);
  self.bound = find_bound (gpu, &self);
  return self;
}

/* Kernels that exhaust different resources add up to a whole that is near no peak. */
static void
compare_kernels (GnBottlenecks *self)
{
  double agreeing = 0, spoilt = 0, worst = 0;
  const GnBottleneck *spoiler = NULL;

  for (guint i = 0; i < self->kernels->len; i++)
    {
      const GnBottleneck *kernel = &g_array_index (self->kernels, GnBottleneck, i);
      double share = kernel->work.seconds / self->all.work.seconds;
      double added = share * fabs (gn_bottleneck_get_nearest (kernel)->percent);

      if (kernel->bound == GN_BOUND_RESOURCE)
        self->limited_percent[kernel->order[0]] += 100 * share;
      else if (gn_bottleneck_has_verdict (kernel) && kernel->is_complete)
        self->unlimited_percent += 100 * share;
      if (kernel->bound == self->all.bound &&
          (kernel->bound != GN_BOUND_RESOURCE || kernel->order[0] == self->all.order[0]))
        agreeing += 100 * share;
      if (kernel->bound == GN_BOUND_IMPOSSIBLE)
        {
          spoilt += added;
          spoiler = added > worst ? kernel : spoiler;
          worst = fmax (worst, added);
        }
    }
  if (spoilt > SPOILT && self->all.bound != GN_BOUND_IMPOSSIBLE)
    {
      self->spoiler = spoiler;
      self->all.bound = GN_BOUND_IMPOSSIBLE;
    }
  self->is_mixed = gn_bottleneck_has_verdict (&self->all) && agreeing < AGREEING_TIME_PERCENT;
}

GnBottlenecks *
gn_bottlenecks_new (GnRun *run, GArray *rows, gboolean may_be_measured)
{
  GnBottlenecks *self = g_new0 (GnBottlenecks, 1);
  GnWorkload *workload = gn_run_get_workload (run);
  g_autoptr (GArray) works = gn_gpu_work_list (run, rows);
  guint n_dispatches;
  const GnDispatch *dispatches =
      gn_kernels_get_dispatches (gn_run_get_kernels (run), &n_dispatches);
  guint32 device = rows->len > 0 ? dispatches[g_array_index (rows, guint32, 0)].gpu : GN_NONE;
  Gpu gpu = {
    .workload = workload,
    .architecture = gn_gpu_architecture_find (gn_workload_get_architecture (workload)),
    .roofs = gn_roofs_of (workload, device, may_be_measured),
    .theoretical = gn_roofs_of (workload, device, FALSE),
    .n_units = gn_workload_get_number (workload, "cu_per_gpu"),
    .hertz = 1e6 * gn_workload_get_number (workload, "max_sclk"),
  };

  if (!(gpu.hertz > 0))
    gpu.hertz = NAN;
  self->names = g_object_ref (gn_run_get_kernels (run));
  self->roofs = gpu.roofs;
  self->all = judge (&gpu, &g_array_index (works, GnGpuWork, 0));
  self->kernels = g_array_sized_new (FALSE, FALSE, sizeof (GnBottleneck), works->len - 1);
  for (guint i = 1; i < works->len; i++)
    {
      GnBottleneck kernel = judge (&gpu, &g_array_index (works, GnGpuWork, i));

      g_array_append_val (self->kernels, kernel);
    }
  if (self->all.bound != GN_BOUND_UNTIMED)
    compare_kernels (self);
  return self;
}

void
gn_bottlenecks_free (GnBottlenecks *self)
{
  g_object_unref (self->names);
  g_array_unref (self->kernels);
  g_free (self);
}

const char *
gn_bottlenecks_get_name (const GnBottlenecks *self, const GnBottleneck *kernel)
{
  guint n_kernels;

  return gn_kernels_get_kernels (self->names, &n_kernels)[kernel->work.kernel].name;
}
