#include "config.h"

#include "views/sweep/gn-savings-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "views/sweep/gn-energy-text.h"
#include "views/sweep/gn-front-view.h"
#include "views/sweep/gn-gains.h"
#include "views/sweep/gn-sweep-table.h"

GN_DEFINE_VIEW_TYPE (GnSavingsView, gn_savings_view, GnSettingsView, GN_TYPE_SETTINGS_VIEW)

static gboolean
has_mean (const GnGains *gains)
{
  return gains->rows->len > 1;
}

/* @curve: (nullable): NULL for the mean */
static void
append_row (GnTable *table, GnCurves *curves, const GnRunEntry *entry, const GnCurve *curve,
            GnGain gain)
{
  const GnSweepPoint *best = curve != NULL ? curve->advice.best : NULL;

  gn_table_append_text (table, curve != NULL ? "benchmark" : "geometric-mean");
  gn_sweep_table_append_run (table, curves, entry);
  gn_table_append_text (table, curve != NULL ? curve->advice.benchmark->name : NULL);
  gn_table_append_text (table,
                        curve != NULL ? curve->advice.benchmark->name : _ ("Geometric mean"));
  gn_sweep_table_append_setting (table, curve, best);
  gn_table_append_number (table, gain.saving);
  gn_table_append_number (table, gain.slowdown);
}

