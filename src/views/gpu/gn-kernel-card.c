#include "config.h"

#include "views/gpu/gn-kernel-card.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-roofline.h"
#include "analysis/gpu/vendors/gn-nvidia-work.h"
#include "model/gn-format.h"
#include "views/gn-finding.h"
#include "views/gpu/gn-bottleneck-text.h"
#include "views/gpu/gn-kernel-advice.h"

/* In percent: from where each is worth a word. */
#define LOW_OCCUPANCY 75
#define FEW_LANES 90
#define MANY_CONFLICTS 10

#define SHORT_LAUNCH_S 50e-6

/* After the resources. */
typedef enum
{
  CLUE_WAITING = GN_N_RESOURCES,
  CLUE_STARVED,
  CLUE_OCCUPANCY,
  CLUE_LANES,
  CLUE_CONFLICTS,
  CLUE_L2_HITS,
  N_CLUES,
} Clue;

typedef struct
{
  const GnBottleneck *kernel;
  GnOccupancy occupancy;
  double percents[N_CLUES];
} Evidence;

static const char *
keep (GStringChunk *strings, char *text)
{
  g_autofree char *owned = text;

  return g_string_chunk_insert_const (strings, owned);
}

static Evidence
gather (const GnKernelInRun *self, gboolean with_occupancy)
{
  Evidence evidence = { self->kernel, { NAN, NAN } };
  GnWorkload *workload = gn_run_get_workload (self->run);
  const GnGpuWork *work = &self->kernel->work;

  if (with_occupancy)
    evidence.occupancy = gn_workload_get_vendor (workload) == GN_VENDOR_AMD
                             ? gn_occupancy_of (workload, self->rows)
                             : gn_nvidia_find_occupancy (workload, self->rows);
  /* A mere lower bound would pass for the load. */
  for (guint i = 0; i < GN_N_RESOURCES; i++)
    evidence.percents[i] =
        self->kernel->loads[i].lack == GN_LACKS_NOTHING ? self->kernel->loads[i].percent : NAN;
  evidence.percents[CLUE_WAITING] = gn_ratio_get_percent (&work->waiting);
  evidence.percents[CLUE_STARVED] = gn_ratio_get_percent (&work->starved);
  evidence.percents[CLUE_OCCUPANCY] = self->kernel->inflation * evidence.occupancy.achieved_percent;
  evidence.percents[CLUE_LANES] = gn_ratio_get_percent (&work->lanes);
  evidence.percents[CLUE_CONFLICTS] = gn_ratio_get_percent (&work->conflicts);
  evidence.percents[CLUE_L2_HITS] = gn_ratio_get_percent (&work->hits[GN_LEVEL_L2]);
  return evidence;
}

static const char *
name_clue (guint clue, GnVendor vendor)
{
  static const char *const labels[] = {
    /* Translators: each is a percentage of something that a GPU kernel does */
    N_ ("Waiting for data"), N_ ("No warp ready"),  N_ ("Occupancy"),
    N_ ("Active threads"),   N_ ("Bank conflicts"), N_ ("L2 hits"),
  };

  return clue < GN_N_RESOURCES ? gn_resource_get_label (clue, vendor)
                               : _ (labels[clue - GN_N_RESOURCES]);
}

static gboolean
is_pipe (GnResource resource)
{
  return resource < GN_RESOURCE_MEMORY;
}

/* Of the other kind than the nearest: memory against arithmetic. */
static GnResource
find_contrast (const GnBottleneck *kernel)
{
  guint place = 1;

  while (is_pipe (kernel->order[place]) == is_pipe (kernel->order[0]))
    place++;
  return kernel->order[place];
}

/* Returns: (transfer full) (element-type guint): the most telling first; some may be unknown */
static GArray *
rank_clues (const Evidence *self)
{
  const GnBottleneck *kernel = self->kernel;
  GnResource nearest = kernel->order[0];
  gboolean has_limit = gn_bottleneck_has_limit (kernel);
  const struct
  {
    guint clue;
    gboolean applies;
  } candidates[] = {
    { nearest, TRUE },
    { CLUE_CONFLICTS,
      nearest == GN_RESOURCE_LDS ||
          (nearest == GN_RESOURCE_L1 && self->percents[CLUE_CONFLICTS] >= MANY_CONFLICTS) },
    { CLUE_WAITING, kernel->bound == GN_BOUND_WAITING },
    { find_contrast (kernel), has_limit },
    { CLUE_LANES, nearest == GN_RESOURCE_VECTOR && self->percents[CLUE_LANES] < FEW_LANES },
    { CLUE_L2_HITS, has_limit && nearest == GN_RESOURCE_MEMORY },
    { kernel->order[1], !has_limit && self->percents[kernel->order[1]] >= GN_FAR_LOAD },
    { CLUE_OCCUPANCY, TRUE },
    { CLUE_WAITING, TRUE },
    { CLUE_STARVED, TRUE },
    { find_contrast (kernel), TRUE },
    { kernel->order[1], TRUE },
  };
  GArray *clues = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_taken[N_CLUES] = { FALSE };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates) && kernel->bound >= GN_BOUND_UNKNOWN; i++)
    if (candidates[i].applies && !is_taken[candidates[i].clue] &&
        !isnan (self->percents[candidates[i].clue]))
      {
        g_array_append_val (clues, candidates[i].clue);
        is_taken[candidates[i].clue] = TRUE;
      }
  return clues;
}

