#include "config.h"

#include "analysis/scaling/gn-scaling-fit.h"

#include <math.h>
#include <stdlib.h>

/* In percent: the error above which a model predicts nothing, and how far the rounding of the times
 * may move a prediction. */
#define MAX_ERROR 25.0
#define MAX_ROUNDING_EFFECT 25.0
/* Scores closer than this differ by floating-point noise. */
#define TIE 1e-9

/* Extra-P's search space: each exponent of p, with the highest power of the logarithm. */
static const struct
{
  int numerator, denominator, max_j;
} exponents[] = {
  { 0, 1, 2 }, { 1, 4, 2 }, { 1, 3, 2 }, { 1, 2, 2 }, { 2, 3, 2 },  { 3, 4, 2 }, { 4, 5, 0 },
  { 1, 1, 2 }, { 5, 4, 1 }, { 4, 3, 1 }, { 3, 2, 2 }, { 5, 3, 0 },  { 7, 4, 0 }, { 2, 1, 2 },
  { 9, 4, 0 }, { 7, 3, 0 }, { 5, 2, 2 }, { 8, 3, 0 }, { 11, 4, 0 }, { 3, 1, 1 },
};

static double
evaluate_term (const GnFit *self, double p)
{
  return pow (p, (double) self->i_numerator / self->i_denominator) * pow (log2 (p), self->j);
}

double
gn_fit_evaluate (const GnFit *self, double p)
{
  return self->c0 + self->c1 * evaluate_term (self, p);
}

/* In percent of the mean of the two. */
static double
difference (double a, double b)
{
  return a == b ? 0 : 200 * fabs (a - b) / (fabs (a) + fabs (b));
}

/* Least squares of the times on @terms, without the point @left_out. */
static void
regress (GnFit *fit, GArray *means, const double *terms, guint left_out)
{
  guint n = means->len - (left_out != GN_NONE);
  double mean_term = 0, mean_time = 0, squares = 0, products = 0;

  for (guint i = 0; i < means->len; i++)
    if (i != left_out)
      {
        mean_term += terms[i] / n;
        mean_time += gn_scaling_point_at (means, i)->time / n;
      }
  for (guint i = 0; i < means->len; i++)
    if (i != left_out)
      {
        squares += (terms[i] - mean_term) * (terms[i] - mean_term);
        products += (terms[i] - mean_term) * (gn_scaling_point_at (means, i)->time - mean_time);
      }
  fit->c1 = products / squares;
  fit->c0 = mean_time - fit->c1 * mean_term;
}

/* The error is NaN for a term that some point has no value of. */
static GnFit
fit_term (GArray *means, int numerator, int denominator, int j)
{
  GnFit fit = { .i_numerator = numerator, .i_denominator = denominator, .j = j };
  g_autofree double *terms = g_new (double, means->len);

  for (guint i = 0; i < means->len; i++)
    terms[i] = evaluate_term (&fit, gn_scaling_point_at (means, i)->x);
  for (guint i = 0; i < means->len; i++)
    {
      regress (&fit, means, terms, i);
      fit.error += difference (fit.c0 + fit.c1 * terms[i], gn_scaling_point_at (means, i)->time) /
                   means->len;
    }
  regress (&fit, means, terms, GN_NONE);
  return fit;
}

static GnFit
fit_constant (GArray *means)
{
  GnFit fit = { .i_denominator = 1 };

  for (guint i = 0; i < means->len; i++)
    fit.c0 += gn_scaling_point_at (means, i)->time / means->len;
  for (guint i = 0; i < means->len; i++)
    fit.error += difference (fit.c0, gn_scaling_point_at (means, i)->time) / means->len;
  return fit;
}

static GnFit
search (GArray *means, gboolean may_fall)
{
  GnFit best = fit_constant (means);
  gboolean has_logs = TRUE;

  /* Nothing can be divided by log2(1). */
  for (guint i = 0; may_fall && i < means->len; i++)
    has_logs &= gn_scaling_point_at (means, i)->x != 1;

  for (int sign = 1; sign >= (may_fall ? -1 : 1); sign -= 2)
    for (gsize i = 0; i < G_N_ELEMENTS (exponents); i++)
      for (int j = exponents[i].numerator == 0; j <= (has_logs ? exponents[i].max_j : 0); j++)
        {
          GnFit fit =
              fit_term (means, sign * exponents[i].numerator, exponents[i].denominator, sign * j);

          if (fit.error < best.error - TIE)
            best = fit;
        }
  return best;
}

