#include "config.h"

#include "views/gn-scaling-forecast.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

#define DIGITS_FOR_PROGRAMS 9

static const GnScalingPoint *
mean_at (GArray *means, guint index)
{
  return &g_array_index (means, GnScalingPoint, index);
}

static gboolean
is_strong (const GnScalingSeries *series)
{
  return series->against == NULL && !series->is_weak;
}

GnForecast
gn_forecast_make (const GnScalingSeries *series, GArray *means)
{
  GnFitData data = { means, series->ratio_digits, is_strong (series) };
  GnForecast self = { .predicted = NAN };

  /* Nothing says which way time goes with a fact, except the data. */
  if (series->against != NULL && means->len > 0)
    data.may_fall = mean_at (means, means->len - 1)->time < mean_at (means, 0)->time;

  self.amdahl_status = is_strong (series) ? gn_fit_amdahl (&data, &self.amdahl) : GN_FIT_NEGATIVE;
  self.model_status = self.prediction_status = gn_fit_model (&data, &self.model);
  if (self.model_status == GN_FIT_OK && !isnan (series->target))
    self.prediction_status = gn_fit_predict (&self.model, &data, series->target, &self.predicted);
  return self;
}

char *
gn_scaling_series_name_x (const GnScalingSeries *series, double x)
{
  g_autofree char *number = x == floor (x) ? gn_format_count (x) : gn_format_number (x, 0);

  if (series->against != NULL)
    return g_strjoin (" ", series->against, number, NULL);
  return g_strdup_printf (ngettext ("%s core", "%s cores", MIN (x, G_MAXINT)), number);
}

static char *
explain (const GnScalingSeries *series, GnFitStatus status, guint min_points)
{
  g_autofree char *error = gn_format_percent (series->forecast.model.error);

  if (status == GN_FIT_TOO_FEW)
    return g_strdup_printf (series->against != NULL
                                ? _ ("it needs runs at %u different values, not %u")
                                : _ ("it needs runs on %u different core counts, not %u"),
                            min_points, series->means->len);
  if (status == GN_FIT_TOO_COARSE)
    return g_strdup_printf (ngettext ("the files keep %u digit of each time, which is too coarse",
                                      "the files keep %u digits of each time, which is too coarse",
                                      series->ratio_digits),
                            series->ratio_digits);
  if (status == GN_FIT_TOO_POOR)
    return g_strdup_printf (_ ("the best model misses the runs by %s"), error);
  return g_strdup (_ ("a time would be negative"));
}

char *
gn_forecast_explain_refusal (const GnScalingSeries *series)
{
  g_autofree char *target = NULL;
  g_autofree char *reason = NULL;

  if (isnan (series->target) || series->forecast.prediction_status == GN_FIT_OK)
    return NULL;
  target = gn_scaling_series_name_x (series, series->target);
  reason = explain (series, series->forecast.prediction_status, GN_MODEL_MIN_POINTS);
  /* Translators: a number of cores, and a reason */
  return g_strdup_printf (_ ("No prediction for %s: %s."), target, reason);
}

static char *
describe_model (const GnScalingSeries *series, const char *name)
{
  const GnFit *model = &series->forecast.model;
  g_autofree char *formula = gn_fit_dup_formula (model, GN_FORMULA_DIGITS);
  g_autofree char *error = gn_format_percent (model->error);
  /* Translators: %s is a unit */
  g_autofree char *time = series->unit != NULL && *series->unit != '\0'
                              ? g_strdup_printf (_ ("T (%s)"), series->unit)
                              : g_strdup ("T");

  return g_strdup_printf (_ ("%s: %s = %s, error %s over %u points"), name, time, formula, error,
                          series->means->len);
}

/* Always in the unit of the model's formula, so that the terms and the fits compare. */
static char *
format_time (const GnScalingSeries *series, double time)
{
  g_autofree char *number = gn_format_number (time, series->ratio_digits);

  return gn_format_with_unit (number, series->unit != NULL ? series->unit : "");
}

