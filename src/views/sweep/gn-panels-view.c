#include "config.h"

#include "views/sweep/gn-panels-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "views/sweep/gn-sweep-plot.h"

G_DEFINE_ABSTRACT_TYPE (GnPanelsView, gn_panels_view, GN_TYPE_SETTINGS_VIEW)

enum
{
  AT_ALL,
  AT_USUAL,
  AT_FIRST_VALUE,
};

static const GnOption options[] = {
  { "quantity", GN_OPTION_CHOICE, N_ ("Show"),
    N_ ("What to plot; by default time, power and energy"), NULL, GN_OPTION_IN_TOOLBAR,
    gn_sweep_plot_choices, .is_place = TRUE },
  { "multiples", GN_OPTION_FLAG, N_ ("Small Multiples"), N_ ("Give each benchmark a small panel"),
    NULL, GN_OPTION_IN_TOOLBAR },
  { "at", GN_OPTION_TEXT, N_ ("Second Knob"),
    N_ ("Show one memory clock alone, or one value of another second knob, or all of them"),
    "VALUE|reference|all", GN_OPTION_IN_TOOLBAR },
  { "all-lines", GN_OPTION_FLAG, N_ ("Line for Each Benchmark"),
    N_ ("Draw a line for each benchmark however many there are, and not their median") },
  { "absolute", GN_OPTION_FLAG, N_ ("Absolute Values"),
    N_ ("Plot seconds and joules, not ratios to the reference") },
  { "no-best", GN_OPTION_FLAG, N_ ("Hide Best Setting"),
    N_ ("Leave out the rings that mark the best setting") },
};

static GnSweep *
get_sweep (const GnRunEntry *entry)
{
  return gn_run_get_sweep (entry->run);
}

/* Sweeps that end at one setting are taken to be of one device. */
static gboolean
are_alike (GnCurves *curves)
{
  GnSweep *first = get_sweep (curves->sweeps->pdata[0]);
  GnSweepSetting top = gn_sweep_get_top (first);

  for (guint i = 1; i < curves->sweeps->len; i++)
    {
      GnSweep *other = get_sweep (curves->sweeps->pdata[i]);
      GnSweepSetting own = gn_sweep_get_top (other);

      if (!gn_knobs_equal (gn_sweep_get_knobs (first), gn_sweep_get_knobs (other)) ||
          gn_sweep_setting_compare (&top, &own) != 0)
        return FALSE;
    }
  return TRUE;
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  const GnSweepColumn *x = a, *y = b;

  return x->entry != y->entry ? GN_COMPARE (x->entry->number, y->entry->number)
                              : GN_COMPARE (x->outer, y->outer);
}

/* Gives @plot a column for each value of the outer knob, and each sweep if they are apart. */
static void
list_columns (GnSweepPlot *plot, gboolean is_apart)
{
  for (guint i = 0; i < plot->curves->sweeps->len; i++)
    {
      const GnRunEntry *entry = plot->curves->sweeps->pdata[i];
      guint n_settings;
      const GnSweepSetting *settings = gn_sweep_get_settings (get_sweep (entry), &n_settings);

      for (guint j = 0; j < n_settings; j++)
        if ((j == 0 || settings[j].outer != settings[j - 1].outer) &&
            gn_sweep_plot_find_column (plot, entry, settings[j].outer) == GN_NONE)
          g_array_append_vals (plot->columns,
                               &(GnSweepColumn){ is_apart ? entry : NULL,
                                                 gn_sweep_get_knobs (get_sweep (entry)),
                                                 settings[j].outer },
                               1);
    }
  g_array_sort (plot->columns, compare_columns);
}

/* The value of the outer knob that the references of @entry (nullable) have, or else its highest.
 */
