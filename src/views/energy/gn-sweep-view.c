#include "config.h"

#include "views/energy/gn-sweep-view.h"

#include <glib/gi18n.h>
#include <math.h>

GN_DEFINE_VIEW_TYPE (GnSweepView, gn_sweep_view, GnClocksView, GN_TYPE_CLOCKS_VIEW)

/* After the first, in the order of GnSweepQuantity. */
static const GnChoice quantities[] = {
  { "all", N_ ("All Three") },
  { "time", N_ ("Time") },
  { "power", N_ ("Power") },
  { "energy", N_ ("Energy") },
  { "edp", N_ ("EDP") },
  { "ed2p", N_ ("ED²P") },
  { NULL },
};

static const GnOption options[] = {
  { "quantity", GN_OPTION_CHOICE, N_ ("Show"),
    N_ ("What to plot; by default time, power and energy"), NULL, GN_OPTION_IN_TOOLBAR, quantities,
    .is_place = TRUE },
  { "absolute", GN_OPTION_FLAG, N_ ("Absolute Values"),
    N_ ("Plot seconds and joules, not ratios to the reference") },
  { "no-best", GN_OPTION_FLAG, N_ ("Hide Best Clocks"),
    N_ ("Leave out the rings that mark the best clocks") },
  { "matrix", GN_OPTION_FLAG, N_ ("Table by Clock"),
    N_ ("Make the table a row for each setting and a column for each benchmark, of the chosen "
        "quantity or else of energy") },
};

typedef struct
{
  GnCurves *curves;
  GnSweepQuantity first, last; /* a row of panels for each */
  gboolean absolute;
  gboolean marks_best;
  GArray *settings;      /* GnClocks */
  GArray *memory_clocks; /* guint: a column of panels for each */
} Plot;

