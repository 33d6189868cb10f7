#include "config.h"

#include "views/sweep/gn-sweep-table.h"

#include <glib/gi18n.h>

static const GnKnob memory_clock = { GN_KNOB_MEMORY_CLOCK }, core_clock = { GN_KNOB_CORE_CLOCK };

static GnColumn
for_programs (const char *id, GnColumnKind kind)
{
  return (GnColumn){ id, "", kind, .audience = GN_AUDIENCE_PROGRAMS };
}

void
gn_sweep_table_append_knob_value (GnTable *table, double value)
{
  if (isinf (value))
    gn_table_append_text (table, _ ("none"));
  else
    gn_table_append_number (table, value);
}

static void
append_knob (GnTable *table, const GnKnobs *knobs, const GnKnob *knob, const GnSweepPoint *point)
{
  gn_sweep_table_append_knob_value (
      table, point != NULL ? gn_knobs_pick (knobs, knob, point->setting) : NAN);
}

static void
add_knob_columns (GnTable *table, GnCurves *curves, GnAudience audience)
{
  for (guint i = 0; i < curves->knobs->len; i++)
    {
      g_autofree char *id = gn_knob_dup_id (curves->knobs->pdata[i]);
      g_autofree char *heading = gn_knob_dup_heading (curves->knobs->pdata[i]);
      g_autofree char *own_id = g_strconcat (audience == GN_AUDIENCE_PEOPLE ? "at_" : "", id, NULL);

      gn_table_add_column (table,
                           &(GnColumn){ own_id, heading, GN_COLUMN_INTEGER, .audience = audience });
    }
}

static void
append_knob_cells (GnTable *table, GnCurves *curves, GnCurvePoint at)
{
  for (guint i = 0; i < curves->knobs->len; i++)
    append_knob (table, gn_curve_get_knobs (at.curve), curves->knobs->pdata[i], at.point);
}