static double
find_usual_outer (const GnSweepPlot *plot, const GnRunEntry *entry)
{
  double outer =
      gn_sweep_get_top (get_sweep (entry != NULL ? entry : plot->curves->sweeps->pdata[0])).outer;
  double highest = NAN;

  for (guint i = 0; i < plot->curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (plot->curves, i);

      if ((entry == NULL || curve->entry == entry) && curve->advice.reference != NULL)
        highest = fmax (highest, curve->advice.reference->setting.outer);
    }
  return isnan (highest) ? outer : highest;
}

/* Leaves each sweep one column: that at @wanted, if it has one there. */
static void
keep_one_column (GnSweepPlot *plot, double wanted)
{
  GnSweepColumn *columns = (gpointer) plot->columns->data;
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (GnSweepColumn));

  for (guint i = 0; i < plot->columns->len; i++)
    if (i == 0 || columns[i].entry != columns[i - 1].entry)
      {
        guint index = gn_sweep_plot_find_column (plot, columns[i].entry, wanted);

        if (index == GN_NONE)
          index = gn_sweep_plot_find_column (plot, columns[i].entry,
                                             find_usual_outer (plot, columns[i].entry));
        g_array_append_val (kept, columns[index]);
      }
  g_array_append_vals (g_array_set_size (plot->columns, 0), kept->data, kept->len);
}

/* Returns: (transfer full): "Only memory 877 MHz (V100), memory 5500 MHz (1080 Ti)" */
static char *
name_columns (const GnSweepPlot *plot)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plot->columns->len; i++)
    {
      const GnSweepColumn *column = &g_array_index (plot->columns, GnSweepColumn, i);
      g_autofree char *value = gn_knob_dup_text (&column->knobs->outer, column->outer);

      if (column->knobs->outer.kind == GN_KNOB_NONE)
        continue;
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", value);
      if (column->entry != NULL)
        g_string_append_printf (text, " (%s)", column->entry->label);
    }
  /* Translators: %s is a setting, such as "memory 877 MHz" */
  return g_strdup_printf (_ ("Only %s"), text->str);
}

/* @wanted: (out): NaN unless it is one value. Returns: an AT_ constant or more, or GN_NONE */
static guint
choose_at (GnView *self, GnRequest *request, const GnSweepPlot *plot, guint usual, double *wanted,
           GError **error)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  GnChoices *choices = gn_choices_new ();
  guint chosen;

  gn_choices_add (choices, "all", _ ("All Panels"));
  gn_choices_add (choices, "reference", _ ("At the Reference"));
  gn_curves_add_outer_choices (plot->curves, choices, values);
  if (plot->columns->len == (gn_sweep_plot_is_overlaid (plot) ? 1 : plot->curves->sweeps->len))
    gn_result_hide_option (request->result, "at");
  chosen = gn_view_choose (self, request, "at", choices, usual, error);
  *wanted = chosen != GN_NONE && chosen >= AT_FIRST_VALUE
                ? g_array_index (values, double, chosen - AT_FIRST_VALUE)
                : NAN;
  return chosen;
}

/* @only: (nullable): the columns to keep to */
static void
list_points (GnCurves *curves, const GnSweepPlot *only)
{
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);
      GArray *points = curve->advice.benchmark->points;

      for (guint j = 0; j < points->len; j++)
        if (only == NULL || gn_sweep_plot_find_column (
                                only, curve->entry,
                                g_array_index (points, GnSweepPoint, j).setting.outer) != GN_NONE)
          gn_curves_add_item (curves, curve, &g_array_index (points, GnSweepPoint, j));
    }
}

static gboolean
gn_panels_view_shows_crowd (GnView *self, GnCurves *curves)
{
  return !gn_options_get_flag (self, "multiples") && !gn_options_get_flag (self, "all-lines") &&
         gn_curves_are_many (curves, curves->crowd);
}

