#include "config.h"

#include "model/energy/gn-power-trace.h"

#include <glib/gi18n.h>
#include <math.h>

/* Samples that differ by no more than this are on one level. */
#define LEVEL_TOLERANCE_W (GN_BUSY_MARGIN_W / 2)
/* A level that is closer than this to the busy power is a lull in the work. */
#define MAX_IDLE_SHARE 0.85

typedef struct
{
  float seconds;
  float watts;
} Kept;

struct _GnPowerTrace
{
  GnPart parent_instance;

  GnPowerSummary summary;
  Kept *kept;
  guint n_kept;
};

G_DEFINE_TYPE (GnPowerTrace, gn_power_trace, GN_TYPE_PART)

static void
gn_power_trace_finalize (GObject *object)
{
  g_free (GN_POWER_TRACE (object)->kept);

  G_OBJECT_CLASS (gn_power_trace_parent_class)->finalize (object);
}

static char *
gn_power_trace_summarize (GnPart *part)
{
  const GnPowerSummary *summary = &GN_POWER_TRACE (part)->summary;
  char mean[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup_printf (ngettext ("power trace: %u sample, mean %s W",
                                    "power trace: %u samples, mean %s W", summary->n_samples),
                          summary->n_samples,
                          g_ascii_formatd (mean, sizeof mean, "%.4g", summary->mean_w));
}

static void
gn_power_trace_class_init (GnPowerTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_power_trace_finalize;
  GN_PART_CLASS (klass)->summarize = gn_power_trace_summarize;
}

static void
gn_power_trace_init (GnPowerTrace *self)
{
}

static void
measure (GnPowerSummary *summary, const GnPowerSample *samples)
{
  double sum = 0, busy_sum = 0;

  summary->min_w = summary->max_w = samples[0].watts;
  for (guint i = 0; i < summary->n_samples; i++)
    {
      double watts = samples[i].watts;

      sum += watts;
      summary->min_w = MIN (summary->min_w, watts);
      summary->max_w = MAX (summary->max_w, watts);
      if (watts > summary->threshold_w)
        {
          busy_sum += watts;
          summary->n_busy++;
        }
    }
  summary->mean_w = summary->n_busy > 0 ? busy_sum / summary->n_busy : sum / summary->n_samples;
}

/* Two samples in a row, so that one faulty reading is no level. Returns: NaN if there is none */
static double
find_lowest_level (const GnPowerSample *samples, guint n_samples)
{
  double lowest = NAN, sum = 0;
  guint n_on_it = 0;

  for (guint i = 1; i < n_samples; i++)
    if (fabs (samples[i].watts - samples[i - 1].watts) <= LEVEL_TOLERANCE_W)
      lowest = fmin (lowest, MAX (samples[i].watts, samples[i - 1].watts));
  for (guint i = 0; i < n_samples; i++)
    if (fabs (samples[i].watts - lowest) <= LEVEL_TOLERANCE_W)
      {
        sum += samples[i].watts;
        n_on_it++;
      }
  return n_on_it > 0 ? sum / n_on_it : NAN;
}

double
gn_power_find_idle (const GnPowerSample *samples, guint n_samples)
{
  double level = find_lowest_level (samples, n_samples);
  GnPowerSummary summary = { n_samples, .threshold_w = level + GN_BUSY_MARGIN_W };
  double at_start, at_end;

  if (isnan (level))
    return NAN;
  measure (&summary, samples);
  /* Starting the sampler may itself raise the first reading. */
  at_start = MIN (samples[0].watts, samples[1].watts);
  at_end = samples[n_samples - 1].watts;
  return MIN (at_start, at_end) <= summary.threshold_w && summary.n_busy > 0 &&
                 level < MAX_IDLE_SHARE * summary.mean_w
             ? level
             : NAN;
}

static void
keep (GnPowerTrace *self, const GnPowerSample *sample)
{
  self->kept[self->n_kept++] = (Kept){ (float) sample->seconds, (float) sample->watts };
}

static void
keep_extremes (GnPowerTrace *self, const GnPowerSample *start, const GnPowerSample *end)
{
  const GnPowerSample *low = start, *high = start;

  for (const GnPowerSample *sample = start; sample < end; sample++)
    if (sample->watts < low->watts)
      low = sample;
    else if (sample->watts > high->watts)
      high = sample;
  keep (self, MIN (low, high));
  if (low != high)
    keep (self, MAX (low, high));
}

static void
keep_thinned (GnPowerTrace *self, const GnPowerSample *samples, guint n_samples, guint max_kept)
{
  guint64 n_stretches = (max_kept - 2) / 2, n_inner = n_samples - 2;

  keep (self, samples);
  for (guint64 i = 0; i < n_stretches; i++)
    keep_extremes (self, samples + 1 + i * n_inner / n_stretches,
                   samples + 1 + (i + 1) * n_inner / n_stretches);
  keep (self, samples + n_samples - 1);
}

GnPowerTrace *
gn_power_trace_new (const GnPowerSample *samples, guint n_samples, gboolean is_timed, double idle_w,
                    guint max_kept)
{
  GnPowerTrace *self;

  g_return_val_if_fail (n_samples > 0 && max_kept >= 4, NULL);

  self = g_object_new (GN_TYPE_POWER_TRACE, NULL);
  self->summary.n_samples = n_samples;
  self->summary.threshold_w = idle_w + GN_BUSY_MARGIN_W;
  self->summary.is_timed = is_timed;
  measure (&self->summary, samples);

  self->kept = g_new (Kept, MIN (n_samples, max_kept));
  if (n_samples > max_kept)
    keep_thinned (self, samples, n_samples, max_kept);
  else
    for (guint i = 0; i < n_samples; i++)
      keep (self, &samples[i]);
  return self;
}

const GnPowerSummary *
gn_power_trace_get_summary (GnPowerTrace *self)
{
  return &self->summary;
}

guint
gn_power_trace_get_n_kept (GnPowerTrace *self)
{
  return self->n_kept;
}

GnPowerSample
gn_power_trace_get_kept (GnPowerTrace *self, guint index)
{
  return (GnPowerSample){ self->kept[index].seconds, self->kept[index].watts };
}
