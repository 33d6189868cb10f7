#include "config.h"

#include "views/scaling/gn-scaling-pop.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-stages.h"
#include "views/scaling/gn-scaling-chart.h"

#define N_FACTORS 3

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

  return a->series != b->series ? (int) a->series - (int) b->series : (a->x > b->x) - (a->x < b->x);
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

static double
get_factor (const GnPop *pop, guint factor)
{
  return (const double[N_FACTORS]){ pop->parallel, pop->load_balance, pop->communication }[factor];
}

static const char *
name_factor (guint factor)
{
  return (const char *[N_FACTORS]){ _ ("Parallel"), _ ("Load balance"),
                                    _ ("Communication") }[factor];
}

GnTable *
gn_scaling_pop_make_table (const GnScalingStudy *study, GArray *pops)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER },
    { "label", _ ("Title"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "cores", _ ("Cores"), GN_COLUMN_INTEGER },
    { "parallel", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "load_balance", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "communication", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "parallel_percent", name_factor (0), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "balance_percent", name_factor (1), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "communication_percent", name_factor (2), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "title", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT,
      .audience = study->series->len > 1 ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < pops->len; i++)
    {
      const GnPopPoint *row = &g_array_index (pops, GnPopPoint, i);

      gn_table_append_number (table, row->point->entry->number);
      gn_table_append_text (table, row->point->entry->label);
      gn_table_append_number (table, row->point->cores);
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_table_append_number (table, get_factor (&row->pop, factor));
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_table_append_number (table, 100 * get_factor (&row->pop, factor));
      gn_table_append_text (table, row->point->entry->label);
      gn_table_append_text (table, gn_scaling_study_get_series (study, row->point->series)->name);
    }
  return table;
}

/* Colour tells the efficiencies apart, and dashes and markers the series. */
GnChart *
gn_scaling_pop_make_chart (const GnScalingStudy *study, GArray *pops)
{
  GnLineChart *chart = gn_line_chart_new (1, 1);
  guint previous = GN_NONE, first = 0;

  gn_scaling_chart_set_x_axis (chart, study);
  gn_line_chart_set_y_axis (
      chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Efficiency"), "%", .has_zero = TRUE });
  gn_line_chart_add_guide (chart, 0, &(GnGuide){ NAN, 100, NAN, 100 });
  for (guint32 i = 0; i < pops->len; i++)
    {
      const GnPopPoint *row = &g_array_index (pops, GnPopPoint, i);
      const GnScalingSeries *series = gn_scaling_study_get_series (study, row->point->series);

      for (guint factor = 0; factor < N_FACTORS && row->point->series != previous; factor++)
        first = gn_line_chart_add_series (
                    chart, &(GnSeries){ name_factor (factor), series->name,
                                        gn_scaling_chart_get_style (factor), row->point->series,
                                        .draw = series->is_mixed ? GN_DRAW_POINTS
                                                                 : GN_DRAW_LINE_AND_POINTS }) -
                factor;
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_line_chart_add_point (
            chart, 0, first + factor,
            &(GnLinePoint){ row->point->x, 100 * get_factor (&row->pop, factor), i });
      previous = row->point->series;
    }
  return GN_CHART (chart);
}
