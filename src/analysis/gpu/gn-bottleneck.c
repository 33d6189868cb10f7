#include "config.h"

#include "analysis/gpu/gn-bottleneck.h"

/* In percent of a theoretical peak. */
#define NEAR 60
#define CERTAIN 80    /* a limit, whatever the loads that are not known */
#define POSSIBLE 120  /* counts and times come from different passes, so they vary a little */
#define NOISE 1       /* below 0, where one count is taken from another */
#define SPOILT 5      /* what impossible kernels may add to the load of all */
#define CACHEABLE 330 /* the Infinity Cache is this fast, in percent of the memory behind it */

/* Benchmarks reach about this much of a theoretical peak. Allowing for it keeps a verdict the same
 * with measured roofs and without. */
#define ATTAINABLE 0.85

/* The share of their cycles from which waves mostly wait. */
#define WAITING_PERCENT 60

/* Enough to put a load behind the one that it repeats. */
#define ECHO_WEIGHT 0.95

#define AGREEING_TIME_PERCENT 90

const char *
gn_resource_get_id (GnResource resource, GnVendor vendor)
{
  static const char *const ids[GN_N_RESOURCES] = {
    "vector", "matrix", "memory", "l2", "l1", "lds",
  };

  return resource == GN_RESOURCE_VECTOR && vendor == GN_VENDOR_NVIDIA ? "sm" : ids[resource];
}

/* A kernel may well beat a benchmark, so a measured peak counts only where there is no other. */
static gboolean
is_impossible (const GnGpu *gpu, const GnBottleneck *self, GnResource resource)
{
  const GnLoad *load = &self->loads[resource];
  gboolean is_dual = resource == GN_RESOURCE_VECTOR && gpu->architecture != NULL &&
                     gpu->architecture->has_dual_issue;

  return load->percent < -NOISE ||
         fmin (load->percent, load->theoretical) > (is_dual ? 2 : 1) * POSSIBLE;
}

static void
sort_loads (const GnGpu *gpu, GnBottleneck *self)
{
  double keys[GN_N_RESOURCES];

  for (guint resource = 0; resource < GN_N_RESOURCES; resource++)
    {
      double percent = self->loads[resource].percent;
      guint place = resource;

      keys[resource] = isnan (percent) ? -1 : fabs (percent);
      if (self->loads[resource].is_echo)
        keys[resource] *= ECHO_WEIGHT;
      if (is_impossible (gpu, self, resource))
        keys[resource] *= 1e9;
      for (; place > 0 && keys[self->order[place - 1]] < keys[resource]; place--)
        self->order[place] = self->order[place - 1];
      self->order[place] = resource;
    }
}

static gboolean
may_be_cached (const GnGpu *gpu, const GnBottleneck *self)
{
  const GnLoad *memory = &self->loads[GN_RESOURCE_MEMORY];

  return self->order[0] == GN_RESOURCE_MEMORY && gpu->architecture != NULL &&
         gpu->architecture->has_infinity_cache && memory->percent > 0 &&
         fmin (memory->percent, memory->theoretical) <= CACHEABLE &&
         !is_impossible (gpu, self, self->order[1]);
}

/* Waves also wait for the LDS and at barriers, so those and the pipes must be well behind. */
static gboolean
waits_for_nearest (const GnBottleneck *self)
{
  double rival = 0;

  for (guint i = 0; i < GN_N_RESOURCES; i++)
    if (i < GN_RESOURCE_MEMORY || i == GN_RESOURCE_LDS)
      rival = fmax (rival, self->loads[i].percent);
  return gn_ratio_get_percent (&self->work.waiting) >= WAITING_PERCENT &&
         2 * rival < gn_bottleneck_get_nearest (self)->percent;
}

static GnBound
find_bound (const GnGpu *gpu, const GnBottleneck *self)
{
  const GnLoad *nearest = gn_bottleneck_get_nearest (self);
  double percent =
      nearest->percent * (gpu->roofs.is_measured && !nearest->is_busy ? ATTAINABLE : 1);
  gboolean has_rival = FALSE;

  /* A lower bound is something to go by, and for a lack of hardware there is no help. */
  for (guint i = 0; i < GN_N_RESOURCES; i++)
    has_rival |= isnan (self->loads[i].percent) && self->loads[i].lack != GN_LACKS_HARDWARE &&
                 self->loads[i].lack != GN_LACKS_NOTHING;

  if (!(self->work.seconds > 0))
    return GN_BOUND_UNTIMED;
  if (is_impossible (gpu, self, self->order[0]))
    return may_be_cached (gpu, self) ? GN_BOUND_CACHED : GN_BOUND_IMPOSSIBLE;
  if (percent >= (has_rival ? CERTAIN : NEAR))
    return GN_BOUND_RESOURCE;
  if (has_rival)
    return GN_BOUND_UNKNOWN;
  if (percent >= GN_FAR_LOAD)
    return waits_for_nearest (self) ? GN_BOUND_WAITING : GN_BOUND_NONE;
  return self->is_complete ? GN_BOUND_LATENCY : GN_BOUND_UNKNOWN;
}

static GnBottleneck
judge (const GnGpu *gpu, const GnGpuWork *work)
{
  GnBottleneck self = { *work, .is_complete = TRUE,
                        .inflation = gn_gpu_measure_inflation (gpu, work) };

  gn_gpu_measure_loads (gpu, work, self.loads);
  for (guint i = 0; i < GN_N_RESOURCES; i++)
    {
      GnLoad *load = &self.loads[i];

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

      if (gn_bottleneck_has_limit (kernel))
        self->limited_percent[kernel->order[0]] += 100 * share;
      else if (gn_bottleneck_has_verdict (kernel) && kernel->is_complete)
        self->unlimited_percent += 100 * share;
      if (gn_bottleneck_has_limit (&self->all)
              ? gn_bottleneck_has_limit (kernel) && kernel->order[0] == self->all.order[0]
              : kernel->bound == self->all.bound)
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
  g_autoptr (GArray) works = gn_gpu_work_list (run, rows);
  GnGpu gpu = gn_gpu_of (run, rows, may_be_measured);

  self->names = g_object_ref (gn_run_get_counted (run));
  self->vendor = gn_workload_get_vendor (gpu.workload);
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