static GnTable *
point_table_new (GnCurves *curves)
{
  const GnColumn columns[] = {
    { "time_s", _ ("Time"), GN_COLUMN_QUANTITY, "s" },
    { "power_w", _ ("Power"), GN_COLUMN_QUANTITY, "W" },
    { "energy_j", _ ("Energy"), GN_COLUMN_QUANTITY, "J" },
    { "monotonic", _ ("Monotonic"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "violation", _ ("Not Monotonic"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "violation_mem_mhz", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "violation_core_mhz", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new ();

  gn_clocks_table_add_key (table, curves);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  gn_clocks_table_add_rival (table, curves);
  for (guint i = 0; i < curves->items->len; i++)
    {
      GnCurvePoint item = g_array_index (curves->items, GnCurvePoint, i);
      const GnSweepPoint *wrong = item.curve->violation.to;
      g_autofree char *step =
          wrong == item.point ? gn_violation_dup_text (&item.curve->violation) : NULL;

      gn_clocks_table_append_key (table, curves, item.curve, item.point);
      for (GnSweepQuantity quantity = GN_SWEEP_TIME; quantity <= GN_SWEEP_ENERGY; quantity++)
        gn_table_append_number (table, gn_sweep_point_get (item.point, quantity));
      gn_table_append_text (table, wrong == NULL ? "yes" : "no");
      gn_table_append_text (table, step);
      gn_clocks_table_append_clocks (table, wrong != NULL ? &wrong->clocks : NULL);
      gn_clocks_table_append_rival (table, curves, item.curve, item.point);
    }
  return table;
}

static GnTable *
matrix_new (const Plot *plot)
{
  const GnColumn clocks[] = {
    { "mem_mhz", _ ("Memory (MHz)"), GN_COLUMN_INTEGER },
    { "core_mhz", _ ("Core (MHz)"), GN_COLUMN_INTEGER },
  };
  GPtrArray *curves = plot->curves->curves;
  GnTable *table = gn_table_new ();

  gn_table_add_caption (table, gn_sweep_quantity_get_name (plot->last));
  gn_table_add_columns (table, clocks, G_N_ELEMENTS (clocks));
  for (guint i = 0; i < curves->len; i++)
    {
      const GnCurve *curve = curves->pdata[i];
      g_autofree char *name =
          plot->curves->n_sweeps > 1
              ? g_strdup_printf ("%s (%s)", curve->advice.benchmark->name, curve->entry->label)
              : g_strdup (curve->advice.benchmark->name);

      gn_table_add_column (table, &(GnColumn){ name, name, GN_COLUMN_QUANTITY,
                                               gn_sweep_quantity_get_unit (plot->last) });
    }

  for (guint row = 0; row < plot->settings->len; row++)
    {
      GnClocks setting = g_array_index (plot->settings, GnClocks, row);

      gn_clocks_table_append_clocks (table, &setting);
      for (guint i = 0; i < curves->len; i++)
        {
          const GnSweepPoint *point =
              gn_benchmark_find_point (gn_curves_get (plot->curves, i)->advice.benchmark, setting);

          gn_table_append_number (table,
                                  point != NULL ? gn_sweep_point_get (point, plot->last) : NAN);
        }
    }
  gn_table_choose_units (table);
  return table;
}

/* Watts are comparable between benchmarks as they are. */
static gboolean
is_relative (const Plot *plot, GnSweepQuantity quantity)
{
  return !plot->absolute && quantity != GN_SWEEP_POWER;
}

static guint
find_panel (const Plot *plot, GnSweepQuantity quantity, guint mem_mhz)
{
  guint column = 0;

  while (g_array_index (plot->memory_clocks, guint, column) != mem_mhz)
    column++;
  return (quantity - plot->first) * plot->memory_clocks->len + column;
}

static void
add_axes (const Plot *plot, GnLineChart *chart)
{
  static const char *const relative_names[] = {
    [GN_SWEEP_TIME] = N_ ("Relative time"),
    [GN_SWEEP_ENERGY] = N_ ("Relative energy"),
    [GN_SWEEP_EDP] = N_ ("Relative EDP"),
    [GN_SWEEP_ED2P] = N_ ("Relative ED²P"),
  };

  gn_line_chart_share_x_range (chart);
  for (guint column = 0; column < plot->memory_clocks->len; column++)
    {
      guint mem_mhz = g_array_index (plot->memory_clocks, guint, column);
      g_autofree char *title = g_strdup_printf (
          plot->memory_clocks->len > 3 ? _ ("Mem %u MHz") : _ ("Memory %u MHz"), mem_mhz);

      gn_line_chart_set_x_axis (
          chart, column,
          &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Core clock"), "MHz", .is_whole = TRUE });
      gn_line_chart_set_panel_title (chart, column, mem_mhz != 0 ? title : NULL);
    }

  for (GnSweepQuantity quantity = plot->first; quantity <= plot->last; quantity++)
    {
      GnLineAxis axis = { GN_AXIS_LINEAR, gn_sweep_quantity_get_name (quantity),
                          gn_sweep_quantity_get_unit (quantity) };

      if (is_relative (plot, quantity))
        axis = (GnLineAxis){ GN_AXIS_LINEAR, _ (relative_names[quantity]), "" };
      else if (quantity != GN_SWEEP_POWER && plot->curves->curves->len > 1)
        axis.kind = GN_AXIS_LOG;
      gn_line_chart_set_y_axis (chart, quantity - plot->first, &axis);

      for (guint column = 0; is_relative (plot, quantity) && column < plot->memory_clocks->len;
           column++)
        gn_line_chart_add_guide (chart,
                                 (quantity - plot->first) * plot->memory_clocks->len + column,
                                 &(GnGuide){ NAN, 1, NAN, 1 });
    }
}

static void
add_point (const Plot *plot, GnLineChart *chart, guint series, guint32 item)
{
  GnCurvePoint at = g_array_index (plot->curves->items, GnCurvePoint, item);

  for (GnSweepQuantity quantity = plot->first; quantity <= plot->last; quantity++)
    {
      GnLinePoint point = { at.point->clocks.core_mhz, gn_sweep_point_get (at.point, quantity),
                            item };
      double spread = gn_sweep_point_get_relative_deviation (at.point, quantity);

      if (is_relative (plot, quantity))
        point.y /= at.curve->advice.reference != NULL
                       ? gn_sweep_point_get (at.curve->advice.reference, quantity)
                       : NAN;
      if (spread > 0)
        {
          point.low = point.y * (1 - spread);
          point.high = point.y * (1 + spread);
          gn_line_chart_name_key (chart, GN_KEY_ERROR_BAR, _ ("±1 SD of repeats"));
        }
      point.is_emphasised =
          plot->marks_best && at.point == at.curve->advice.best && quantity == plot->last;
      gn_line_chart_add_point (chart, find_panel (plot, quantity, at.point->clocks.mem_mhz), series,
                               &point);
    }
}

static char *
describe_plot (const Plot *plot)
{
  if (is_relative (plot, plot->last))
    return g_strdup_printf (_ ("Relative to %s"), plot->curves->reference_text);
  if (plot->marks_best && isfinite (plot->curves->goal.max_slowdown))
    return g_strdup_printf (_ ("As measured; slowdown is against %s"),
                            plot->curves->reference_text);
  return g_strdup (_ ("As measured"));
}

static char *
name_plot (const Plot *plot)
{
  if (plot->first != plot->last)
    return g_strdup (_ ("Time, power and energy by core clock"));
  /* Translators: "Energy" or the like */
  return g_strdup_printf (_ ("%s by core clock"), gn_sweep_quantity_get_name (plot->last));
}

static GnChart *
chart_new (const Plot *plot)
{
  GnCurves *curves = plot->curves;
  GnLineChart *chart = gn_line_chart_new (plot->last - plot->first + 1, plot->memory_clocks->len);
  g_autofree guint *series = gn_curves_add_series (curves, chart);
  g_autofree char *subtitle = describe_plot (plot);
  g_autofree char *title = name_plot (plot);
  guint32 item = 0;

  add_axes (plot, chart);
  for (guint i = 0; i < curves->curves->len; i++)
    for (guint j = 0; j < gn_curves_get (curves, i)->advice.benchmark->points->len; j++)
      add_point (plot, chart, series[i], item++);
  gn_curves_finish_chart (curves, chart, title, subtitle, plot->marks_best);
  return GN_CHART (chart);
}

static void
list_points (Plot *plot)
{
  for (guint i = 0; i < plot->curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (plot->curves, i);

      for (guint j = 0; j < curve->advice.benchmark->points->len; j++)
        {
          const GnSweepPoint *point =
              &g_array_index (curve->advice.benchmark->points, GnSweepPoint, j);

          gn_curves_add_item (plot->curves, curve, point);
          g_array_append_val (plot->settings, point->clocks);
        }
    }

  gn_clocks_sort_unique (plot->settings);
  for (guint i = 0; i < plot->settings->len; i++)
    {
      guint mem_mhz = g_array_index (plot->settings, GnClocks, i).mem_mhz;

      if (i == 0 || mem_mhz != g_array_index (plot->settings, GnClocks, i - 1).mem_mhz)
        g_array_append_val (plot->memory_clocks, mem_mhz);
    }
}

static gboolean
gn_sweep_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GArray) settings = g_array_new (FALSE, FALSE, sizeof (GnClocks));
  g_autoptr (GArray) memory_clocks = g_array_new (FALSE, FALSE, sizeof (guint));
  guint shown = gn_options_get_choice (self, "quantity");
  gboolean as_matrix = gn_options_get_flag (self, "matrix");
  Plot plot = {
    .curves = gn_clocks_view_resolve (self, request, error),
    .first = shown > 0 ? shown - 1 : GN_SWEEP_TIME,
    .last = shown > 0 ? shown - 1 : GN_SWEEP_ENERGY,
    .absolute = gn_options_get_flag (self, "absolute"),
    .marks_best = !gn_options_get_flag (self, "no-best"),
    .settings = settings,
    .memory_clocks = memory_clocks,
  };

  if (plot.curves == NULL)
    return FALSE;

  list_points (&plot);
  gn_result_take_table (request->result,
                        as_matrix ? matrix_new (&plot) : point_table_new (plot.curves));
  gn_table_add_caption (gn_result_get_table (request->result), plot.curves->census);
  gn_result_take_grid (request->result, matrix_new (&plot));
  if (as_matrix)
    gn_result_unlink_table (request->result);
  if (settings->len > 0)
    gn_result_take_chart (request->result, chart_new (&plot));
  return TRUE;
}

static void
gn_sweep_view_class_init (GnSweepViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "sweep";
  view_class->summary = N_ ("Show time, power and energy against a GPU’s clocks");
  view_class->examples = "gnomon-cli sweep results/ --idle idle_pows.txt -o sweep.pdf\n"
                         "gnomon-cli sweep results/ --only good --quantity energy -o energy.pdf\n"
                         "gnomon-cli sweep results/ --matrix --quantity power";
  view_class->has_long_table = TRUE;
  view_class->compute = gn_sweep_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