void
gn_sweep_table_add_run (GnTable *table, GnCurves *curves)
{
  const GnColumn columns[] = {
    for_programs ("run", GN_COLUMN_INTEGER),
    { "label", _ ("Run"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };

  gn_table_add_columns (table, columns, curves->sweeps->len > 1 ? G_N_ELEMENTS (columns) : 0);
}

void
gn_sweep_table_append_run (GnTable *table, GnCurves *curves, const GnRunEntry *entry)
{
  if (curves->sweeps->len < 2)
    return;
  gn_table_append_number (table, entry->number);
  gn_table_append_text (table, entry->label);
}

void
gn_sweep_table_add_key (GnTable *table, GnCurves *curves)
{
  const GnColumn columns[] = {
    { "benchmark", _ ("Benchmark"), GN_COLUMN_TEXT },
    for_programs ("mem_mhz", GN_COLUMN_INTEGER),
    for_programs ("core_mhz", GN_COLUMN_INTEGER),
  };

  gn_sweep_table_add_run (table, curves);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  add_knob_columns (table, curves, GN_AUDIENCE_PEOPLE);
}

void
gn_sweep_table_append_clocks (GnTable *table, const GnCurve *curve, const GnSweepPoint *point)
{
  append_knob (table, gn_curve_get_knobs (curve), &memory_clock, point);
  append_knob (table, gn_curve_get_knobs (curve), &core_clock, point);
}

void
gn_sweep_table_append_value (GnTable *table, const GnCurve *curve, const GnSweepPoint *point)
{
  g_autofree char *value =
      point != NULL ? gn_knobs_dup_value (gn_curve_get_knobs (curve), point->setting) : NULL;

  gn_table_append_text (table, value);
}

void
gn_sweep_table_add_setting (GnTable *table)
{
  const GnColumn columns[] = {
    for_programs ("setting", GN_COLUMN_TEXT),
    { "best_setting", _ ("Best Setting"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
}

void
gn_sweep_table_append_setting (GnTable *table, const GnCurve *curve, const GnSweepPoint *point)
{
  g_autofree char *text = point != NULL ? gn_curve_dup_setting (curve, point) : NULL;

  gn_sweep_table_append_value (table, curve, point);
  gn_table_append_text (table, text);
}

void
gn_sweep_table_append_key (GnTable *table, GnCurves *curves, const GnCurve *curve,
                           const GnSweepPoint *point)
{
  gn_sweep_table_append_run (table, curves, curve->entry);
  gn_table_append_text (table, curve->advice.benchmark->name);
  gn_sweep_table_append_clocks (table, curve, point);
  append_knob_cells (table, curves, (GnCurvePoint){ curve, point });
}

void
gn_sweep_table_add_knobs (GnTable *table, GnCurves *curves)
{
  const GnColumn columns[] = {
    for_programs ("knob", GN_COLUMN_TEXT),
    for_programs ("setting", GN_COLUMN_INTEGER),
    for_programs ("knob2", GN_COLUMN_TEXT),
    for_programs ("setting2", GN_COLUMN_INTEGER),
  };

  gn_table_add_columns (table, columns, curves->has_outer_knob ? 4 : 2);
}

void
gn_sweep_table_append_knobs (GnTable *table, GnCurves *curves, const GnCurve *curve,
                             const GnSweepPoint *point)
{
  const GnKnobs *knobs = gn_curve_get_knobs (curve);
  const GnKnob *both[] = { &knobs->inner, &knobs->outer };

  for (int i = 0; i < (curves->has_outer_knob ? 2 : 1); i++)
    {
      g_autofree char *id = gn_knob_dup_id (both[i]);

      gn_table_append_text (table, id);
      append_knob (table, knobs, both[i], point);
    }
}

void
gn_sweep_table_add_rival (GnTable *table, GnCurves *curves)
{
  const char *id = curves->source == GN_ENERGY_PRODUCT ? "stored_energy_j" : "power_times_time_j";

  if (curves->n_conflicts > 0)
    gn_table_add_column (table,
                         &(GnColumn){ id, gn_curves_name_rival (curves), GN_COLUMN_QUANTITY, "J" });
}

void
gn_sweep_table_append_rival (GnTable *table, GnCurves *curves, const GnCurve *curve,
                             const GnSweepPoint *point)
{
  if (curves->n_conflicts > 0)
    gn_table_append_number (
        table, point != NULL
                   ? gn_benchmark_find_point (curve->advice.rival, point->setting)->energy_j
                   : NAN);
}

static GnCurvePoint
get_item (GnCurves *curves, guint index)
{
  return g_array_index (curves->items, GnCurvePoint, index);
}

static gboolean
has_repeats (GnCurves *curves)
{
  for (guint i = 0; i < curves->items->len; i++)
    if (get_item (curves, i).point->n_repeats > 1)
      return TRUE;
  return FALSE;
}

/* @next: (inout): the first violation of the curve that does not lie before the point
 * Returns: (transfer full) (nullable): the wrong steps that end at it */
static char *
describe_steps (GnCurvePoint at, guint *next)
{
  char *text = NULL;

  for (; *next < at.curve->violations->len; ++*next)
    {
      const GnViolation *violation = gn_curve_get_violation (at.curve, *next);
      g_autofree char *before = NULL;
      g_autofree char *step = NULL;

      if (violation->to > at.point)
        break;
      if (violation->to != at.point)
        continue;
      before = text;
      step = gn_curve_describe_violation (at.curve, violation);
      text = before != NULL ? g_strjoin ("; ", before, step, NULL) : g_steal_pointer (&step);
    }
  return text;
}

GnTable *
gn_sweep_points_table_new (GnCurves *curves)
{
  const GnColumn measures[] = {
    { "time_s", _ ("Time"), GN_COLUMN_QUANTITY, "s" },
    { "power_w", _ ("Power"), GN_COLUMN_QUANTITY, "W" },
    { "energy_j", _ ("Energy"), GN_COLUMN_QUANTITY, "J" },
    for_programs ("monotonic", GN_COLUMN_TEXT),
    for_programs ("violation_mem_mhz", GN_COLUMN_INTEGER),
    for_programs ("violation_core_mhz", GN_COLUMN_INTEGER),
  };
  const GnColumn spreads[] = {
    { "repeats", _ ("Repeats"), GN_COLUMN_COUNT },
    { "time_stddev_s", _ ("Time SD"), GN_COLUMN_QUANTITY, "s" },
    { "power_stddev_w", _ ("Power SD"), GN_COLUMN_QUANTITY, "W" },
    { "energy_stddev_j", _ ("Energy SD"), GN_COLUMN_QUANTITY, "J" },
  };
  gboolean has_spreads = has_repeats (curves);
  GnTable *table = gn_table_new ();
  guint next = 0;

  gn_sweep_table_add_key (table, curves);
  gn_table_add_columns (table, measures, G_N_ELEMENTS (measures));
  gn_sweep_table_add_rival (table, curves);
  gn_sweep_table_add_knobs (table, curves);
  gn_table_add_columns (table, spreads, has_spreads ? G_N_ELEMENTS (spreads) : 0);
  gn_table_add_column (
      table,
      &(GnColumn){ "violation", _ ("Not Monotonic"), GN_COLUMN_TEXT,
                   .audience = curves->census != NULL ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_NOBODY });
  for (guint i = 0; i < curves->items->len; i++)
    {
      GnCurvePoint at = get_item (curves, i);
      gboolean is_bad = at.curve->violations->len > 0;
      g_autofree char *steps = NULL;

      if (i > 0 && at.curve != get_item (curves, i - 1).curve)
        next = 0;
      steps = describe_steps (at, &next);
      gn_sweep_table_append_key (table, curves, at.curve, at.point);
      for (GnSweepQuantity quantity = GN_SWEEP_TIME; quantity <= GN_SWEEP_ENERGY; quantity++)
        gn_table_append_number (table, gn_sweep_point_get (at.point, quantity));
      gn_table_append_text (table, !gn_knob_is_throttle (&gn_curve_get_knobs (at.curve)->inner)
                                       ? NULL
                                   : is_bad ? "no"
                                            : "yes");
      gn_sweep_table_append_clocks (table, at.curve,
                                    is_bad ? gn_curve_get_violation (at.curve, 0)->to : NULL);
      gn_sweep_table_append_rival (table, curves, at.curve, at.point);
      gn_sweep_table_append_knobs (table, curves, at.curve, at.point);
      if (has_spreads)
        gn_table_append_number (table, at.point->n_repeats);
      for (GnSweepQuantity quantity = GN_SWEEP_TIME; has_spreads && quantity <= GN_SWEEP_ENERGY;
           quantity++)
        gn_table_append_number (table, at.point->deviations[quantity] *
                                           gn_sweep_point_get (at.point, quantity));
      gn_table_append_text (table, steps);
    }
  return table;
}

static int
compare_settings (gconstpointer a, gconstpointer b)
{
  const GnCurvePoint *x = a, *y = b;
  int by_knob = GN_COMPARE (gn_curve_get_knobs (x->curve)->inner.kind,
                            gn_curve_get_knobs (y->curve)->inner.kind);

  return by_knob != 0 ? by_knob : gn_sweep_setting_compare (x->point, y->point);
}

static void
append_matrix_row (GnTable *table, GnCurves *curves, GnCurvePoint at, GnSweepQuantity quantity)
{
  if (curves->are_clocks)
    gn_sweep_table_append_clocks (table, at.curve, at.point);
  append_knob_cells (table, curves, at);
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnBenchmark *benchmark = gn_curves_get (curves, i)->advice.benchmark;
      const GnSweepPoint *point =
          gn_knob_equal (&benchmark->knobs->inner, &gn_curve_get_knobs (at.curve)->inner)
              ? gn_benchmark_find_point (benchmark, at.point->setting)
              : NULL;

      gn_table_append_number (table, point != NULL ? gn_sweep_point_get (point, quantity) : NAN);
    }
}

GnTable *
gn_sweep_matrix_new (GnCurves *curves, GnSweepQuantity quantity)
{
  const GnColumn clocks[] = {
    for_programs ("mem_mhz", GN_COLUMN_INTEGER),
    for_programs ("core_mhz", GN_COLUMN_INTEGER),
  };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (GnCurvePoint));
  GnTable *table = gn_table_new ();

  gn_table_add_caption (table, gn_sweep_quantity_get_name (quantity));
  gn_table_add_columns (table, clocks, curves->are_clocks ? G_N_ELEMENTS (clocks) : 0);
  add_knob_columns (table, curves, curves->are_clocks ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_ALL);
  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);
      g_autofree char *name = gn_curves_dup_full_name (curves, curve);

      gn_table_add_column (table, &(GnColumn){ name, name, GN_COLUMN_QUANTITY,
                                               gn_sweep_quantity_get_unit (quantity) });
    }

  /* Most benchmarks only repeat the settings of the first. */
  for (guint i = 0, n_repeated = 0; i < curves->items->len; i++)
    {
      GnCurvePoint at = get_item (curves, i);

      if (i > 0 && at.curve != get_item (curves, i - 1).curve)
        n_repeated = 0;
      if (n_repeated < rows->len &&
          compare_settings (&g_array_index (rows, GnCurvePoint, n_repeated), &at) == 0)
        n_repeated++;
      else
        g_array_append_val (rows, at);
    }
  g_array_sort (rows, compare_settings);
  for (guint i = 0; i < rows->len; i++)
    {
      const GnCurvePoint *at = &g_array_index (rows, GnCurvePoint, i);

      if (i == 0 || compare_settings (at - 1, at) != 0)
        append_matrix_row (table, curves, *at, quantity);
    }
  gn_table_choose_units (table);
  return table;
}