static char *
describe_amdahl (const GnScalingSeries *series, const char *name)
{
  const GnFit *amdahl = &series->forecast.amdahl;
  g_autofree char *serial = format_time (series, amdahl->c0);
  g_autofree char *parallel = format_time (series, amdahl->c1);
  g_autofree char *error = gn_format_percent (amdahl->error);

  return g_strdup_printf (_ ("%s: %s serial + %s / p, error %s"), name, serial, parallel, error);
}

GPtrArray *
gn_forecast_describe (const GnScalingSeries *series, gboolean for_chart)
{
  const GnForecast *self = &series->forecast;
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *no_model = explain (series, self->model_status, GN_MODEL_MIN_POINTS);
  g_autofree char *no_amdahl = explain (series, self->amdahl_status, GN_AMDAHL_MIN_POINTS);

  if (self->amdahl_status == GN_FIT_OK)
    g_ptr_array_add (
        lines, describe_amdahl (series, for_chart ? _ ("Amdahl (green dots)") : _ ("Amdahl")));
  else if (!for_chart && is_strong (series))
    g_ptr_array_add (lines, g_strdup_printf (_ ("No Amdahl fit: %s"), no_amdahl));
  if (self->model_status == GN_FIT_OK)
    g_ptr_array_add (
        lines, describe_model (series, for_chart ? _ ("Model (orange dashes)") : _ ("Model")));
  else if (!for_chart)
    g_ptr_array_add (lines, g_strdup_printf (_ ("No model: %s"), no_model));

  if (!isnan (self->predicted))
    {
      g_autofree char *target = gn_scaling_series_name_x (series, series->target);
      g_autofree char *time = format_time (series, self->predicted);

      /* Translators: a number of cores, and a time */
      g_ptr_array_add (lines, g_strdup_printf (_ ("Predicted for %s: %s"), target, time));
    }
  return lines;
}

static void
append_fit (GnTable *table, const GnScalingSeries *series, const char *id, const char *title,
            const GnFit *fit, double predicted)
{
  g_autofree char *rounded = gn_fit_dup_formula (fit, GN_FORMULA_DIGITS);
  g_autofree char *exact = gn_fit_dup_formula (fit, DIGITS_FOR_PROGRAMS);

  gn_table_append_text (table, id);
  gn_table_append_text (table, title);
  gn_table_append_text (table, exact);
  gn_table_append_text (table, rounded);
  gn_table_append_number (table, fit->c0);
  gn_table_append_number (table, fit->c1);
  gn_table_append_number (table, (double) fit->i_numerator / fit->i_denominator);
  gn_table_append_number (table, fit->j);
  gn_table_append_number (table, fit->error);
  gn_table_append_number (table, series->means->len);
  gn_table_append_number (table, predicted);
  gn_table_append_text (table, series->unit);
}

GnTable *
gn_forecast_make_table (const GnScalingSeries *series)
{
  const GnForecast *self = &series->forecast;
  const GnColumn columns[] = {
    { "fit", _ ("Fit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "title", _ ("Fit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "formula", _ ("Formula"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "rounded", _ ("Formula"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "c0", "c0", GN_COLUMN_QUANTITY, series->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "c1", "c1", GN_COLUMN_QUANTITY, series->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "i", "i", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "j", "j", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "error_percent", _ ("Error"), GN_COLUMN_PERCENT },
    { "points", _ ("Points"), GN_COLUMN_INTEGER },
    { "predicted", _ ("Predicted"), GN_COLUMN_QUANTITY, series->unit, series->ratio_digits,
      isnan (series->target) ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  if (self->amdahl_status == GN_FIT_OK)
    append_fit (table, series, "amdahl", _ ("Amdahl"), &self->amdahl, NAN);
  if (self->model_status == GN_FIT_OK)
    append_fit (table, series, "model", _ ("Model"), &self->model, self->predicted);
  return table;
}