/* @base: (nullable) */
static void
add_bars (GnCard *card, const Evidence *self, const Evidence *base, GnVendor vendor,
          GStringChunk *strings)
{
  g_autoptr (GArray) clues = rank_clues (self);

  for (guint i = 0; i < MIN (clues->len, GN_CARD_BARS); i++)
    {
      guint clue = g_array_index (clues, guint, i);
      double old =
          base != NULL && base->kernel->bound >= GN_BOUND_UNKNOWN ? base->percents[clue] : NAN;
      g_autofree char *now = gn_format_percent (self->percents[clue]);
      g_autofree char *before = gn_format_percent (old);

      card->bars[i] = (GnCardBar){
        name_clue (clue, vendor),
        keep (strings, isnan (old) ? g_strdup (now) : g_strconcat (before, " → ", now, NULL)),
        self->percents[clue],
        clue == self->kernel->order[0] && gn_bottleneck_has_limit (self->kernel),
      };
    }
}

static void
say_occupancy (GString *text, const GnOccupancy *occupancy, GnVendor vendor)
{
  g_autofree char *percent = gn_format_percent (occupancy->possible_percent);
  gboolean is_amd = vendor == GN_VENDOR_AMD;

  if (occupancy->limit == GN_OCCUPANCY_GRID && !(occupancy->possible_percent >= LOW_OCCUPANCY))
    gn_say (text, _ ("The grid is too small to fill the GPU."));
  else if (!(occupancy->possible_percent < LOW_OCCUPANCY))
    return;
  else if (occupancy->limit == GN_OCCUPANCY_REGISTERS)
    gn_say (text, _ ("Its registers allow an occupancy of %s."), percent);
  else if (occupancy->limit == GN_OCCUPANCY_SCALAR_REGISTERS)
    gn_say (text, _ ("Its scalar registers allow an occupancy of %s."), percent);
  else if (occupancy->limit == GN_OCCUPANCY_LDS)
    gn_say (text,
            is_amd ? _ ("Its LDS allows an occupancy of %s.")
                   : _ ("Its shared memory allows an occupancy of %s."),
            percent);
  else if (occupancy->limit == GN_OCCUPANCY_GROUP_SIZE)
    gn_say (text,
            is_amd ? _ ("The size of its workgroups allows an occupancy of %s.")
                   : _ ("The size of its blocks allows an occupancy of %s."),
            percent);
}

static void
say_flops (GString *text, const GnBottleneck *kernel, GnVendor vendor)
{
  GnRooflinePoint point;
  gboolean has_flops = gn_roofline_place (kernel, vendor, &point);
  g_autofree char *rate = gn_format_gpu_rate (point.gflop_per_s, "FLOP/s");

  if (!has_flops && vendor == GN_VENDOR_AMD && point.gflop_per_s == 0)
    gn_say (text, _ ("Its arithmetic is not floating-point."));
  else if (has_flops)
    gn_say (text,
            gn_roofline_point_may_be_packed (&point, vendor)
                /* Translators: a rate, and a precision such as FP64 */
                ? _ ("It does %s, mostly in %s; up to twice that if its instructions are packed.")
                : _ ("It does %s, mostly in %s."),
            rate, gn_precision_get_name (point.precision));
}

/* The verdict goes by the theoretical peak, so a share of the measured one needs that beside it. */
static void
say_rate (GString *text, const GnKernelInRun *self)
{
  const GnLoad *load = gn_bottleneck_get_nearest (self->kernel);
  const char *label = gn_resource_get_label (self->kernel->order[0], self->bottlenecks->vendor);
  g_autofree char *rate = gn_format_gpu_rate (load->gb_per_s, "B/s");
  g_autofree char *theoretical = gn_format_percent (load->theoretical);
  gboolean is_measured =
      self->bottlenecks->roofs.is_measured && !load->is_busy && load->theoretical > 0;

  if (load->gb_per_s > 0 && is_measured)
    /* Translators: a resource such as "Memory", a rate, and a percentage */
    gn_say (text, _ ("%s: %s, or %s of the theoretical peak."), label, rate, theoretical);
  else if (load->gb_per_s > 0)
    gn_say (text, _ ("%s: %s."), label, rate);
  else if (is_measured)
    /* Translators: a resource such as "Vector units", and a percentage */
    gn_say (text, _ ("%s: %s of the theoretical peak."), label, theoretical);
  if (is_pipe (self->kernel->order[0]) && gn_bottleneck_has_limit (self->kernel))
    say_flops (text, self->kernel, self->bottlenecks->vendor);
}

