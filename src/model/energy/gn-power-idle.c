#include "config.h"

#include "model/energy/gn-power-idle.h"

#include <math.h>

#include "model/gn-statistics.h"

/* Samples that differ by no more than this are on one level. */
#define LEVEL_TOLERANCE_W (GN_BUSY_MARGIN_W / 2)
/* The noise of a level is measured up to this many times its lowest part, */
#define NOISE_REACH 1.4
/* from at least so many changes, and that share of the steps. */
#define MIN_CHANGES 16
#define MIN_CHANGE_SHARE 0.05
#define MAX_CHANGES 1024
/* Three standard deviations of normal noise, in medians of the change between two samples. */
#define NOISE_WIDTH 3.15
#define CENTERING_ROUNDS 5
/* A level that is closer than this to the busy power is a lull in the work. */
#define MAX_IDLE_SHARE 0.85

/* Returns: NaN if no sample is within @width_w of @level_w */
static double
average_around (const GnPowerSample *samples, guint n_samples, double level_w, double width_w)
{
  double sum = 0;
  guint n = 0;

  for (guint i = 0; i < n_samples; i++)
    if (fabs (samples[i].watts - level_w) <= width_w)
      {
        sum += samples[i].watts;
        n++;
      }
  return n > 0 ? sum / n : NAN;
}

/* How far the samples below @ceiling_w scatter. Changes between neighbours leave out any drift, and
 * a reading that is repeated is no new one. Returns: 0 if there are too few to tell */
static double
measure_noise (const GnPowerSample *samples, guint n_samples, double ceiling_w)
{
  double changes[MAX_CHANGES];
  guint n_steps = 0, n = 0;

  for (guint i = 1; i < n_samples && n < MAX_CHANGES; i++)
    if (samples[i].watts <= ceiling_w && samples[i - 1].watts <= ceiling_w)
      {
        changes[n] = fabs (samples[i].watts - samples[i - 1].watts);
        n += changes[n] > 0;
        n_steps++;
      }
  return n >= MIN_CHANGES && n >= MIN_CHANGE_SHARE * n_steps
             ? NOISE_WIDTH * gn_quantile (changes, n, 0.5)
             : 0;
}

/* Two samples in a row, so that one faulty reading is no level. Returns: NaN if there is none */
static double
find_lowest_level (const GnPowerSample *samples, guint n_samples)
{
  double lowest = INFINITY, level, noise_w;

  for (guint i = 1; i < n_samples; i++)
    if (fabs (samples[i].watts - samples[i - 1].watts) <= LEVEL_TOLERANCE_W)
      lowest = MIN (lowest, MAX (samples[i].watts, samples[i - 1].watts));
  level = average_around (samples, n_samples, lowest, LEVEL_TOLERANCE_W);
  noise_w = measure_noise (samples, n_samples, NOISE_REACH * level + GN_BUSY_MARGIN_W);
  /* Of a noisy level that is only the lower edge, from which the mean moves to the middle. */
  for (guint i = 0; i < CENTERING_ROUNDS && noise_w > LEVEL_TOLERANCE_W; i++)
    level = average_around (samples, n_samples, level, noise_w);
  return level;
}

double
gn_power_find_idle (const GnPowerSample *samples, guint n_samples)
{
  double level = find_lowest_level (samples, n_samples), threshold_w = level + GN_BUSY_MARGIN_W;
  double at_start, at_end, busy_sum = 0;
  guint n_busy = 0;

  if (isnan (level))
    return NAN;
  for (guint i = 0; i < n_samples; i++)
    if (samples[i].watts > threshold_w)
      {
        busy_sum += samples[i].watts;
        n_busy++;
      }
  /* Starting the sampler may itself raise the first reading. */
  at_start = MIN (samples[0].watts, samples[1].watts);
  at_end = samples[n_samples - 1].watts;
  return MIN (at_start, at_end) <= threshold_w && n_busy > 0 &&
                 level < MAX_IDLE_SHARE * (busy_sum / n_busy)
             ? level
             : NAN;
}
