#include "config.h"

#include "views/gn-optimum-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"

/* With more benchmarks than this, the points behind their fronts would only be a cloud. */
#define MAX_CURVES_WITH_ALL_POINTS 4

struct _GnOptimumView
{
  GnClocksView parent_instance;
};

G_DEFINE_TYPE (GnOptimumView, gn_optimum_view, GN_TYPE_CLOCKS_VIEW)

/* The default clocks get columns of their own: a saving from them can be half that from the top. */
static gboolean
has_other_default (GnCurves *curves)
{
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = curves->curves->pdata[i];
      const GnSweepPoint *point = gn_curve_find_default_point (curve);

      if (point != NULL && point != curve->reference)
        return TRUE;
    }
  return FALSE;
}

static void
append_comparison (GnTable *table, const GnSweepPoint *point, const GnSweepPoint *reference)
{
  gn_table_append_number (table,
                          reference != NULL ? gn_sweep_point_get_slowdown (point, reference) : NAN);
  gn_table_append_number (table,
                          reference != NULL ? gn_sweep_point_get_saving (point, reference) : NAN);
}

/* Its rows become the first items. */
static GnTable *
table_new (GnCurves *curves)
{
  GnAudience defaults = has_other_default (curves) ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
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
  GnTable *table = gn_table_new ();

  gn_clocks_table_add_key (table, curves);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = curves->curves->pdata[i];

      if (curve->best == NULL)
        continue;
      gn_curves_add_item (curves, curve, curve->best);
      gn_clocks_table_append_key (table, curves, curve, curve->best);
      gn_table_append_number (table, curve->best->time_s);
      gn_table_append_number (table, curve->best->energy_j);
      append_comparison (table, curve->best, curve->reference);
      append_comparison (table, curve->best, gn_curve_find_default_point (curve));
      gn_table_append_number (table, curve->reference->clocks.mem_mhz != 0
                                         ? (double) curve->reference->clocks.mem_mhz
                                         : NAN);
      gn_table_append_number (table, curve->reference->clocks.core_mhz);
    }
  return table;
}

static void
note_common_setting (GnResult *result, GnCurves *curves, const GnRunEntry *entry)
{
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new ();
  g_autoptr (GPtrArray) references = g_ptr_array_new ();
  g_autofree char *prefix =
      curves->n_sweeps > 1 ? g_strconcat (entry->label, ": ", NULL) : g_strdup ("");
  g_autofree char *clocks = NULL;
  g_autofree char *saving = NULL;
  g_autofree char *slowdown = NULL;
  GnCommonSetting best;

  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = curves->curves->pdata[i];

      if (curve->entry != entry || curve->reference == NULL)
        continue;
      g_ptr_array_add (benchmarks, (gpointer) curve->benchmark);
      g_ptr_array_add (references, (gpointer) curve->reference);
    }
  if (benchmarks->len < 2)
    return;
  if (!gn_find_common_setting ((gconstpointer) benchmarks->pdata, (gconstpointer) references->pdata,
                               benchmarks->len, &curves->goal, &best))
    {
      gn_result_add_note (result,
                          _ ("%sNo single setting was measured for every benchmark and keeps each "
                             "within the limit."),
                          prefix);
      return;
    }

  if (best.mean_saving == 0 && best.worst_slowdown == 0)
    {
      gn_result_add_note (result, _ ("%sNo single setting for all benchmarks beats the reference."),
                          prefix);
      return;
    }

  clocks = gn_clocks_dup_text (best.clocks);
  saving = gn_format_percent (best.mean_saving);
  slowdown = gn_format_percent (best.worst_slowdown);
  gn_result_add_note (result,
                      ngettext ("%sThe best single setting for %u benchmark is %s: it saves %s of "
                                "energy on average, and slows none by more than %s.",
                                "%sThe best single setting for all %u benchmarks is %s: it saves "
                                "%s of energy on average, and slows none by more than %s.",
                                benchmarks->len),
                      prefix, benchmarks->len, clocks, saving, slowdown);
}

