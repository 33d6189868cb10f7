#include "config.h"

#include "views/sweep/gn-front-view.h"

#include <glib/gi18n.h>

#include "analysis/energy/gn-tuning.h"
#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "views/sweep/gn-energy-text.h"
#include "views/sweep/gn-sweep-table.h"

#define MAX_NAME_CHARS 120

GN_DEFINE_VIEW_TYPE (GnFrontView, gn_front_view, GnSettingsView, GN_TYPE_SETTINGS_VIEW)

/* One sweep. */
typedef struct
{
  GnCurves *curves;
  const GnRunEntry *entry;
  GnTuning *tuning;
  GArray *origins; /* GnCurvePoint, for each point of the tuning */
  guint32 first_row;
} Tuned;

static void
tuned_clear (gpointer data)
{
  Tuned *self = data;

  gn_tuning_free (self->tuning);
  g_array_unref (self->origins);
}

/* Appends one to @all, unless no configuration of @entry is left. */
static void
add_tuned (GArray *all, GnCurves *curves, const GnRunEntry *entry)
{
  GnSweep *sweep = gn_run_get_sweep (entry->run);
  g_autoptr (GPtrArray) recorded = g_ptr_array_new ();
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (GnCurvePoint));

  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);
      GArray *points = curve->advice.benchmark->points;

      if (curve->entry != entry)
        continue;
      g_ptr_array_add (recorded,
                       (gpointer) gn_sweep_find_benchmark (sweep, curve->advice.benchmark->name));
      for (guint j = 0; j < points->len; j++)
        g_array_append_vals (origins,
                             &(GnCurvePoint){ curve, &g_array_index (points, GnSweepPoint, j) }, 1);
    }
  if (recorded->len > 0)
    g_array_append_vals (all,
                         &(Tuned){ curves, entry,
                                   gn_tuning_new (sweep, recorded, curves->source, &curves->goal),
                                   g_steal_pointer (&origins) },
                         1);
}

static GnCurvePoint
find_origin (const Tuned *self, const GnSweepPoint *point)
{
  return g_array_index (self->origins, GnCurvePoint, (guint) point->setting.inner);
}

/* Returns: (transfer full): "block_size_x=128 at 150 W cap" */
static char *
name_point (const Tuned *self, const GnSweepPoint *point)
{
  GnCurvePoint at = find_origin (self, point);
  GnSweep *sweep = gn_run_get_sweep (self->entry->run);
  g_autofree char *setting = gn_curve_dup_setting (at.curve, at.point);
  g_autofree char *whole = gn_sweep_dup_configuration (sweep, at.curve->advice.benchmark);
  g_autofree char *name = gn_text_shorten (whole, MAX_NAME_CHARS);
  guint n_settings;

  gn_sweep_get_settings (sweep, &n_settings);
  return n_settings > 1 ? g_strdup_printf (_ ("%s at %s"), name, setting) : g_steal_pointer (&name);
}

static char *
describe (const Tuned *self)
{
  const GnAdvice *advice = &self->tuning->advice;
  g_autofree char *goal = gn_goal_dup_text (&self->curves->goal);
  g_autofree char *fastest = name_point (self, advice->reference);
  g_autofree char *best = advice->best != NULL ? name_point (self, advice->best) : NULL;
  GString *text = g_string_new (NULL);

  if (advice->best == advice->reference)
    /* Translators: a configuration, and a goal such as "least energy" */
    gn_say (text, _ ("%s is the fastest, and also has the %s."), fastest, goal);
  else if (advice->best == NULL)
    gn_say (text, _ ("%s is the fastest. Which has the %s depends on which energy is believed."),
            fastest, goal);
  else
    {
      /* Translators: a configuration, another, and a goal such as "least energy" */
      gn_say (text, _ ("%s is the fastest, and %s has the %s."), fastest, best, goal);
      gn_say_comparison (text, advice->best, advice->reference, _ ("the fastest"));
    }
  return g_string_free (text, FALSE);
}

/* Returns: (transfer full) (nullable): for people, or "time,energy" and the like for programs */
static char *
name_merits (const Tuned *self, guint index, gboolean is_for_people)
{
  const GnAdvice *advice = &self->tuning->advice;
  GPtrArray *front = self->tuning->front;
  const GnSweepPoint *point = front->pdata[index], *last = front->pdata[front->len - 1];
  const char *merits[4] = { NULL };
  guint n = 0;

  if (point->time_s == advice->reference->time_s)
    merits[n++] = is_for_people ? _ ("time") : "time";
  if (point->energy_j == last->energy_j && advice->best != NULL)
    merits[n++] = is_for_people ? _ ("energy") : "energy";
  if (point == advice->best && point->energy_j != last->energy_j)
    merits[n++] = is_for_people ? _ ("the goal") : "goal";
  return n > 0 ? g_strjoinv (is_for_people ? ", " : ",", (char **) merits) : NULL;
}

