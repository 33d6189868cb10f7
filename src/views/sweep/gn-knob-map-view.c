#include "config.h"

#include "views/sweep/gn-knob-map-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/energy/gn-across.h"
#include "charts/bars/gn-heat-map.h"
#include "views/sweep/gn-sweep-table.h"

GN_DEFINE_VIEW_TYPE (GnKnobMapView, gn_knob_map_view, GnSettingsView, GN_TYPE_SETTINGS_VIEW)

/* A sparse grid of many settings would be mostly holes, and could exhaust the memory. */
#define MAX_CELLS 1000000

static const GnOption options[] = {
  { "quantity", GN_OPTION_CHOICE, N_ ("Show"),
    N_ ("What the colors show, and the marked cell has least of; by default that of the goal"),
    NULL, GN_OPTION_IN_TOOLBAR, gn_sweep_map_choices, .is_place = TRUE },
  { "absolute", GN_OPTION_FLAG, N_ ("Absolute Values"),
    N_ ("Show seconds, watts or joules of one benchmark, not ratios to the reference") },
};

typedef struct
{
  GnCurves *curves;
  GnSweep *sweep;
  const GnKnobs *knobs;
  GnGoal goal;
  gboolean is_relative;
  GArray *cells;        /* GnAcross: the settings that all benchmarks have */
  const GnAcross *best; /* (nullable) */
} Map;

static guint
gn_knob_map_view_rate (GnRun *run)
{
  GnSweep *sweep = gn_run_get_sweep (run);
  guint n_settings = 0;
  const GnSweepSetting *settings =
      sweep != NULL ? gn_sweep_get_settings (sweep, &n_settings) : NULL;

  return n_settings > 1 && settings[0].outer != settings[n_settings - 1].outer;
}

static const GnAcross *
get_cell (const Map *map, guint index)
{
  return &g_array_index (map->cells, GnAcross, index);
}

static const char *
name_quantity (const Map *map)
{
  return map->is_relative ? gn_sweep_quantity_get_relative_name (map->goal.quantity)
                          : gn_sweep_quantity_get_name (map->goal.quantity);
}

static const char *
get_unit (const Map *map)
{
  return map->is_relative ? "" : gn_sweep_quantity_get_unit (map->goal.quantity);
}

/* A mean over other benchmarks in each cell would not compare. Returns: the cells left out */
static guint
fill (Map *map, GPtrArray *advices)
{
  g_autoptr (GArray) all =
      gn_measure_across (map->sweep, advices, map->goal.quantity, map->is_relative);
  GnCommonAdvice common;

  for (guint i = 0; i < advices->len; i++)
    gn_advice_aim (advices->pdata[i], ((GnAdvice *) advices->pdata[i])->reference, &map->goal);
  common = gn_advise_in_common (advices, &map->goal);
  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, GnAcross, i).n == MAX (common.n_benchmarks, !map->is_relative))
      g_array_append_val (map->cells, g_array_index (all, GnAcross, i));
  if (common.exists && !common.is_disputed)
    map->best = bsearch (&common.best.setting, map->cells->data, map->cells->len, sizeof (GnAcross),
                         gn_sweep_setting_compare);
  return all->len - map->cells->len;
}

