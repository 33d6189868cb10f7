#include "config.h"

#include "analysis/scaling/gn-scaling-study.h"

#include "analysis/breakdown/gn-stages.h"

void
gn_scaling_study_clear (GnScalingStudy *self)
{
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->profiles, g_array_unref);
  g_clear_pointer (&self->series, g_array_unref);
  g_clear_pointer (&self->subject, g_free);
  g_clear_object (&self->runs);
}

static void
clear_series (gpointer data)
{
  g_free (((GnScalingSeries *) data)->name);
  g_array_unref (((GnScalingSeries *) data)->line);
}

gboolean
gn_scaling_study_trusts (const GnScalingStudy *self, const GnScalingPoint *point)
{
  return gn_run_has_whole_time (point->entry->run, self->stage);
}

static const GnScalingPoint *
find_fewest_cores (GnScalingStudy *self, guint series)
{
  const GnScalingPoint *best = NULL;

  for (guint i = 0; i < self->points->len; i++)
    {
      const GnScalingPoint *point = gn_scaling_point_at (self->points, i);

      if (point->series == series &&
          (best == NULL || !gn_scaling_study_trusts (self, best) ||
           (gn_scaling_study_trusts (self, point) && (point->x < best->x || isnan (best->x)))))
        best = point;
    }
  return best;
}

static const GnScalingPoint *
find_origin (GnScalingStudy *self, guint series, const GnScalingPoint *baseline)
{
  const GnScalingPoint *first = find_fewest_cores (self, series);

  return baseline->series == series ||
                 gn_run_get_threads (first->entry->run) != gn_run_get_threads (baseline->entry->run)
             ? baseline
             : first;
}

void
gn_scaling_study_set_series (GnScalingStudy *self, GArray *series)
{
  self->series = g_array_new (FALSE, FALSE, sizeof (GnScalingSeries));
  g_array_set_clear_func (self->series, clear_series);
  for (guint i = 0; i < series->len; i++)
    {
      const GnSeriesInfo *info = &g_array_index (series, GnSeriesInfo, i);
      const GnScalingPoint *baseline =
          self->baseline != NULL ? self->baseline : find_fewest_cores (self, i);
      g_autoptr (GArray) trusted = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
      GnScalingKind kind =
          gn_scaling_study_trusts (self, baseline) ? self->kind : GN_SCALING_UNKNOWN;

      for (guint j = 0; j < self->points->len; j++)
        {
          GnScalingPoint *point = gn_scaling_point_at (self->points, j);

          if (point->series != i)
            continue;
          gn_scaling_compare (point, baseline,
                              gn_scaling_study_trusts (self, point) ? kind : GN_SCALING_UNKNOWN);
          if (gn_scaling_study_trusts (self, point) && !info->is_mixed)
            g_array_append_vals (trusted, point, 1);
        }
      g_array_append_vals (self->series,
                           &(GnScalingSeries){ g_strdup (info->name), info->is_mixed,
                                               gn_scaling_average (trusted, baseline, kind),
                                               baseline, find_origin (self, i, baseline) },
                           1);
    }
}

GnScalingPoint
gn_scaling_study_imagine (const GnScalingStudy *self, const GnScalingSeries *series, double x,
                          double time)
{
  GnScalingPoint point = { NULL, self->against == NULL ? x : NAN, time > 0 ? time : NAN, .x = x,
                           .series = series - gn_scaling_study_get_series (self, 0) };

  gn_scaling_compare (&point, series->baseline, self->kind);
  return point;
}

gboolean
gn_scaling_study_is_strong (const GnScalingStudy *study)
{
  return study->against == NULL && study->kind == GN_SCALING_STRONG;
}

GnForecast
gn_forecast_make (const GnScalingStudy *study, GArray *line)
{
  GnFitData data = { line, study->ratio_digits, gn_scaling_study_is_strong (study) };
  GnForecast self = { .predicted = NAN };

  /* Where nothing says which way time goes, the data do. */
  if ((study->against != NULL || study->kind == GN_SCALING_UNKNOWN) && line->len > 0)
    data.may_fall =
        gn_scaling_point_at (line, line->len - 1)->time < gn_scaling_point_at (line, 0)->time;

  self.amdahl_status =
      gn_scaling_study_is_strong (study) ? gn_fit_amdahl (&data, &self.amdahl) : GN_FIT_NEGATIVE;
  self.model_status = self.prediction_status = gn_fit_model (&data, &self.model);
  if (self.model_status == GN_FIT_OK && !isnan (study->target))
    self.prediction_status = gn_fit_predict (&self.model, &data, study->target, &self.predicted);
  return self;
}

static const GnStage *
find_stage (const GnScalingStudy *study, GnRun *run)
{
  const GnStage *stage = study->stage != NULL ? gn_run_find_stage (run, study->stage) : NULL;

  return stage != NULL && stage->load_kind == GN_LOADS_PER_RANK ? stage : NULL;
}

static const GnMetric *
find_metric (const GnScalingStudy *study, GnRun *run)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  const GnMetric *metric =
      study->metric != NULL
          ? gn_call_tree_get_metric (tree, gn_call_tree_find_metric (tree, study->metric))
          : NULL;

  return metric != NULL && metric->n_ranks > 1 && gn_work_fits_metric (metric) ? metric : NULL;
}

gboolean
gn_scaling_may_have_pop (const GnScalingStudy *study)
{
  for (guint i = 0; i < study->points->len; i++)
    {
      GnRun *run = gn_scaling_point_at (study->points, i)->entry->run;

      if (find_stage (study, run) != NULL || find_metric (study, run) != NULL)
        return TRUE;
    }
  return FALSE;
}

static int
compare_pops (gconstpointer left, gconstpointer right)
{
  const GnScalingPoint *a = ((const GnPopPoint *) left)->point;
  const GnScalingPoint *b = ((const GnPopPoint *) right)->point;

  return a->series != b->series ? (int) a->series - (int) b->series : GN_COMPARE (a->x, b->x);
}

GArray *
gn_scaling_measure_pop (const GnScalingStudy *study, const char *const *waiting,
                        GCancellable *cancellable)
{
  GArray *pops = g_array_new (FALSE, FALSE, sizeof (GnPopPoint));

  for (guint i = 0; i < study->points->len; i++)
    {
      GnPopPoint found = { gn_scaling_point_at (study->points, i) };
      GnRun *run = found.point->entry->run;
      g_autoptr (GnWork) work = NULL;

      if (isnan (found.point->x) || !gn_scaling_study_trusts (study, found.point))
        continue;
      if (find_stage (study, run) != NULL)
        work = gn_work_new_for_stage (find_stage (study, run), waiting);
      else if (find_metric (study, run) != NULL)
        work = gn_work_new_for_tree (gn_run_get_call_tree (run), find_metric (study, run),
                                     GN_OVER_RANKS, waiting, cancellable, NULL);
      if (work != NULL && gn_work_get_pop (work, &found.pop))
        g_array_append_val (pops, found);
    }
  g_array_sort (pops, compare_pops);
  return pops;
}