static void
add_point (GnLineChart *chart, guint series, const GnCurve *curve, const GnSweepPoint *point,
           guint32 item)
{
  gn_line_chart_add_point (chart, 0, series,
                           &(GnLinePoint){ point->time_s / curve->reference->time_s,
                                           point->energy_j / curve->reference->energy_j, item,
                                           .is_emphasised = point == curve->best });
}

static void
add_curve (GnCurves *curves, GnLineChart *chart, const GnCurve *curve, guint series, guint32 row)
{
  g_autoptr (GPtrArray) front = gn_benchmark_find_pareto_front (curve->benchmark);
  guint behind;

  for (guint i = 0; i < front->len; i++)
    add_point (
        chart, series, curve, front->pdata[i],
        front->pdata[i] == curve->best ? row : gn_curves_add_item (curves, curve, front->pdata[i]));

  /* The best point can only be behind the front where it ties with one on it. */
  behind = gn_curves_add_twin (curves, chart, curve, GN_DRAW_POINTS);
  for (guint i = 0; i < curve->benchmark->points->len; i++)
    {
      const GnSweepPoint *point = &g_array_index (curve->benchmark->points, GnSweepPoint, i);

      if ((point == curve->best || curves->curves->len <= MAX_CURVES_WITH_ALL_POINTS) &&
          !g_ptr_array_find (front, point, NULL))
        add_point (chart, behind, curve, point,
                   point == curve->best ? row : gn_curves_add_item (curves, curve, point));
    }
}

static GnChart *
chart_new (GnCurves *curves, const char *goal)
{
  GnLineChart *chart = gn_line_chart_new (1, 1);
  g_autofree guint *series = gn_curves_add_series (curves, chart, GN_DRAW_LINE_AND_POINTS);
  g_autofree char *subtitle = g_strdup_printf (
      _ ("Pareto fronts relative to %s; rings mark the %s"), curves->reference_text, goal);
  double limit = 1 + curves->goal.max_slowdown / 100;
  guint32 row = 0;

  gn_line_chart_set_x_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Relative time"), "" });
  gn_line_chart_set_y_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Relative energy"), "" });
  gn_line_chart_add_guide (chart, 0, &(GnGuide){ NAN, 1, NAN, 1 });
  if (isfinite (limit))
    gn_line_chart_add_guide (
        chart, 0, &(GnGuide){ limit, NAN, limit, NAN, _ ("slowdown limit"), .is_passive = TRUE });

  for (guint i = 0; i < curves->curves->len; i++)
    if (((const GnCurve *) curves->curves->pdata[i])->best != NULL)
      add_curve (curves, chart, curves->curves->pdata[i], series[i], row++);
  gn_curves_finish_chart (curves, chart, subtitle);
  return GN_CHART (chart);
}

static gboolean
gn_optimum_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCurves *curves = gn_clocks_view_resolve (self, request, error);
  g_autofree char *goal = NULL;
  g_autofree char *caption = NULL;
  GnTable *table;

  if (curves == NULL)
    return FALSE;

  goal = gn_goal_dup_text (&curves->goal);
  caption =
      g_strdup_printf (_ ("The clocks of %s, compared with %s"), goal, curves->reference_text);
  table = table_new (curves);
  gn_table_add_caption (table, caption);
  gn_result_take_table (request->result, table);
  if (gn_table_get_n_rows (table) > 0)
    gn_result_take_chart (request->result, chart_new (curves, goal));
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    note_common_setting (request->result, curves, gn_run_set_get_picked (request->runs, i));
  return TRUE;
}

static void
gn_optimum_view_class_init (GnOptimumViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "optimum";
  view_class->summary = N_ ("Find the GPU clocks that save the most energy");
  view_class->examples = "gnomon-cli optimum results/ --max-slowdown 5\n"
                         "gnomon-cli optimum results/ --goal edp --reference default -o pareto.pdf";
  view_class->compute = gn_optimum_view_compute;
}

static void
gn_optimum_view_init (GnOptimumView *self)
{
}