/* The value of the last digit of @time. */
static double
rounding_step (double time, guint digits)
{
  return digits > 0 && time > 0 ? pow (10, floor (log10 (time)) + 1 - digits) : 0;
}

/* Times that differ by a step or two of their last digit have no shape to fit. */
static GnFitStatus
check_data (const GnFitData *data, guint min_points)
{
  double min = INFINITY, max = 0;

  if (data->means->len < min_points)
    return GN_FIT_TOO_FEW;
  for (guint i = 0; i < data->means->len; i++)
    {
      min = fmin (min, gn_scaling_point_at (data->means, i)->time);
      max = fmax (max, gn_scaling_point_at (data->means, i)->time);
    }
  if (data->digits > 0 && data->digits < 4 && max - min < 2.5 * rounding_step (max, data->digits))
    return GN_FIT_TOO_COARSE;
  return GN_FIT_OK;
}

GnFitStatus
gn_fit_amdahl (const GnFitData *data, GnFit *fit)
{
  GnFitStatus status = check_data (data, GN_AMDAHL_MIN_POINTS);

  if (status != GN_FIT_OK)
    return status;
  *fit = fit_term (data->means, -1, 1, 0);
  if (fabs (fit->c0) < TIE * gn_scaling_point_at (data->means, 0)->time)
    fit->c0 = 0;
  return fit->c0 >= 0 && fit->c1 >= 0 ? GN_FIT_OK : GN_FIT_NEGATIVE;
}

GnFitStatus
gn_fit_model (const GnFitData *data, GnFit *fit)
{
  GnFitStatus status = check_data (data, GN_MODEL_MIN_POINTS);

  if (status == GN_FIT_OK)
    *fit = search (data->means, data->may_fall);
  return status;
}

/* Models the series again as it may have been before rounding: tilted either way about each point,
 * which is what bends a curve most. */
static gboolean
survives_rounding (const GnFitData *data, double p, double time)
{
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));

  g_array_append_vals (moved, data->means->data, data->means->len);
  for (guint pivot = 1; pivot < moved->len; pivot++)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        GnFit fit;

        for (guint i = 0; i < moved->len; i++)
          {
            double stored = gn_scaling_point_at (data->means, i)->time;

            gn_scaling_point_at (moved, i)->time =
                stored + (i < pivot ? sign : -sign) * rounding_step (stored, data->digits) / 2;
          }
        fit = search (moved, data->may_fall);
        if (!(difference (gn_fit_evaluate (&fit, p), time) <= MAX_ROUNDING_EFFECT))
          return FALSE;
      }
  return TRUE;
}

GnFitStatus
gn_fit_predict (const GnFit *self, const GnFitData *data, double p, double *time)
{
  double value = gn_fit_evaluate (self, p);

  *time = NAN;
  if (!(self->error <= MAX_ERROR))
    return GN_FIT_TOO_POOR;
  if (!isfinite (value) || value <= 0)
    return GN_FIT_NEGATIVE;
  if (data->digits > 0 && !survives_rounding (data, p, value))
    return GN_FIT_TOO_COARSE;
  *time = value;
  return GN_FIT_OK;
}

/* Rounds to @digits, but leaves whole numbers of a readable length without an exponent. */
static void
append_number (GString *text, double number, guint digits)
{
  char format[16], buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (format, sizeof format, "%%.%ug", digits);
  number = g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, format, number), NULL);
  g_string_append (text, g_ascii_formatd (buffer, sizeof buffer,
                                          fabs (number) < 1e6 ? "%.12g" : format, number));
}

char *
gn_fit_dup_formula (const GnFit *self, guint digits)
{
  GString *text = g_string_new (NULL);

  append_number (text, self->c0, digits);
  if (self->i_numerator == 0 && self->j == 0)
    return g_string_free (text, FALSE);

  g_string_append (text, self->c1 < 0 ? " - " : " + ");
  append_number (text, fabs (self->c1), digits);
  if (self->i_denominator > 1)
    g_string_append_printf (text, " * p^(%d/%d)", self->i_numerator, self->i_denominator);
  else if (self->i_numerator != 0)
    g_string_append (text, self->i_numerator > 0 ? " * p" : " / p");
  if (self->i_denominator == 1 && abs (self->i_numerator) > 1)
    g_string_append_printf (text, "^%d", abs (self->i_numerator));
  if (self->j != 0)
    g_string_append (text, self->j > 0 ? " * log2(p)" : " / log2(p)");
  if (abs (self->j) > 1)
    g_string_append_printf (text, "^%d", abs (self->j));
  return g_string_free (text, FALSE);
}