static GnTable *
table_new (const GnGains *gains)
{
  const GnColumn kind = { "kind", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS };
  const GnColumn names[] = {
    { "benchmark", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "name", _ ("Benchmark"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };
  const GnColumn percents[] = {
    { "saving_percent", _ ("Saving"), GN_COLUMN_PERCENT },
    { "slowdown_percent", _ ("Slowdown"), GN_COLUMN_PERCENT },
  };
  GnCurves *curves = gains->curves;
  GnTable *table = gn_table_new_with_columns (&kind, 1);

  gn_sweep_table_add_run (table, curves);
  gn_table_add_columns (table, names, G_N_ELEMENTS (names));
  gn_sweep_table_add_setting (table);
  gn_table_add_columns (table, percents, G_N_ELEMENTS (percents));
  for (guint sweep = 0; sweep < curves->sweeps->len; sweep++)
    for (guint i = 0; i < gains->rows->len + has_mean (gains); i++)
      {
        gboolean is_mean = i == gains->rows->len;
        const GnCurve *curve = is_mean ? NULL : gn_gains_get_row (gains, i)[sweep];

        if (curve == NULL && !is_mean)
          continue;
        append_row (table, curves, curves->sweeps->pdata[sweep], curve,
                    is_mean ? gains->means[sweep] : gn_curve_get_gain (curve));
      }
  return table;
}

/* @curve: (nullable) */
static void
describe_gain (GnTooltip *tooltip, GnCurves *curves, guint sweep, const GnCurve *curve, GnGain gain)
{
  g_autofree char *saving = gn_format_percent (gain.saving);
  g_autofree char *slowdown = gn_format_percent (gain.slowdown);
  g_autofree char *setting = NULL;

  if (isnan (gain.saving))
    return;
  if (curve != NULL)
    setting = gn_curve_dup_setting (curve, curve->advice.best);
  gn_tooltip_end_section (tooltip);
  if (curves->sweeps->len > 1)
    gn_tooltip_add (tooltip, ((const GnRunEntry *) curves->sweeps->pdata[sweep])->label, setting,
                    NULL);
  else if (setting != NULL)
    gn_tooltip_add (tooltip, _ ("Best setting"), setting, NULL);
  gn_tooltip_add (tooltip, _ ("Saving"), saving, NULL);
  gn_tooltip_add (tooltip, _ ("Slowdown"), slowdown, NULL);
}

static void
add_errors (GnBarChart *chart, guint sweep, guint n_sweeps, const GnAdvice *advice)
{
  double energy = gn_sweep_point_get_noise (advice->best, advice->reference, GN_SWEEP_ENERGY);
  double time = gn_sweep_point_get_noise (advice->best, advice->reference, GN_SWEEP_TIME);

  gn_bar_chart_set_error (chart, sweep, energy);
  gn_bar_chart_set_error (chart, n_sweeps + sweep, time);
  if (energy > 0 || time > 0)
    gn_bar_chart_name_errors (chart, _ ("±1 standard error of repeats"));
}

/* Returns: (transfer full): with its best setting, where that is one number */
static char *
name_row (GnCurves *curves, const GnCurve *curve)
{
  g_autofree char *setting = NULL;

  if (curves->sweeps->len > 1 || curves->has_outer_knob || curve->advice.best == NULL)
    return g_strdup (curve->advice.benchmark->name);
  setting = gn_curve_dup_setting (curve, curve->advice.best);
  return g_strdup_printf ("%s (%s)", curve->advice.benchmark->name, setting);
}

/* The row after the last benchmark is the mean. */
static void
add_row (GnBarChart *chart, const GnGains *gains, guint index)
{
  guint n_sweeps = gains->curves->sweeps->len;
  const GnCurve *const *row = index < gains->rows->len ? gn_gains_get_row (gains, index) : NULL;
  g_autofree double *values = g_new (double, 2 * (gsize) n_sweeps);
  g_autofree char *name = row != NULL ? name_row (gains->curves, gn_gains_get_any (gains, index))
                                      : g_strdup (_ ("Geometric mean"));
  GnTooltip *tooltip;

  for (guint i = 0; i < n_sweeps; i++)
    {
      GnGain gain = row != NULL ? gn_curve_get_gain (row[i]) : gains->means[i];

      values[i] = gain.saving;
      values[n_sweeps + i] = gain.slowdown;
    }
  tooltip = gn_bar_chart_add_row (chart, (GnMark){ index, GN_NONE }, name, values);
  for (guint i = 0; i < n_sweeps; i++)
    {
      describe_gain (tooltip, gains->curves, i, row != NULL ? row[i] : NULL,
                     (GnGain){ values[i], values[n_sweeps + i] });
      if (row != NULL && row[i] != NULL && row[i]->advice.best != NULL)
        add_errors (chart, i, n_sweeps, &row[i]->advice);
    }
  if (row == NULL)
    gn_bar_chart_set_summary (chart);
  else
    gn_curves_add_item (gains->curves, gn_gains_get_any (gains, index), NULL);
}

static GnChart *
chart_new (const GnGains *gains)
{
  GnBarChart *chart = gn_bar_chart_new_of_kind (GN_BARS_PERCENTS, _ ("Energy saved (%)"));
  GPtrArray *sweeps = gains->curves->sweeps;

  gn_bar_chart_add_plot (chart, _ ("Slowdown (%)"));
  for (guint i = 0; i < sweeps->len && sweeps->len > 1; i++)
    {
      const GnRunEntry *entry = sweeps->pdata[i];

      gn_bar_chart_add_series (chart, entry->label, gn_palette_rank_style (entry->number));
    }
  for (guint i = 0; i < gains->rows->len + has_mean (gains); i++)
    add_row (chart, gains, i);
  return GN_CHART (chart);
}

static void
fill_result (GnResult *result, GnCurves *curves)
{
  g_auto (GnGains) gains = gn_gains_make (curves);
  g_autofree char *goal = gn_goal_dup_text (&curves->goal);
  /* Translators: a goal such as "least energy", and "the top clocks (800 MHz)" or the like */
  g_autofree char *subtitle =
      g_strdup_printf (_ ("At the setting of %s, against %s"), goal, curves->reference_text);
  g_autofree char *headline = gn_gains_describe (&gains);
  g_autofree char *basis = gn_gains_describe_basis (&gains);
  GnChart *chart;

  gn_result_take_table (result, table_new (&gains));
  if (headline != NULL)
    gn_result_set_headline (result, headline);
  gn_table_add_caption (gn_result_get_table (result), subtitle);
  if (curves->sweeps->len > 1)
    gn_result_unlink_table (result);
  if (gains.rows->len == 0)
    return;

  chart = chart_new (&gains);
  gn_curves_title_chart (curves, chart, _ ("Energy saved and its cost in time"), subtitle);
  gn_result_take_chart (result, chart);
  if (basis != NULL)
    {
      gn_table_add_caption (gn_result_get_table (result), basis);
      gn_chart_add_footnote (chart, basis);
    }
}

static gboolean
gn_savings_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCurves *curves = gn_settings_view_resolve (self, request, error);

  if (curves == NULL)
    return FALSE;
  if (!gn_sweeps_have_best_settings (curves->sweeps))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("These are configurations of one program, not benchmarks; "
                              "“gnomon-cli configurations” compares them"));
      return FALSE;
    }
  fill_result (request->result, curves);
  gn_result_note_doubtful_savings (request->result, curves);
  gn_result_announce_unreferenced (request->result, curves);
  return TRUE;
}

static void
gn_savings_view_class_init (GnSavingsViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "savings";
  view_class->summary = N_ ("Show what each benchmark’s best setting saves and costs, as bars");
  view_class->examples = "gnomon-cli savings power-caps.csv --max-slowdown 5 -o savings.pdf\n"
                         "gnomon-cli savings v100.csv a100.csv --goal edp";
  view_class->has_long_table = TRUE;
  view_class->compute = gn_savings_view_compute;
  view_class->suits = gn_sweeps_have_best_settings;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_held_knob_option, 1);
}