/* What only the chart leaves out; the table has it. */
static void
note_omissions (GnRequest *request, const GnSweepPlot *plot, GnChart *chart, gboolean is_multiples)
{
  GnCurves *curves = plot->curves;

  for (guint i = 0; i < curves->sweeps->len; i++)
    if (isinf (gn_sweep_get_top (get_sweep (curves->sweeps->pdata[i])).inner))
      {
        gn_chart_add_footnote (chart, _ ("Runs without a cap are not plotted"));
        break;
      }
  if (is_multiples && curves->curves->len > GN_MAX_MULTIPLES)
    {
      g_autofree char *text = g_strdup_printf (_ ("The chart shows the first %u of %u benchmarks."),
                                               GN_MAX_MULTIPLES, curves->curves->len);

      gn_result_add_note (request->result, "%s", text);
      gn_chart_add_footnote (chart, text);
    }
}

GnSweepQuantity
gn_panels_view_get_quantity (GnView *self)
{
  guint shown = gn_options_get_choice (self, "quantity");

  return shown > 0 ? shown - 1 : GN_SWEEP_ENERGY;
}

gboolean
gn_panels_view_draw (GnView *self, GnRequest *request, GnCurves *curves, gboolean is_apart,
                     GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (GnSweepColumn));
  gboolean is_multiples = gn_options_get_flag (self, "multiples");
  gboolean has_three = gn_options_get_choice (self, "quantity") == 0;
  GnSweepPlot plot = {
    curves,
    .last = gn_panels_view_get_quantity (self),
    .is_absolute = gn_options_get_flag (self, "absolute"),
    .marks_best = !gn_options_get_flag (self, "no-best"),
    .has_median = gn_panels_view_shows_crowd (self, curves),
    .columns = columns,
  };
  g_autofree char *kept = NULL;
  guint at, n_columns;
  GnChart *chart;
  double wanted;

  is_apart = curves->sweeps->len > 1 && (is_apart || !are_alike (curves));
  list_columns (&plot, is_apart);
  n_columns = columns->len;
  /* Sweeps side by side need the room, and so do three quantities in a small panel. */
  at = choose_at (self, request, &plot,
                  (is_multiples ? has_three && !plot.is_absolute : is_apart) ? AT_USUAL : AT_ALL,
                  &wanted, error);
  if (at == GN_NONE)
    return FALSE;

  /* A small panel has one axis, and its colours can tell only one thing. */
  plot.first = !has_three || (is_multiples && (plot.is_absolute || (at == AT_ALL && n_columns > 1)))
                   ? plot.last
                   : GN_SWEEP_TIME;
  if (at != AT_ALL)
    keep_one_column (&plot, wanted);
  kept = name_columns (&plot);
  list_points (curves, at >= AT_FIRST_VALUE ? &plot : NULL);
  if (at >= AT_FIRST_VALUE && columns->len < n_columns)
    gn_result_add_filter (request->result, "at", "%s", kept);
  if (is_multiples || !gn_curves_are_many (curves, curves->crowd))
    gn_result_hide_option (request->result, "all-lines");
  if (curves->crowd->len < 2)
    gn_result_hide_option (request->result, "multiples");
  /* Nothing is drawn of a benchmark until it is ticked. */
  curves->benchmarks->none_is_all = !plot.has_median;
  if (curves->items->len == 0)
    return TRUE;

  chart = is_multiples ? gn_sweep_multiples_new (&plot) : gn_sweep_panels_new (&plot);
  if (at == AT_USUAL && columns->len < n_columns)
    {
      gn_chart_add_footnote (chart, kept);
      gn_result_add_chip (request->result, NULL, kept);
    }
  note_omissions (request, &plot, chart, is_multiples);
  gn_result_take_chart (request->result, chart);
  return TRUE;
}

static void
gn_panels_view_class_init (GnPanelsViewClass *klass)
{
  GN_SETTINGS_VIEW_CLASS (klass)->shows_crowd = gn_panels_view_shows_crowd;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_panels_view_init (GnPanelsView *self)
{
}
