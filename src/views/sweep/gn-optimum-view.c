#include "config.h"

#include "views/sweep/gn-optimum-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "views/sweep/gn-energy-text.h"
#include "views/sweep/gn-front-view.h"
#include "views/sweep/gn-optimum-findings.h"
#include "views/sweep/gn-sweep-table.h"

/* With more benchmarks than this, the points behind their fronts would only be a cloud. */
#define MAX_CURVES_WITH_ALL_POINTS 4

GN_DEFINE_VIEW_TYPE (GnOptimumView, gn_optimum_view, GnSettingsView, GN_TYPE_SETTINGS_VIEW)

static const GnOption all_lines_option = {
  "all-lines",
  GN_OPTION_FLAG,
  N_ ("Color for Each Benchmark"),
  N_ ("Give each front its own color however many there are"),
};

/* The default clocks get columns of their own: a saving from them can be half that from the top. */
static const GnCurve *
find_other_default (GnCurves *curves)
{
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnAdvice *advice = &gn_curves_get (curves, i)->advice;

      if (advice->usual != NULL && advice->usual != advice->reference)
        return gn_curves_get (curves, i);
    }
  return NULL;
}

/* @point, @reference: (nullable) */
static void
append_comparison (GnTable *table, const GnSweepPoint *point, const GnSweepPoint *reference)
{
  gboolean is_known = point != NULL && reference != NULL;

  gn_table_append_number (table, is_known ? gn_sweep_point_get_slowdown (point, reference) : NAN);
  gn_table_append_number (table, is_known ? gn_sweep_point_get_saving (point, reference) : NAN);
}

/* A benchmark whose best setting is disputed keeps its row, without it. */
static void
append_row (GnTable *table, GnCurves *curves, const GnCurve *curve, gboolean has_dispute)
{
  const GnSweepPoint *best = curve->advice.best;

  gn_sweep_table_append_key (table, curves, curve, best);
  gn_table_append_number (table, best != NULL ? best->time_s : NAN);
  gn_table_append_number (table, best != NULL ? best->energy_j : NAN);
  append_comparison (table, best, curve->advice.reference);
  append_comparison (table, best, curve->advice.usual);
  gn_sweep_table_append_clocks (table, curve, curve->advice.reference);
  gn_sweep_table_append_rival (table, curves, curve, best);
  gn_sweep_table_append_knobs (table, curves, curve, best);
  gn_sweep_table_append_value (table, curve, curve->advice.reference);
  if (has_dispute)
    gn_table_append_text (table, best == NULL ? _ ("depends on which energy is believed") : NULL);
}

/* Its rows become the first items. */
static GnTable *
table_new (GnCurves *curves)
{
  GnAudience defaults =
      find_other_default (curves) != NULL ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { "time_s", _ ("Time"), GN_COLUMN_QUANTITY, "s" },
    { "energy_j", _ ("Energy"), GN_COLUMN_QUANTITY, "J" },
    { "slowdown_percent", _ ("Slowdown"), GN_COLUMN_PERCENT },
    { "saving_percent", _ ("Saving"), GN_COLUMN_PERCENT },
    { "default_slowdown_percent", _ ("Slowdown vs Default"), GN_COLUMN_PERCENT,
      .audience = defaults },
    { "default_saving_percent", _ ("Saving vs Default"), GN_COLUMN_PERCENT, .audience = defaults },
    { "reference_mem_mhz", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "reference_core_mhz", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
  };
  const GnColumn remark = { "remark", _ ("Best Setting"), GN_COLUMN_TEXT,
                            .audience = GN_AUDIENCE_PEOPLE };
  gboolean has_dispute = gn_curves_find_disputed (curves, NULL) != NULL;
  GnTable *table = gn_table_new ();

  gn_sweep_table_add_key (table, curves);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  gn_sweep_table_add_rival (table, curves);
  gn_sweep_table_add_knobs (table, curves);
  gn_table_add_column (table, &(GnColumn){ "reference_setting", "", GN_COLUMN_TEXT,
                                           .audience = GN_AUDIENCE_PROGRAMS });
  if (has_dispute)
    gn_table_add_column (table, &remark);
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);

      if (curve->advice.reference == NULL)
        continue;
      gn_curves_add_item (curves, curve, curve->advice.best);
      append_row (table, curves, curve, has_dispute);
    }
  return table;
}

static gboolean
has_negative_cell (GnTable *table)
{
  for (gsize row = 0; row < gn_table_get_n_rows (table); row++)
    for (guint column = 0; column < gn_table_get_n_columns (table); column++)
      if (gn_table_get_cell (table, row, column).number < 0)
        return TRUE;
  return FALSE;
}

