#include "config.h"

#include "model/gn-statistics.h"

#include <math.h>

/* Partial results side by side, so that no step waits for the one before. */
#define LANES 4

static double
add_up (const double *values, gsize n, gsize *count)
{
  double sums[LANES] = { 0 }, sum;
  gsize i;

  for (i = 0; i + LANES <= n; i += LANES)
    for (guint lane = 0; lane < LANES; lane++)
      sums[lane] += values[i + lane];
  for (sum = (sums[0] + sums[1]) + (sums[2] + sums[3]); i < n; i++)
    sum += values[i];
  *count = n;
  if (!isnan (sum))
    return sum;

  for (i = 0, sum = 0; i < n; i++)
    if (isnan (values[i]))
      (*count)--;
    else
      sum += values[i];
  return sum;
}

double
gn_sum (const double *values, gsize n)
{
  double sum = add_up (values, n, &n);

  return n > 0 ? sum : NAN;
}

double
gn_mean (const double *values, gsize n)
{
  double sum = add_up (values, n, &n);

  return n > 0 ? sum / (double) n : NAN;
}

/* @sign: 1 for the smallest, -1 for the largest */
static inline double
find_extreme (const double *values, gsize n, double sign)
{
  double lows[LANES];
  gsize i = 0;

  while (i < n && isnan (values[i]))
    i++;
  if (i == n)
    return NAN;

  for (guint lane = 0; lane < LANES; lane++)
    lows[lane] = sign * values[i];
  for (; i + LANES <= n; i += LANES)
    for (guint lane = 0; lane < LANES; lane++)
      lows[lane] = MIN (sign * values[i + lane], lows[lane]);
  for (; i < n; i++)
    lows[0] = MIN (sign * values[i], lows[0]);
  return sign * fmin (fmin (lows[0], lows[1]), fmin (lows[2], lows[3]));
}

double
gn_minimum (const double *values, gsize n)
{
  return find_extreme (values, n, 1);
}

double
gn_maximum (const double *values, gsize n)
{
  return find_extreme (values, n, -1);
}

void
gn_moments_add_with_mean (GnMoments *self, double value, double mean)
{
  self->squares += (value - self->mean) * (value - mean);
  self->mean = mean;
  self->n++;
}

void
gn_moments_add (GnMoments *self, double value)
{
  gn_moments_add_with_mean (self, value, self->mean + (value - self->mean) / (self->n + 1));
}

void
gn_moments_merge (GnMoments *self, const GnMoments *other)
{
  double n = self->n + other->n, shift = other->mean - self->mean;

  self->squares = self->squares + other->squares + shift * shift * self->n * other->n / n;
  self->mean += shift * other->n / n;
  self->n = n;
}

double
gn_moments_get_deviation (const GnMoments *self)
{
  return self->n > 1 ? sqrt (self->squares / (self->n - 1)) : NAN;
}

/* With all the values at hand, the mean is known first, which loses fewer digits. */
double
gn_deviation (const double *values, gsize n)
{
  GnMoments moments = { .mean = gn_mean (values, n) };

  for (gsize i = 0; i < n; i++)
    if (!isnan (values[i]))
      {
        moments.n++;
        moments.squares += (values[i] - moments.mean) * (values[i] - moments.mean);
      }
  return gn_moments_get_deviation (&moments);
}

/* Moves the values below @bound to the front, without a branch to mispredict.
 * Returns: how many they are */
static gsize
partition (double *values, gsize n, double bound)
{
  gsize n_below = 0;

  for (gsize i = 0; i < n; i++)
    {
      double value = values[i];

      values[i] = values[n_below];
      values[n_below] = value;
      n_below += value < bound;
    }
  return n_below;
}

/* Puts at @place the value that sorting would, with nothing larger before it. */
static void
select_place (double *values, gsize n, gsize place)
{
  while (n > 1)
    {
      double pivot = values[(gsize) g_random_double_range (0, (double) n)];
      gsize done = partition (values, n, pivot);

      if (place < done)
        {
          n = done;
          continue;
        }
      if (pivot == INFINITY)
        return;
      done += partition (values + done, n - done, nextafter (pivot, INFINITY));
      if (place < done)
        return;
      values += done;
      place -= done;
      n -= done;
    }
}

void
gn_quantiles (double *values, gsize n, const double *fractions, guint n_fractions, double *results)
{
  gsize count = 0, start = 0;

  for (gsize i = 0; i < n; i++)
    if (!isnan (values[i]))
      values[count++] = values[i];

  for (guint i = 0; i < n_fractions; i++)
    {
      double position = fractions[i] * (double) (count - 1), low, high;

      if (count == 0 || !(fractions[i] >= 0 && fractions[i] <= 1))
        results[i] = NAN;
      else if (fractions[i] == 0 || fractions[i] == 1)
        results[i] = fractions[i] == 0 ? gn_minimum (values, count)
                                       : gn_maximum (values + start, count - start);
      else
        {
          select_place (values + start, count - start, (gsize) position - start);
          start = (gsize) position;
          low = values[start];
          high =
              position > (double) start ? gn_minimum (values + start + 1, count - start - 1) : low;
          results[i] = low == high ? low : low + (high - low) * (position - (double) start);
        }
    }
}

double
gn_quantile (double *values, gsize n, double fraction)
{
  double result;

  gn_quantiles (values, n, &fraction, 1, &result);
  return result;
}
