/* Statistics of a column of numbers. All skip NaN and keep infinities; with nothing left they give
 * NaN.
 */

#pragma once

#include <glib.h>

double gn_sum (const double *values, gsize n);
double gn_mean (const double *values, gsize n);
double gn_minimum (const double *values, gsize n);
double gn_maximum (const double *values, gsize n);
/* Of a sample, so it divides by n - 1. */
double gn_deviation (const double *values, gsize n);

/* Sets each of @results to the quantile at that one of the ascending @fractions, from 0 to 1,
 * interpolating between neighbours. Overwrites @values. */
void gn_quantiles (double *values, gsize n, const double *fractions, guint n_fractions,
                   double *results);
/* Likewise for one. */
double gn_quantile (double *values, gsize n, double fraction);

/* What values come to as they arrive, without keeping them. All zero is none; NaN is not skipped.
 */
typedef struct
{
  double n, mean;
  double squares; /* the sum of squared distances from the mean */
} GnMoments;

void gn_moments_add (GnMoments *self, double value);
/* For a caller that knows the new @mean more exactly. */
void gn_moments_add_with_mean (GnMoments *self, double value, double mean);
/* Adds all the values of @other, which has at least one. */
void gn_moments_merge (GnMoments *self, const GnMoments *other);
/* Of a sample. Returns: NaN for fewer than two values */
double gn_moments_get_deviation (const GnMoments *self);