static void
add_captions (GnTable *table, GnCurves *curves, const char *goal)
{
  const GnCurve *other = find_other_default (curves);
  g_autofree char *caption = NULL;

  if (other == NULL)
    caption =
        g_strdup_printf (_ ("The setting of %s, compared with %s"), goal, curves->reference_text);
  else
    {
      /* Other sweeps may be of other GPUs. */
      g_autofree char *usual =
          curves->sweeps->len > 1
              ? g_strdup (_ ("the default clocks"))
              : gn_name_setting (gn_curve_get_knobs (other), _ ("the default clocks"),
                                 other->advice.usual->setting);

      caption = g_strdup_printf (_ ("The setting of %s, compared with %s and with %s"), goal,
                                 curves->reference_text, usual);
    }
  gn_table_add_caption (table, caption);
  if (has_negative_cell (table))
    gn_table_add_caption (table,
                          _ ("A negative slowdown is a speed-up, and a negative saving is a cost"));
}

static void
add_notes (GnResult *result, GnCurves *curves)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (curves->runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (curves->runs, i);
      g_autofree char *common = gn_curves_describe_common_setting (curves, entry);

      if (common != NULL && curves->sweeps->len > 1)
        gn_result_add_note (result, _ ("%s: %s"), entry->label, common);
      else if (common != NULL)
        gn_result_add_note (result, "%s", common);
    }
  gn_result_note_doubtful_savings (result, curves);
}

static GnLinePoint
locate (const GnCurve *curve, const GnSweepPoint *point, guint32 item)
{
  return (GnLinePoint){ point->time_s / curve->advice.reference->time_s,
                        point->energy_j / curve->advice.reference->energy_j, item };
}

static void
add_point (GnLineChart *chart, guint series, const GnCurve *curve, const GnSweepPoint *point,
           guint32 item)
{
  GnLinePoint located = locate (curve, point, item);

  located.is_emphasised = point == curve->advice.best;
  gn_line_chart_add_point (chart, 0, series, &located);
}

static void
add_curve (GnCurves *curves, GnLineChart *chart, const GnCurve *curve, guint series, guint32 row)
{
  g_autoptr (GPtrArray) front = gn_benchmark_find_pareto_front (curve->advice.benchmark);
  guint behind;

  for (guint i = 0; i < front->len; i++)
    add_point (chart, series, curve, front->pdata[i],
               front->pdata[i] == curve->advice.best
                   ? row
                   : gn_curves_add_item (curves, curve, front->pdata[i]));

  /* The best point can only be behind the front where it ties with one on it. */
  behind = gn_curves_add_twin (curves, chart, curve);
  for (guint i = 0; i < curve->advice.benchmark->points->len; i++)
    {
      const GnSweepPoint *point = &g_array_index (curve->advice.benchmark->points, GnSweepPoint, i);

      if ((point == curve->advice.best || curves->curves->len <= MAX_CURVES_WITH_ALL_POINTS) &&
          !g_ptr_array_find (front, point, NULL))
        add_point (chart, behind, curve, point,
                   point == curve->advice.best ? row : gn_curves_add_item (curves, curve, point));
    }
}

/* Returns: how many have a row */
static guint
add_curves (GnCurves *curves, GnLineChart *chart)
{
  g_autofree guint *series = gn_curves_add_series (curves, chart, TRUE);
  guint32 row = 0;

  for (guint i = 0; i < curves->curves->len; i++)
    if (gn_curves_get (curves, i)->advice.reference != NULL)
      add_curve (curves, chart, gn_curves_get (curves, i), series[i], row++);
  return row;
}

/* Of many benchmarks, the best points stand out, and the fronts are gray. */
static void
add_crowd (GnCurves *curves, GnLineChart *chart)
{
  gboolean is_alone = curves->sweeps->len == 1;
  const GnRunEntry *entry = NULL;
  guint series = GN_NONE;
  guint32 row = 0;

  gn_curves_add_gray_series (curves, chart);
  gn_line_chart_add_series (chart,
                            &(GnSeries){ _ ("Front of each benchmark"), .style = GN_NONE,
                                         .is_faint = TRUE, .is_pale = TRUE, .draw = GN_DRAW_LINE });
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);
      const GnAdvice *advice = &curve->advice;
      g_autoptr (GPtrArray) front = NULL;
      GnLinePoint point;

      if (advice->reference == NULL)
        continue;
      if (curve->entry != entry)
        {
          g_autofree char *goal = gn_goal_dup_text (&curves->goal);
          g_autofree char *name =
              g_strdup_printf (_ ("%s: %s"), is_alone ? _ ("Best") : curve->entry->label, goal);

          entry = curve->entry;
          series = gn_line_chart_add_series (
              chart, &(GnSeries){ name, .style = gn_palette_rank_style (entry->number),
                                  .is_plain = is_alone, .draw = GN_DRAW_POINTS });
        }
      front = gn_benchmark_find_pareto_front (advice->benchmark);
      for (guint j = 0; j < front->len; j++)
        {
          point =
              locate (curve, front->pdata[j], gn_curves_add_item (curves, curve, front->pdata[j]));
          gn_line_chart_add_point (chart, 0, curve->name_index, &point);
        }
      gn_line_chart_add_point (chart, 0, curve->name_index, &(GnLinePoint){ NAN, NAN, GN_NONE });
      if (advice->best != NULL)
        {
          point = locate (curve, advice->best, row);
          gn_line_chart_add_point (chart, 0, series, &point);
          gn_line_chart_add_label (chart, 0, point.x, point.y, advice->benchmark->name);
        }
      row++;
    }
}