static void
append_front (GnTable *table, Tuned *self)
{
  const GnSweepPoint *fastest = self->tuning->advice.reference;

  self->first_row = self->curves->items->len;
  for (guint i = 0; i < self->tuning->front->len; i++)
    {
      const GnSweepPoint *point = self->tuning->front->pdata[i];
      GnCurvePoint at = find_origin (self, point);
      g_autofree char *merits = name_merits (self, i, TRUE), *ids = name_merits (self, i, FALSE);

      gn_curves_add_item (self->curves, at.curve, at.point);
      gn_sweep_table_append_key (table, self->curves, at.curve, at.point);
      gn_table_append_number (table, point->time_s);
      gn_table_append_number (table, point->energy_j);
      gn_table_append_number (table, gn_sweep_point_get_slowdown (point, fastest));
      gn_table_append_number (table, gn_sweep_point_get_saving (point, fastest));
      gn_sweep_table_append_rival (table, self->curves, at.curve, at.point);
      gn_sweep_table_append_knobs (table, self->curves, at.curve, at.point);
      gn_table_append_text (table, ids);
      gn_table_append_text (table, merits);
    }
}

/* Its rows become the first items. */
static GnTable *
table_new (GnCurves *curves, GArray *all)
{
  const GnColumn measures[] = {
    { "time_s", _ ("Time"), GN_COLUMN_QUANTITY, "s" },
    { "energy_j", _ ("Energy"), GN_COLUMN_QUANTITY, "J" },
    { "slowdown_percent", _ ("Slowdown"), GN_COLUMN_PERCENT },
    { "saving_percent", _ ("Saving"), GN_COLUMN_PERCENT },
  };
  const GnColumn merits[] = {
    { "best_for", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "merits", _ ("Best For"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };
  GnTable *table = gn_table_new ();

  gn_sweep_table_add_key (table, curves);
  gn_table_add_columns (table, measures, G_N_ELEMENTS (measures));
  gn_sweep_table_add_rival (table, curves);
  gn_sweep_table_add_knobs (table, curves);
  gn_table_add_columns (table, merits, G_N_ELEMENTS (merits));
  for (guint i = 0; i < all->len; i++)
    append_front (table, &g_array_index (all, Tuned, i));
  return table;
}

static void
add_label (GnLineChart *chart, const Tuned *self, const GnSweepPoint *point)
{
  g_autofree char *name = name_point (self, point);

  gn_line_chart_add_label (chart, 0, point->time_s, point->energy_j, name);
}

static void
add_series (GnLineChart *chart, const Tuned *self, guint *others)
{
  const GnAdvice *advice = &self->tuning->advice;
  GPtrArray *front = self->tuning->front;
  g_autofree gboolean *is_on_front = g_new0 (gboolean, self->origins->len);
  gboolean is_alone = self->curves->sweeps->len == 1;
  guint series = gn_line_chart_add_series (
      chart,
      &(GnSeries){ is_alone ? _ ("Pareto front") : self->entry->label,
                   .style = gn_palette_rank_style (self->entry->number), .is_plain = is_alone });

  for (guint i = 0; i < front->len; i++)
    {
      const GnSweepPoint *point = front->pdata[i];

      is_on_front[(guint) point->setting.inner] = TRUE;
      gn_line_chart_add_point (chart, 0, series,
                               &(GnLinePoint){ point->time_s, point->energy_j, self->first_row + i,
                                               .is_emphasised = point == advice->best });
      if (is_alone && (i == 0 || point == advice->best))
        add_label (chart, self, point);
    }
  if (advice->best != NULL)
    gn_curves_name_ring (self->curves, chart);

  for (guint i = 0; i < self->origins->len; i++)
    {
      GnCurvePoint at = g_array_index (self->origins, GnCurvePoint, i);

      if (is_on_front[i])
        continue;
      if (*others == GN_NONE)
        *others = gn_line_chart_add_series (chart, &(GnSeries){ _ ("Other configurations"),
                                                                .style = GN_NONE, .is_faint = TRUE,
                                                                .draw = GN_DRAW_POINTS });
      gn_line_chart_add_point (
          chart, 0, *others,
          &(GnLinePoint){ at.point->time_s, at.point->energy_j,
                          gn_curves_add_item (self->curves, at.curve, at.point) });
    }
}

static GnChart *
chart_new (GnCurves *curves, GArray *all)
{
  GnLineChart *chart = gn_line_chart_new (1, 1);
  guint others = GN_NONE;

  gn_line_chart_set_scatter (chart);
  gn_line_chart_set_x_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Time"), "s" });
  gn_line_chart_set_y_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Energy"), "J" });
  for (guint i = 0; i < all->len; i++)
    add_series (chart, &g_array_index (all, Tuned, i), &others);
  gn_curves_title_chart (
      curves, GN_CHART (chart), _ ("Time and energy of each configuration"),
      gn_sweep_get_tuned (gn_run_get_sweep (g_array_index (all, Tuned, 0).entry->run)));
  gn_curves_describe_marks (curves, GN_CHART (chart));
  return GN_CHART (chart);
}

static gboolean
gn_front_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCurves *curves = gn_settings_view_resolve (self, request, error);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Tuned));
  g_autoptr (GString) headline = g_string_new (NULL);
  GnSettingsResult *result = GN_SETTINGS_RESULT (request->result);

  if (curves == NULL)
    return FALSE;

  g_array_set_clear_func (all, tuned_clear);
  for (guint i = 0; i < curves->sweeps->len; i++)
    add_tuned (all, curves, curves->sweeps->pdata[i]);
  for (guint i = 0; i < all->len; i++)
    {
      const Tuned *tuned = &g_array_index (all, Tuned, i);
      const GnAdvice *advice = &tuned->tuning->advice;
      g_autofree char *text = describe (tuned);

      if (all->len > 1)
        gn_say (headline, _ ("%s: %s"), tuned->entry->label, text);
      else
        gn_say (headline, "%s", text);
      result->fastest = find_origin (tuned, advice->reference);
      result->best = advice->best != NULL ? find_origin (tuned, advice->best) : (GnCurvePoint){ 0 };
    }

  /* A point is not measured against other settings of its own configuration here. */
  for (guint i = 0; i < curves->curves->len; i++)
    gn_advice_aim (&gn_curves_get (curves, i)->advice, NULL, &curves->goal);
  gn_result_take_table (request->result, table_new (curves, all));
  gn_result_hide_options (request->result, "benchmark", "only", "tolerance", "reference", NULL);
  if (all->len == 0)
    return TRUE;
  gn_result_set_headline (request->result, headline->str);
  gn_table_add_caption (gn_result_get_table (request->result),
                        _ ("The configurations that no other beats in both time and "
                           "energy, compared with the fastest"));
  gn_result_take_chart (request->result, chart_new (curves, all));
  return TRUE;
}

