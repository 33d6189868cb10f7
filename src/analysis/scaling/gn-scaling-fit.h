/* Laws fitted to the times of a series: Amdahl's, and the best single term as Extra-P picks it. */

#pragma once

#include "analysis/scaling/gn-scaling.h"

#define GN_AMDAHL_MIN_POINTS 3
#define GN_MODEL_MIN_POINTS 5

/* T = c0 + c1 p^i log2(p)^j. For Amdahl's law i is -1, c0 the serial time and c1 the parallel. */
typedef struct
{
  double c0, c1;
  int i_numerator, i_denominator;
  int j;
  double error; /* SMAPE, in percent, of each point as predicted from the others */
} GnFit;

typedef enum
{
  GN_FIT_OK,
  GN_FIT_TOO_FEW,    /* distinct points */
  GN_FIT_TOO_COARSE, /* the rounding of the times could account for the answer */
  GN_FIT_TOO_POOR,   /* the model misses the points that it was fitted to */
  GN_FIT_NEGATIVE,   /* a time would be */
} GnFitStatus;

/* What a fit is made from. */
typedef struct
{
  GArray *means;     /* from gn_scaling_average() */
  guint digits;      /* significant in the times, or 0 if they are exact */
  gboolean may_fall; /* also tries the terms that shrink as p grows, for strong scaling */
} GnFitData;

GnFitStatus gn_fit_amdahl (const GnFitData *data, GnFit *fit);
GnFitStatus gn_fit_model (const GnFitData *data, GnFit *fit);

double gn_fit_evaluate (const GnFit *self, double p);

/* @self: the model of @data. Sets @time to its value at @p, or to NaN if the data cannot support
 * one. */
GnFitStatus gn_fit_predict (const GnFit *self, const GnFitData *data, double p, double *time);

/* Returns: (transfer full): "12.83 + 19440 * p^(-3/4) / log2(p)", with @digits in each number */
char *gn_fit_dup_formula (const GnFit *self, guint digits);