static GnChart *
chart_new (GnCurves *curves, gboolean is_crowd)
{
  GnLineChart *chart = gn_line_chart_new (1, 1);
  g_autofree char *subtitle = g_strdup_printf (_ ("Relative to %s"), curves->reference_text);
  double limit = 1 + curves->goal.max_slowdown / 100;
  guint n_disputed;

  gn_line_chart_set_scatter (chart);
  gn_line_chart_set_x_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Relative time"), "" });
  gn_line_chart_set_y_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Relative energy"), "" });
  gn_line_chart_add_guide (chart, 0, &(GnGuide){ NAN, 1, NAN, 1 });
  if (isfinite (limit))
    gn_line_chart_add_guide (
        chart, 0, &(GnGuide){ limit, NAN, limit, NAN, _ ("slowdown limit"), .is_passive = TRUE });

  gn_curves_find_disputed (curves, &n_disputed);
  if (is_crowd)
    add_crowd (curves, chart);
  else if (add_curves (curves, chart) > n_disputed)
    gn_curves_name_ring (curves, chart);
  gn_curves_title_chart (curves, GN_CHART (chart), _ ("Pareto fronts of time and energy"),
                         subtitle);
  gn_curves_describe_marks (curves, GN_CHART (chart));
  return GN_CHART (chart);
}

static gboolean
gn_optimum_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCurves *curves = gn_settings_view_resolve (self, request, error);
  g_autofree char *goal = NULL;
  GnTable *table;
  gboolean are_many;

  if (curves == NULL)
    return FALSE;
  are_many = gn_curves_are_many (curves, curves->curves);
  if (!are_many)
    gn_result_hide_option (request->result, "all-lines");

  goal = gn_goal_dup_text (&curves->goal);
  table = table_new (curves);
  add_captions (table, curves, goal);
  gn_result_announce_unreferenced (request->result, curves);
  gn_result_take_table (request->result, table);
  if (gn_table_get_n_rows (table) > 0)
    gn_result_take_chart (request->result,
                          chart_new (curves, are_many && !gn_options_get_flag (self, "all-lines")));
  add_notes (request->result, curves);
  return TRUE;
}

static void
gn_optimum_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnFinding *finding = gn_findings_add_best_setting (findings, GN_SETTINGS_RESULT (result)->curves);

  /* What was never read is beyond the reach of a finding too. */
  if (finding != NULL && gn_result_get_filters (result) != NULL)
    gn_finding_append (finding, "(%s)", gn_result_get_filters (result));
}

static GType
gn_optimum_view_delegate (GnView *self, const GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) entries = gn_view_list_supported (self, request->runs);

  if (gn_sweeps_have_best_settings (entries))
    return GN_TYPE_OPTIMUM_VIEW;
  if (gn_request_falls_back (request) || !gn_view_is_given (self, "at"))
    return GN_TYPE_FRONT_VIEW;
  g_set_error_literal (
      error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
      _ ("--at applies to a tuner’s configurations only if a clock was varied too"));
  return G_TYPE_INVALID;
}

static void
gn_optimum_view_class_init (GnOptimumViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "optimum";
  view_class->summary = N_ ("Find the setting of a sweep that saves the most energy");
  view_class->examples = "gnomon-cli optimum results/ --max-slowdown 5\n"
                         "gnomon-cli optimum results/ --goal edp --reference default -o pareto.pdf";
  view_class->compute = gn_optimum_view_compute;
  view_class->delegate = gn_optimum_view_delegate;
  view_class->suits = gn_sweeps_have_best_settings;
  view_class->find_in_run = gn_optimum_view_find_in_run;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_held_knob_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &all_lines_option, 1);
}
