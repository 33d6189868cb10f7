#include "config.h"

#include "views/scaling/gn-scaling-forecast.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

#define DIGITS_FOR_PROGRAMS 9

static char *
explain (const GnScalingStudy *study, const GnScalingSeries *series, GnFitStatus status,
         guint min_points)
{
  g_autofree char *error = gn_format_percent (series->forecast.model.error);

  if (series->is_mixed)
    return g_strdup (_ ("nothing tells apart its runs on equal cores"));
  if (status == GN_FIT_TOO_FEW)
    return g_strdup_printf (study->against != NULL
                                ? _ ("it needs runs at %u different values, not %u")
                                : _ ("it needs runs on %u different core counts, not %u"),
                            min_points, series->line->len);
  if (status == GN_FIT_TOO_COARSE)
    return g_strdup_printf (ngettext ("the files keep %u digit of each time, which is too coarse",
                                      "the files keep %u digits of each time, which is too coarse",
                                      study->ratio_digits),
                            study->ratio_digits);
  if (status == GN_FIT_TOO_POOR)
    return g_strdup_printf (_ ("the best model misses the runs by %s"), error);
  return g_strdup (_ ("a time would be negative"));
}

char *
gn_forecast_explain_refusal (const GnScalingStudy *study, const GnScalingSeries *series)
{
  g_autofree char *target = NULL;
  g_autofree char *reason = NULL;

  if (isnan (study->target) || series->forecast.prediction_status == GN_FIT_OK)
    return NULL;
  target = gn_scaling_study_name_x (study, study->target);
  reason = explain (study, series, series->forecast.prediction_status, GN_MODEL_MIN_POINTS);
  /* Translators: a number of cores, and a reason */
  return g_strdup_printf (_ ("No prediction for %s: %s."), target, reason);
}

char *
gn_forecast_name_time (const GnScalingStudy *study)
{
  /* Translators: %s is a unit */
  return study->unit != NULL && *study->unit != '\0' ? g_strdup_printf (_ ("T (%s)"), study->unit)
                                                     : g_strdup ("T");
}

static char *
describe_model (const GnScalingStudy *study, const GnScalingSeries *series)
{
  const GnFit *model = &series->forecast.model;
  g_autofree char *formula = gn_fit_dup_formula (model, GN_FORMULA_DIGITS);
  g_autofree char *error = gn_format_percent (model->error);
  g_autofree char *time = gn_forecast_name_time (study);

  return g_strdup_printf (_ ("%s: %s = %s, error %s over %u points"), _ ("Model"), time, formula,
                          error, series->line->len);
}

/* Always in the unit of the model's formula, so that the terms and the fits compare. */
static char *
format_time (const GnScalingStudy *study, double time)
{
  g_autofree char *number = gn_format_number (time, study->ratio_digits);

  return gn_format_with_unit (number, study->unit != NULL ? study->unit : "");
}

static char *
describe_amdahl (const GnScalingStudy *study, const GnScalingSeries *series)
{
  const GnFit *amdahl = &series->forecast.amdahl;
  g_autofree char *serial = format_time (study, amdahl->c0);
  g_autofree char *parallel = format_time (study, amdahl->c1);
  g_autofree char *error = gn_format_percent (amdahl->error);

  return g_strdup_printf (_ ("%s: %s serial + %s / p, error %s"), _ ("Amdahl"), serial, parallel,
                          error);
}

GPtrArray *
gn_forecast_describe (const GnScalingStudy *study, const GnScalingSeries *series)
{
  const GnForecast *self = &series->forecast;
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *no_model = explain (study, series, self->model_status, GN_MODEL_MIN_POINTS);
  g_autofree char *no_amdahl = explain (study, series, self->amdahl_status, GN_AMDAHL_MIN_POINTS);

  if (self->amdahl_status == GN_FIT_OK)
    g_ptr_array_add (lines, describe_amdahl (study, series));
  else if (gn_scaling_study_is_strong (study))
    g_ptr_array_add (lines, g_strdup_printf (_ ("No Amdahl fit: %s"), no_amdahl));
  if (self->model_status == GN_FIT_OK)
    g_ptr_array_add (lines, describe_model (study, series));
  else
    g_ptr_array_add (lines, g_strdup_printf (_ ("No model: %s"), no_model));

  if (!isnan (self->predicted))
    {
      g_autofree char *target = gn_scaling_study_name_x (study, study->target);
      g_autofree char *time = format_time (study, self->predicted);

      /* Translators: a number of cores, and a time */
      g_ptr_array_add (lines, g_strdup_printf (_ ("Predicted for %s: %s"), target, time));
    }
  return lines;
}

static void
append_fit (GnTable *table, const GnScalingStudy *study, const GnScalingSeries *series,
            const char *id, const char *title, const GnFit *fit, double predicted)
{
  g_autofree char *rounded = gn_fit_dup_formula (fit, GN_FORMULA_DIGITS);
  g_autofree char *exact = gn_fit_dup_formula (fit, DIGITS_FOR_PROGRAMS);

  gn_table_append_text (table, series->name);
  gn_table_append_text (table, id);
  gn_table_append_text (table, title);
  gn_table_append_text (table, exact);
  gn_table_append_text (table, rounded);
  gn_table_append_number (table, fit->c0);
  gn_table_append_number (table, fit->c1);
  gn_table_append_number (table, (double) fit->i_numerator / fit->i_denominator);
  gn_table_append_number (table, fit->j);
  gn_table_append_number (table, fit->error);
  gn_table_append_number (table, series->line->len);
  gn_table_append_number (table, predicted);
  gn_table_append_text (table, study->unit);
  gn_table_append_text (table, series->name);
}

GnTable *
gn_forecast_make_table (const GnScalingStudy *study)
{
  const GnColumn columns[] = {
    { "series_name", _ ("Series"), GN_COLUMN_TEXT,
      .audience = study->series->len > 1 ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_NOBODY },
    { "fit", _ ("Fit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "title", _ ("Fit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "formula", _ ("Formula"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "rounded", _ ("Formula"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "c0", "c0", GN_COLUMN_QUANTITY, study->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "c1", "c1", GN_COLUMN_QUANTITY, study->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "i", "i", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "j", "j", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "error_percent", _ ("Error"), GN_COLUMN_PERCENT },
    { "points", _ ("Points"), GN_COLUMN_INTEGER },
    { "predicted", _ ("Predicted"), GN_COLUMN_QUANTITY, study->unit, study->ratio_digits,
      isnan (study->target) ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < study->series->len; i++)
    {
      const GnScalingSeries *series = gn_scaling_study_get_series (study, i);
      const GnForecast *self = &series->forecast;

      if (self->amdahl_status == GN_FIT_OK)
        append_fit (table, study, series, "amdahl", _ ("Amdahl"), &self->amdahl, NAN);
      if (self->model_status == GN_FIT_OK)
        append_fit (table, study, series, "model", _ ("Model"), &self->model, self->predicted);
    }
  return table;
}