static GnTable *
table_new (const Map *map)
{
  g_autofree char *outer_id = gn_knob_dup_id (&map->knobs->outer);
  g_autofree char *inner_id = gn_knob_dup_id (&map->knobs->inner);
  g_autofree char *outer = gn_knob_dup_heading (&map->knobs->outer);
  g_autofree char *inner = gn_knob_dup_heading (&map->knobs->inner);
  GnAudience ranges = map->curves->curves->len > 1 ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { outer_id, outer, GN_COLUMN_INTEGER },
    { inner_id, inner, GN_COLUMN_INTEGER },
    { "value", name_quantity (map), GN_COLUMN_QUANTITY, get_unit (map) },
    { "min", _ ("Lowest"), GN_COLUMN_QUANTITY, get_unit (map), .audience = ranges },
    { "max", _ ("Highest"), GN_COLUMN_QUANTITY, get_unit (map), .audience = ranges },
    { "best", _ ("Best"), GN_COLUMN_TEXT },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < map->cells->len; i++)
    {
      const GnAcross *cell = get_cell (map, i);

      gn_sweep_table_append_knob_value (table, cell->setting.outer);
      gn_sweep_table_append_knob_value (table, cell->setting.inner);
      gn_table_append_number (table, cell->mean);
      gn_table_append_number (table, cell->min);
      gn_table_append_number (table, cell->max);
      gn_table_append_text (table, cell == map->best ? _ ("yes") : NULL);
    }
  return table;
}

/* Returns: (transfer full) (element-type GnSweepSetting): each value of one knob, as the inner */
static GArray *
list_values (const Map *map, gboolean is_outer)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (GnSweepSetting));
  guint n_settings;
  const GnSweepSetting *all = gn_sweep_get_settings (map->sweep, &n_settings);

  for (guint i = 0; i < n_settings; i++)
    g_array_append_vals (values, &(GnSweepSetting){ 0, is_outer ? all[i].outer : all[i].inner }, 1);
  gn_sweep_settings_sort_unique (values);
  return values;
}

static char *
name_value (GArray *values, guint index)
{
  double value = g_array_index (values, GnSweepSetting, index).inner;

  return isinf (value) ? g_strdup (_ ("none")) : gn_knob_value_to_string (value);
}

static GnColorScale
make_scale (const Map *map)
{
  GnColorScale scale = { name_quantity (map), get_unit (map), .centre = 1, .min = NAN, .max = NAN };

  for (guint i = 0; i < map->cells->len; i++)
    {
      scale.min = fmin (scale.min, get_cell (map, i)->mean);
      scale.max = fmax (scale.max, get_cell (map, i)->mean);
    }
  scale.is_diverging = map->is_relative;
  /* The savings are often within a tenth, and would have no tick. */
  if (map->is_relative && scale.min < 1 && scale.max > 1.1)
    scale.min = floor (10 * scale.min) / 10;
  return scale;
}

/* The highest value of the outer knob is at the top, as on any axis. */
static void
add_rows (const Map *map, GnHeatMap *chart, GArray *rows, GArray *columns)
{
  g_autofree char *goal = gn_goal_dup_text (&map->goal);
  g_autofree char *mark = g_strdup_printf (_ ("Best: %s"), goal);
  g_autofree double *values = g_new (double, columns->len);

  for (guint row = 0; row < rows->len; row++)
    {
      g_autofree char *name = name_value (rows, rows->len - 1 - row);

      for (guint i = 0; i < columns->len; i++)
        {
          GnSweepSetting setting = {
            g_array_index (rows, GnSweepSetting, rows->len - 1 - row).inner,
            g_array_index (columns, GnSweepSetting, i).inner
          };
          const GnAcross *cell = bsearch (&setting, map->cells->data, map->cells->len,
                                          sizeof (GnAcross), gn_sweep_setting_compare);

          values[i] = cell != NULL ? cell->mean : NAN;
          if (cell != NULL && cell == map->best)
            gn_heat_map_mark_cell (chart, row, i, mark);
        }
      gn_heat_map_add_row (chart, row, name, values);
    }
}

/* Returns: (nullable): NULL if it would be too large */
static GnChart *
chart_new (const Map *map)
{
  g_autoptr (GArray) rows = list_values (map, TRUE);
  g_autoptr (GArray) columns = list_values (map, FALSE);
  g_autofree char *outer = gn_knob_dup_heading (&map->knobs->outer);
  g_autofree char *inner = gn_knob_dup_heading (&map->knobs->inner);
  g_auto (GStrv) names = g_new0 (char *, columns->len + 1);
  GnColorScale scale = make_scale (map);
  GnHeatMap *chart;

  if ((guint64) rows->len * columns->len > MAX_CELLS)
    return NULL;
  for (guint i = 0; i < columns->len; i++)
    names[i] = name_value (columns, i);
  chart = gn_heat_map_new (inner, columns->len, (const char *const *) names, &scale);
  gn_heat_map_set_grid (chart, outer);
  add_rows (map, chart, rows, columns);
  return GN_CHART (chart);
}