static double
measure_launch (const GnBottleneck *kernel)
{
  return kernel->work.seconds / kernel->work.launches.value;
}

double
gn_kernel_measure_change (const GnBottleneck *self, const GnBottleneck *base)
{
  return base != NULL && measure_launch (base) > 0
             ? 100 * (measure_launch (self) / measure_launch (base) - 1)
             : NAN;
}

static void
say_baseline (GString *text, const GnCard *card, const GnKernelInRun *self,
              const GnKernelInRun *base)
{
  g_autofree char *verdict = NULL;
  g_autofree char *before = NULL;
  g_autofree char *now = NULL;

  if (base->kernel == NULL)
    {
      gn_say (text, _ ("The baseline does not have it."));
      return;
    }
  verdict = gn_bottleneck_dup_heading (base->kernel, base->bottlenecks->vendor);
  before = gn_format_quantity (measure_launch (base->kernel), "s", 0);
  now = gn_format_quantity (measure_launch (self->kernel), "s", 0);
  if (fabs (card->change_percent) < GN_LEAST_CHANGE)
    gn_say (text, _ ("A launch takes as long as before."));
  else if (!isnan (card->change_percent))
    gn_say (text, _ ("A launch went from %s to %s."), before, now);
  if (!g_str_equal (verdict, card->verdict))
    /* Translators: %s is a verdict, such as "Bound by memory bandwidth" */
    gn_say (text, _ ("Before: %s."), verdict);
}

static void
say_causes (GString *text, const GnKernelInRun *self, const Evidence *evidence)
{
  const GnBottleneck *kernel = self->kernel;
  GnVendor vendor = self->bottlenecks->vendor;
  g_autoptr (GPtrArray) advice = gn_kernel_advice_list (self->run, self->rows, NULL);
  const GnKernelAdvice *best = gn_kernel_advice_find_best (advice);
  g_autofree char *advised = best != NULL ? gn_kernel_advice_dup_text (best) : NULL;
  g_autofree char *doubt = gn_bottleneck_dup_doubt (self->bottlenecks, kernel);
  g_autofree char *launch = gn_format_quantity (measure_launch (kernel), "s", 0);

  if (doubt != NULL)
    gn_say (text, "%s", doubt);
  if (gn_bottleneck_has_verdict (kernel))
    say_rate (text, self);
  if (kernel->bound >= GN_BOUND_UNKNOWN && kernel->bound != GN_BOUND_RESOURCE)
    say_occupancy (text, &evidence->occupancy, vendor);
  if (gn_bottleneck_has_verdict (kernel) && kernel->bound != GN_BOUND_RESOURCE &&
      measure_launch (kernel) < SHORT_LAUNCH_S)
    gn_say (text, _ ("At %s, a launch is short for reaching a peak."), launch);
  if (advised != NULL)
    gn_say (text, _ ("Nsight Compute: %s"), advised);
}

double
gn_kernel_measure_share (const GnKernelInRun *self)
{
  return 100 * self->kernel->work.seconds / self->run_seconds;
}

static char *
describe_size (const GnKernelInRun *self)
{
  const GnGpuWork *work = &self->kernel->work;
  guint n = (guint) fmin (work->launches.value, G_MAXUINT);
  g_autofree char *time = gn_format_quantity (work->seconds, "s", 0);
  g_autofree char *share = gn_format_percent (gn_kernel_measure_share (self));

  if (n == 0)
    return g_strdup (_ ("Not timed"));
  /* Translators: a percentage, a time and a count */
  return g_strdup_printf (
      ngettext ("%s of the time: %s in %u launch", "%s of the time: %s in %u launches", n), share,
      time, n);
}

GnCard
gn_kernel_card_new (const GnKernelInRun *self, const GnKernelInRun *base, gboolean has_room,
                    GStringChunk *strings)
{
  GnVendor vendor = self->bottlenecks->vendor;
  gboolean is_compared = base != NULL && base->kernel != NULL;
  Evidence evidence = gather (self, has_room);
  Evidence before = is_compared ? gather (base, has_room) : evidence;
  g_autoptr (GString) remarks = g_string_new (NULL);
  GnCard card = {
    .name = gn_bottlenecks_get_name (self->bottlenecks, self->kernel),
    .size = keep (strings, describe_size (self)),
    .change_percent = gn_kernel_measure_change (self->kernel, is_compared ? base->kernel : NULL),
    .verdict = keep (strings, gn_bottleneck_dup_heading (self->kernel, vendor)),
  };

  if (fabs (card.change_percent) >= GN_LEAST_CHANGE)
    card.change = keep (strings, gn_format_change (card.change_percent));
  add_bars (&card, &evidence, is_compared ? &before : NULL, vendor, strings);
  if (has_room && base != NULL)
    say_baseline (remarks, &card, self, base);
  if (has_room)
    say_causes (remarks, self, &evidence);
  card.remarks = keep (strings, gn_text_glue_numbers (remarks->str));
  return card;
}