static GnChart *
draw_gain (GnSettingsResult *found)
{
  GnBarChart *chart = gn_bar_chart_new (_ ("Energy"), "J", 0, 0);

  gn_bar_chart_add (chart, (GnMark){ 0, 0 }, _ ("Fastest"), found->fastest.point->energy_j);
  gn_bar_chart_add (chart, (GnMark){ 1, 1 }, _ ("Best"), found->best.point->energy_j);
  return GN_CHART (chart);
}

static void
gn_front_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnSettingsResult *found = GN_SETTINGS_RESULT (result);
  GnFinding *finding;

  if (found->fastest.curve == NULL)
    return;
  finding = gn_findings_add (findings, "best-configuration", _ ("Best Configuration"), "%s",
                             gn_result_get_headline (result));
  finding->is_open = found->best.curve == NULL;
  if (!finding->is_open && found->best.point != found->fastest.point)
    finding->evidence = draw_gain (found);
  if (finding->is_open)
    finding->asks = "energy-from";
  else
    gn_finding_set_result (finding, found->best.curve->advice.benchmark->name,
                           gn_sweep_point_get_saving (found->best.point, found->fastest.point),
                           "%");
}

static guint
gn_front_view_rate (GnRun *run)
{
  return gn_run_get_sweep (run) != NULL && gn_sweep_get_tuned (gn_run_get_sweep (run)) != NULL;
}

gboolean
gn_sweeps_have_best_settings (GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    {
      GnSweep *sweep = gn_run_get_sweep (((const GnRunEntry *) entries->pdata[i])->run);
      guint n_settings;

      gn_sweep_get_settings (sweep, &n_settings);
      if (gn_sweep_get_tuned (sweep) == NULL ||
          (n_settings > 1 && gn_knobs_are_clocks (gn_sweep_get_knobs (sweep))))
        return TRUE;
    }
  return FALSE;
}

static void
gn_front_view_class_init (GnFrontViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "configurations";
  view_class->summary = N_ ("Find a tuned kernel’s best configurations for time and for energy");
  view_class->examples = "gnomon-cli configurations cache.json -o front.pdf\n"
                         "gnomon-cli configurations cache.json --max-slowdown 5";
  view_class->needs = N_ ("There is no tuner’s cache with several configurations");
  view_class->rate = gn_front_view_rate;
  view_class->compute = gn_front_view_compute;
  view_class->find_in_run = gn_front_view_find_in_run;
  view_class->link = NULL;
}