static char *
describe (const Map *map, guint n_benchmarks)
{
  const char *first = gn_curves_get (map->curves, 0)->advice.benchmark->name;

  if (!map->is_relative)
    return g_strdup (first);
  if (map->curves->curves->len == 1)
    /* Translators: a benchmark, and "the top clocks (800 MHz)" or the like */
    return g_strdup_printf (_ ("%s, relative to %s"), first, map->curves->reference_text);
  return g_strdup_printf (ngettext ("Mean of %u benchmark, relative to %s",
                                    "Mean of %u benchmarks, relative to %s", n_benchmarks),
                          n_benchmarks, map->curves->reference_text);
}

static void
add_chart (GnResult *result, const Map *map)
{
  /* Translators: "Energy" or the like, and two knobs such as "core clock" */
  g_autofree char *title = g_strdup_printf (
      _ ("%s by %s and %s"), gn_sweep_quantity_get_name (map->goal.quantity),
      gn_knob_get_noun (&map->knobs->inner), gn_knob_get_noun (&map->knobs->outer));
  g_autofree char *subtitle = describe (map, get_cell (map, 0)->n);
  GnChart *chart = chart_new (map);

  gn_table_add_caption (gn_result_get_table (result), subtitle);
  if (chart == NULL)
    {
      gn_result_add_note (result, _ ("The knobs have too many values for a heat map."));
      return;
    }
  gn_curves_title_chart (map->curves, chart, title, subtitle);
  gn_result_take_chart (result, chart);
}

static gboolean
gn_knob_map_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSweep *sweep = gn_run_get_sweep (request->entry->run);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (GnAcross));
  g_autoptr (GPtrArray) advices = NULL;
  Map map = { gn_settings_view_resolve (self, request, error), sweep, gn_sweep_get_knobs (sweep),
              .cells = cells };
  guint shown = gn_options_get_choice (self, "quantity"), n_partial;

  if (map.curves == NULL)
    return FALSE;

  advices = gn_curves_list_advices (map.curves->curves, request->entry);
  map.goal =
      (GnGoal){ shown > 0 ? shown - 1 : map.curves->goal.quantity, map.curves->goal.max_slowdown };
  map.is_relative = advices->len > 1 || !gn_options_get_flag (self, "absolute");
  if (advices->len > 1 && gn_options_get_flag (self, "absolute"))
    gn_request_advise (request, _ ("Absolute values need a single benchmark."), "--benchmark NAME");
  n_partial = fill (&map, advices);
  if (n_partial > 0)
    gn_result_add_filter (request->result, NULL,
                          ngettext ("Without %u setting that some benchmarks lack",
                                    "Without %u settings that some benchmarks lack", n_partial),
                          n_partial);
  gn_result_take_table (request->result, table_new (&map));
  gn_result_unlink_table (request->result);
  if (cells->len > 0)
    add_chart (request->result, &map);
  return TRUE;
}

static void
gn_knob_map_view_class_init (GnKnobMapViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "heat-map";
  view_class->summary = N_ ("Map time, power or energy over the two knobs of a sweep");
  view_class->examples =
      "gnomon-cli heat-map results/ -o energy-map.pdf\n"
      "gnomon-cli heat-map results/ --benchmark stencil --quantity power --absolute";
  view_class->needs = N_ ("There is no sweep that varies two knobs");
  view_class->one_run = TRUE;
  view_class->rate = gn_knob_map_view_rate;
  view_class->compute = gn_knob_map_view_compute;
  view_class->link = NULL;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
