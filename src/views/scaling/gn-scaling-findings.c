#include "config.h"

#include "views/scaling/gn-scaling-findings.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "views/scaling/gn-scaling-chart.h"
#include "views/scaling/gn-scaling-options.h"
#include "views/scaling/gn-scaling-pop.h"
#include "views/scaling/gn-scaling-view.h"

#define MAX_SERIES 6

static const char *
name_cores (GnFindings *findings, const GnScalingStudy *study, const GnScalingPoint *point)
{
  return gn_findings_keep (findings, gn_scaling_study_name_x (study, point->x));
}

static const char *
name_efficiency (GnFindings *findings, double efficiency)
{
  return gn_findings_keep (findings, g_strdup_printf ("%.0f%%", 100 * efficiency));
}

static const char *
add_name (GnFindings *findings, const GnScalingSeries *series, char *text)
{
  g_autofree char *named = gn_scaling_series_prefix (series, gn_findings_keep (findings, text));

  return gn_findings_keep (findings, gn_text_printable (named));
}

static GnChart *
draw_efficiency (const GnScalingStudy *study, GArray *line, const GnScalingPoint *limit)
{
  GnLineChart *chart = gn_scaling_chart_start_efficiency (study, GN_SCALING_MIN_EFFICIENCY);

  gn_line_chart_add_series (chart, &(GnSeries){ .is_plain = TRUE });
  for (guint i = 0; i < line->len; i++)
    {
      const GnScalingPoint *point = gn_scaling_point_at (line, i);

      gn_line_chart_add_point (
          chart, 0, 0,
          &(GnLinePoint){ point->x, 100 * point->efficiency, i, .is_emphasised = point == limit });
    }
  return GN_CHART (chart);
}

static void
find_limit (const GnScalingStudy *study, const GnScalingSeries *series, GnFindings *findings)
{
  const GnScalingPoint *own = gn_scaling_point_at (series->line, 0);
  const GnScalingPoint *first = series->origin->series == own->series ? own : series->origin;
  g_autoptr (GArray) line = gn_scaling_average (series->line, first, study->kind);
  const GnScalingPoint *limit = gn_scaling_find_limit (line, first);
  gboolean breaks = limit != NULL && limit->efficiency < GN_SCALING_MIN_EFFICIENCY;
  GnFinding *finding;

  if (limit == NULL)
    return;

  finding = gn_findings_add (
      findings, "scaling",
      study->kind == GN_SCALING_WEAK ? _ ("Weak Scaling") : _ ("Strong Scaling"), "%s",
      add_name (findings, series,
                g_strdup_printf (
                    /* Translators: a number of cores, a percent, and another number of cores */
                    breaks ? _ ("Scaling breaks down at %s, where efficiency is %s of that on %s.")
                           : _ ("Scaling holds up to %s, the most measured, where efficiency is %s "
                                "of that on %s."),
                    name_cores (findings, study, limit),
                    name_efficiency (findings, limit->efficiency),
                    name_cores (findings, study, first))));
  if (breaks && limit != gn_scaling_point_at (line, 0) && (limit - 1)->x > first->x)
    gn_finding_append (finding, _ ("At %s it is still %s."),
                       name_cores (findings, study, limit - 1),
                       name_efficiency (findings, (limit - 1)->efficiency));
  gn_finding_append (finding,
                     study->kind == GN_SCALING_WEAK
                         /* Translators: %s says what was timed */
                         ? _ ("This is for %s, with equal work per core.")
                         : _ ("This is for %s, with one problem size."),
                     gn_findings_name (findings, study->subject));
  gn_finding_set_result (finding, series->name, limit->cores, "cores");
  finding->evidence = draw_efficiency (study, line, limit);
  if (first == own && (series->baseline->series != own->series || series->baseline->x != own->x))
    g_object_set (finding->view, "own-baselines", TRUE, NULL);
}

static GnFinding *
leave_open (GnResult *result, GnFindings *findings, const char *text)
{
  GnScalingStudy study = GN_SCALING_RESULT (result)->study;
  GnFinding *finding = gn_findings_add (findings, "scaling-unknown", _ ("Scaling"), "%s", text);

  study.hides_fits = TRUE;
  finding->is_open = TRUE;
  finding->evidence = gn_scaling_chart_new (&study, GN_SCALING_TIME, gn_result_get_table (result));
  return finding;
}

/* @first and @last: of one series */
static void
find_losses (const GnScalingStudy *study, const GnPopPoint *first, const GnPopPoint *last,
             GnFindings *findings)
{
  const GnScalingSeries *series = gn_scaling_study_get_series (study, first->point->series);
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (GnPopPoint));
  GnFinding *finding = gn_findings_add (
      findings, "efficiencies", _ ("Parallel Efficiency"), "%s",
      add_name (findings, series,
                g_strdup_printf (
                    /* Translators: twice a percent and a number of cores, and then two percents */
                    _ ("Ranks work for %s of the time on %s, and for %s on %s, where load balance "
                       "is %s and communication efficiency %s."),
                    name_efficiency (findings, first->pop.parallel),
                    name_cores (findings, study, first->point),
                    name_efficiency (findings, last->pop.parallel),
                    name_cores (findings, study, last->point),
                    name_efficiency (findings, last->pop.load_balance),
                    name_efficiency (findings, last->pop.communication))));

  g_array_append_vals (own, first, last - first + 1);
  gn_finding_set_result (finding, series->name, 100 * last->pop.parallel, "%");
  g_object_set (finding->view, "pop", TRUE, NULL);
  finding->evidence = gn_scaling_pop_make_chart (study, own);
}

static void
find_efficiencies (GnView *view, const GnScalingStudy *study, GnFindings *findings)
{
  g_autoptr (GArray) pops =
      gn_scaling_measure_pop (study, gn_options_get_list (view, "waiting"), NULL);
  const GnPopPoint *all = (gconstpointer) pops->data;

  for (guint first = 0, end; first < pops->len && all[first].point->series < MAX_SERIES;
       first = end)
    {
      for (end = first; end < pops->len && all[end].point->series == all[first].point->series;)
        end++;
      if (end - first > 1 &&
          !gn_scaling_study_get_series (study, all[first].point->series)->is_mixed)
        find_losses (study, &all[first], &all[end - 1], findings);
    }
}

void
gn_scaling_find (GnView *view, GnResult *result, GnFindings *findings)
{
  const GnScalingStudy *study = &GN_SCALING_RESULT (result)->study;
  gboolean has_line = FALSE, has_mixed = FALSE;

  if (study->against != NULL || !gn_scaling_varies_cores (study->points))
    return;

  for (guint i = 0; i < study->series->len; i++)
    {
      const GnScalingSeries *series = gn_scaling_study_get_series (study, i);

      has_line |= series->line->len > 1;
      has_mixed |= series->is_mixed;
      if (series->line->len > 1 && study->kind != GN_SCALING_UNKNOWN && i < MAX_SERIES)
        find_limit (study, series, findings);
    }
  if (has_mixed)
    leave_open (result, findings, gn_scaling_explain_mixed ())->asks = "repeats";
  else if (has_line && study->kind == GN_SCALING_UNKNOWN)
    leave_open (result, findings, gn_scaling_explain_unknown_kind ())->asks = "scaling";
  find_efficiencies (view, study, findings);
}
