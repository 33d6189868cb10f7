/* Values counted in bins whose width is 1, 2 or 5 times a power of ten. */

#pragma once

#include <glib.h>

/* Rounding may add one at each end. */
#define GN_MAX_BINS 20

typedef struct
{
  double first, width; /* bin i starts at (first + i) * width */
  guint n_bins;
  guint counts[GN_MAX_BINS + 2];
} GnHistogram;

/* Counts the finite ones of @values, each times @factor: the bins are round in the unit shown. */
GnHistogram gn_histogram_count (const double *values, guint32 n_values, double factor);
