#include "config.h"

#include "model/energy/gn-power-trace.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stddef.h>

#include "model/energy/gn-power-idle.h"

/* More than any chart can show. */
#define MAX_DRAWN_SAMPLES 2000000
/* A clock that says less started with the program or the machine. */
#define EARLIEST_UNIX_TIME 1e9

typedef struct
{
  float seconds;
  float watts;
} Kept;

struct _GnPowerTrace
{
  GnPart parent_instance;

  GnPowerSummary summary;
  char *gpu;
  GArray *gaps;
  Kept *kept; /* NULL where all samples serve */
  guint n_kept;

  /* Only of a whole trace. */
  GArray *samples;
  double *joules;    /* up to each sample */
  double *uncovered; /* the seconds in the gaps before each gap, and then in all */
};

G_DEFINE_TYPE (GnPowerTrace, gn_power_trace, GN_TYPE_PART)

static void
gn_power_trace_finalize (GObject *object)
{
  GnPowerTrace *self = GN_POWER_TRACE (object);

  g_free (self->gpu);
  g_array_unref (self->gaps);
  g_free (self->kept);
  g_clear_pointer (&self->samples, g_array_unref);
  g_free (self->joules);
  g_free (self->uncovered);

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
  summary->overall_w = sum / summary->n_samples;
  summary->mean_w = summary->n_busy > 0 ? busy_sum / summary->n_busy : summary->overall_w;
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

static void
keep_for_drawing (GnPowerTrace *self, const GnPowerSample *samples, guint max_kept)
{
  guint n_samples = self->summary.n_samples;

  self->kept = g_new (Kept, MIN (n_samples, max_kept));
  if (n_samples > max_kept)
    keep_thinned (self, samples, n_samples, max_kept);
  else
    for (guint i = 0; i < n_samples; i++)
      keep (self, &samples[i]);
}

/* The power at @seconds, which lies after the sample before @next, and not after that. */
static double
interpolate (GnPowerTrace *self, const GnPowerSample *next, double seconds)
{
  const GnPowerSample *last = next - 1;

  if (self->summary.is_stepped || seconds == next->seconds)
    return next->watts;
  return last->watts +
         (next->watts - last->watts) * (seconds - last->seconds) / (next->seconds - last->seconds);
}

/* The energy from the sample before @next up to such a time. */
static double
integrate_step (GnPowerTrace *self, const GnPowerSample *next, double seconds)
{
  double at_start = self->summary.is_stepped ? next->watts : next[-1].watts;

  return (at_start + interpolate (self, next, seconds)) / 2 * (seconds - next[-1].seconds);
}

static void
integrate (GnPowerTrace *self, const GnPowerSample *samples)
{
  GnPowerSummary *summary = &self->summary;
  guint n_gaps, next = 0;
  const GnPowerGap *gaps = gn_power_trace_get_gaps (self, &n_gaps);
  double joules = 0, uncovered_s = 0;

  for (guint i = 1; i < summary->n_samples; i++)
    {
      while (next < n_gaps && gaps[next].to_s <= samples[i - 1].seconds)
        next++;
      if (next == n_gaps || gaps[next].from_s >= samples[i].seconds)
        joules += integrate_step (self, &samples[i], samples[i].seconds);
      if (self->joules != NULL)
        self->joules[i] = joules;
    }
  for (guint i = 0; i < n_gaps; i++)
    {
      uncovered_s += gaps[i].to_s - gaps[i].from_s;
      if (self->uncovered != NULL)
        self->uncovered[i + 1] = uncovered_s;
    }

  summary->from_s = fmin (samples[0].seconds, n_gaps > 0 ? gaps[0].from_s : NAN);
  summary->to_s =
      fmax (samples[summary->n_samples - 1].seconds, n_gaps > 0 ? gaps[n_gaps - 1].to_s : NAN);
  summary->energy_j = joules;
  summary->uncovered_s = uncovered_s;
  /* The samples of a counter stand for steps of any length, and the first for none. */
  if (summary->is_stepped && summary->n_busy == 0 && joules > 0)
    summary->mean_w = joules / (summary->to_s - summary->from_s - uncovered_s);
}

static GnPowerTrace *
trace_new (const GnPowerSeries *series, double idle_w, gboolean is_whole)
{
  GnPowerTrace *self = g_object_new (GN_TYPE_POWER_TRACE, NULL);
  const GnPowerSample *samples = (gconstpointer) series->samples->data;

  self->gpu = g_strdup (series->gpu);
  self->gaps = gn_power_series_find_gaps (series);
  self->summary = (GnPowerSummary){
    .n_samples = series->samples->len,
    .threshold_w = idle_w + GN_BUSY_MARGIN_W,
    .idle_w = idle_w,
    .is_timed = series->is_timed,
    .is_stepped = series->is_stepped,
    .is_gpu = series->is_gpu,
    .from_s = NAN,
    .to_s = NAN,
    .energy_j = NAN,
    .uncovered_s = NAN,
    .unix_start_s =
        series->is_timed && series->origin_s >= EARLIEST_UNIX_TIME ? series->origin_s : NAN,
  };
  if (is_whole)
    {
      self->samples = g_array_ref (series->samples);
      self->joules = g_new0 (double, series->samples->len);
      self->uncovered = g_new0 (double, self->gaps->len + 1);
    }
  measure (&self->summary, samples);
  if (series->is_timed)
    integrate (self, samples);
  return self;
}

GnPowerTrace *
gn_power_trace_new (const GnPowerSeries *series, double idle_w, guint max_kept)
{
  GnPowerTrace *self;

  g_return_val_if_fail (series->samples->len > 0 && max_kept >= 4, NULL);

  self = trace_new (series, idle_w, FALSE);
  keep_for_drawing (self, (gconstpointer) series->samples->data, max_kept);
  return self;
}

GnPowerTrace *
gn_power_trace_new_whole (const GnPowerSeries *series, double idle_w)
{
  const GnPowerSample *samples = (gconstpointer) series->samples->data;
  guint n_samples = series->samples->len;
  GnPowerTrace *self;

  g_return_val_if_fail (n_samples > 0, NULL);

  self = trace_new (series, idle_w, TRUE);
  if (isnan (idle_w))
    self->summary.idle_w = gn_power_find_idle (samples, n_samples);
  if (n_samples > MAX_DRAWN_SAMPLES)
    keep_for_drawing (self, samples, MAX_DRAWN_SAMPLES);
  else
    self->n_kept = n_samples;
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
  return self->kept != NULL ? (GnPowerSample){ self->kept[index].seconds, self->kept[index].watts }
                            : gn_power_trace_get_samples (self)[index];
}

const char *
gn_power_trace_get_gpu (GnPowerTrace *self)
{
  return self->gpu;
}

const GnPowerGap *
gn_power_trace_get_gaps (GnPowerTrace *self, guint *n_gaps)
{
  *n_gaps = self->gaps->len;
  return (gconstpointer) self->gaps->data;
}

const GnPowerSample *
gn_power_trace_get_samples (GnPowerTrace *self)
{
  return (gconstpointer) self->samples->data;
}

G_STATIC_ASSERT (offsetof (GnPowerSample, seconds) == 0 && offsetof (GnPowerGap, from_s) == 0);

/* Of samples or of gaps, which both start with their time. */
static guint
count_until (GArray *items, double seconds)
{
  gsize size = g_array_get_element_size (items);
  guint first = 0, end = items->len;

  while (first < end)
    {
      guint middle = first + (end - first) / 2;

      if (*(const double *) (gconstpointer) (items->data + middle * size) <= seconds)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

guint
gn_power_trace_count_until (GnPowerTrace *self, double seconds)
{
  return count_until (self->samples, seconds);
}

/* Returns: the seconds from @seconds to the end of the gap that it is in, or 0 */
static double
measure_rest_of_gap (GnPowerTrace *self, double seconds)
{
  guint n = count_until (self->gaps, seconds);

  return n > 0 ? fmax (g_array_index (self->gaps, GnPowerGap, n - 1).to_s - seconds, 0) : 0;
}

double
gn_power_trace_get_watts (GnPowerTrace *self, double seconds)
{
  const GnPowerSample *samples = gn_power_trace_get_samples (self);
  guint n = count_until (self->samples, seconds);

  if (n > 0 && samples[n - 1].seconds == seconds)
    return samples[n - 1].watts;
  if (n == 0 || n == self->samples->len || measure_rest_of_gap (self, seconds) > 0)
    return NAN;
  return interpolate (self, &samples[n], seconds);
}

static double
get_joules_until (GnPowerTrace *self, double seconds)
{
  guint n = count_until (self->samples, seconds);

  if (n == 0)
    return 0;
  if (n == self->samples->len || measure_rest_of_gap (self, seconds) > 0)
    return self->joules[n - 1];
  return self->joules[n - 1] +
         integrate_step (self, &gn_power_trace_get_samples (self)[n], seconds);
}

double
gn_power_trace_get_joules (GnPowerTrace *self, double from_s, double to_s)
{
  return self->summary.is_timed ? get_joules_until (self, to_s) - get_joules_until (self, from_s)
                                : NAN;
}

static double
get_uncovered_until (GnPowerTrace *self, double seconds)
{
  return self->uncovered[count_until (self->gaps, seconds)] - measure_rest_of_gap (self, seconds);
}

double
gn_power_trace_get_uncovered (GnPowerTrace *self, double from_s, double to_s)
{
  return get_uncovered_until (self, to_s) - get_uncovered_until (self, from_s);
}
