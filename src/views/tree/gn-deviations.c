#include "config.h"

#include "views/tree/gn-deviations.h"

#include "analysis/compare/gn-repeats.h"
#include "model/gn-format.h"
#include "model/gn-statistics.h"

/* Returns: (transfer full) (nullable): NULL if it lacks what was asked for, such as a routine */
static GnResult *
ask (GnView *view, GPtrArray *repeats, guint index, GCancellable *cancellable)
{
  g_autoptr (GnRunSet) runs = gn_run_set_new (repeats);

  gn_run_set_pick (runs, index, NULL);
  return gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, cancellable, NULL);
}

/* The window keeps options that were chosen for other runs, and fell back for the group. */
static GnView *
copy_as_resolved (GnView *view, GnResult *result)
{
  static const char *const chosen[] = { "metric", "rank", "thread" };
  GnView *copy = gn_view_copy (view);

  for (gsize i = 0; i < G_N_ELEMENTS (chosen); i++)
    {
      const GnChoices *choices = gn_result_get_choices (result, chosen[i]);
      const char *value = choices->values->pdata[choices->current];

      gn_options_unset (GN_OPTIONS (copy), chosen[i]);
      if (*value != '\0')
        gn_options_parse (GN_OPTIONS (copy), chosen[i], value, NULL);
    }
  if (gn_view_is_given (copy, "also-metric"))
    gn_options_unset (GN_OPTIONS (copy), "also-metric");
  return copy;
}

double *
gn_deviations_new (GnView *view, const GnRequest *request, const GnMetric *metric, guint n_values,
                   GnRepeatValueFunc get_value)
{
  GnResult *result = request->result;
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (request->entry->run);
  g_autoptr (GnView) copy = repeats->len > 1 ? copy_as_resolved (view, result) : NULL;
  g_autofree GnMoments *moments = g_new0 (GnMoments, n_values);
  double *deviations = g_new (double, n_values);
  gboolean has_answer = FALSE;

  for (guint i = 0; copy != NULL && i < repeats->len; i++)
    {
      g_autoptr (GnResult) answer = ask (copy, repeats, i, request->cancellable);

      has_answer |= answer != NULL;
      for (guint j = 0; j < n_values; j++)
        {
          const GnMetric *own = metric;
          double value = answer != NULL ? get_value (result, answer, j, &own) : NAN;

          if (!isnan (value))
            gn_moments_add (&moments[j], value * gn_unit_factor (own->unit, metric->unit));
          else if (!metric->is_gauge)
            gn_moments_add (&moments[j], 0);
        }
    }
  for (guint j = 0; j < n_values; j++)
    deviations[j] = has_answer ? gn_moments_get_deviation (&moments[j]) : NAN;
  return deviations;
}
