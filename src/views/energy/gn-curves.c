#include "config.h"

#include "views/energy/gn-curves.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"
#include "views/energy/gn-clocks-view.h"
#include "views/energy/gn-energy-text.h"

G_DEFINE_TYPE (GnCurves, gn_curves, G_TYPE_OBJECT)

static const struct
{
  const char *name, *unit;
} quantities[] = {
  [GN_SWEEP_TIME] = { N_ ("Time"), "s" },     [GN_SWEEP_POWER] = { N_ ("Power"), "W" },
  [GN_SWEEP_ENERGY] = { N_ ("Energy"), "J" }, [GN_SWEEP_EDP] = { N_ ("EDP"), "J·s" },
  [GN_SWEEP_ED2P] = { N_ ("ED²P"), "J·s²" },
};

static void
gn_curves_finalize (GObject *object)
{
  GnCurves *self = GN_CURVES (object);

  g_object_unref (self->runs);
  g_ptr_array_unref (self->curves);
  g_array_unref (self->items);
  g_ptr_array_unref (self->groups);
  g_free (self->reference_text);
  g_free (self->census);

  G_OBJECT_CLASS (gn_curves_parent_class)->finalize (object);
}

static void
gn_curves_class_init (GnCurvesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_curves_finalize;
}

static void
free_curve (gpointer curve)
{
  gn_advice_clear (&((GnCurve *) curve)->advice);
  g_free (curve);
}

static void
gn_curves_init (GnCurves *self)
{
  self->curves = g_ptr_array_new_with_free_func (free_curve);
  self->items = g_array_new (FALSE, FALSE, sizeof (GnCurvePoint));
  self->groups = g_ptr_array_new ();
}

GnCurves *
gn_curves_new (GnRunSet *runs)
{
  GnCurves *self = g_object_new (GN_TYPE_CURVES, NULL);

  self->runs = g_object_ref (runs);
  return self;
}

GnCurve *
gn_curves_add (GnCurves *self, const GnRunEntry *entry, const GnBenchmark *recorded)
{
  GnCurve *curve = g_new0 (GnCurve, 1);

  curve->entry = entry;
  gn_advice_init (&curve->advice, gn_run_get_sweep (entry->run), recorded, self->source);
  g_ptr_array_add (self->curves, curve);
  return curve;
}

const GnCurve *
gn_curves_find_disputed (GnCurves *self, guint *n_disputed)
{
  const GnCurve *first = NULL;
  guint n = 0;

  for (guint i = 0; i < self->curves->len; i++)
    if (gn_curves_get (self, i)->advice.disputed[0] != NULL && n++ == 0)
      first = gn_curves_get (self, i);
  if (n_disputed != NULL)
    *n_disputed = n;
  return first;
}

gboolean
gn_curves_have_best (GnCurves *self)
{
  for (guint i = 0; i < self->curves->len; i++)
    if (gn_curves_get (self, i)->advice.best != NULL)
      return TRUE;
  return FALSE;
}

guint32
gn_curves_add_item (GnCurves *self, const GnCurve *curve, const GnSweepPoint *point)
{
  GnCurvePoint item = { curve, point };

  g_array_append_val (self->items, item);
  return self->items->len - 1;
}

/* One sweep tells its benchmarks apart by colour first. Several keep colour for the sweep. */
static guint
add_series (GnCurves *self, GnLineChart *chart, const GnCurve *curve, gboolean is_twin)
{
  GnSeries series = { .draw = is_twin ? GN_DRAW_POINTS : GN_DRAW_LINE_AND_POINTS,
                      .style = GN_NONE,
                      .is_listed = self->n_names > 1,
                      .has_error_bars = TRUE };

  if (curve != NULL)
    {
      series.name = is_twin ? NULL : curve->advice.benchmark->name;
      series.style =
          gn_palette_rank_style (self->n_sweeps > 1 ? curve->entry->number : curve->name_index);
      series.variant = self->n_sweeps > 1 ? curve->name_index : 0;
      series.detail = series.parent = self->n_sweeps > 1 ? curve->entry->label : NULL;
    }
  g_ptr_array_add (self->groups, (gpointer) curve);
  return gn_line_chart_add_series (chart, &series);
}

/* The list of benchmarks does not say which colour is which sweep. */
static void
add_run_keys (GnCurves *self, GnLineChart *chart)
{
  for (guint i = 0; i < self->curves->len; i++)
    {
      const GnRunEntry *entry = gn_curves_get (self, i)->entry;

      if (i > 0 && entry == gn_curves_get (self, i - 1)->entry)
        continue;
      g_ptr_array_add (self->groups, NULL);
      gn_line_chart_add_series (chart, &(GnSeries){ entry->label,
                                                    .style = gn_palette_rank_style (entry->number),
                                                    .draw = GN_DRAW_LINE });
    }
}

guint *
gn_curves_add_series (GnCurves *self, GnLineChart *chart)
{
  g_autofree const GnCurve **first = g_new0 (const GnCurve *, self->n_names);
  guint *series = g_new (guint, self->curves->len);

  for (guint i = self->curves->len; i-- > 0;)
    first[gn_curves_get (self, i)->name_index] = gn_curves_get (self, i);
  for (guint name = 0; name < self->n_names; name++)
    add_series (self, chart, first[name], FALSE);
  for (guint i = 0; i < self->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (self, i);

      series[i] = first[curve->name_index] == curve ? curve->name_index
                                                    : add_series (self, chart, curve, FALSE);
    }
  if (self->n_sweeps > 1)
    add_run_keys (self, chart);
  return series;
}

guint
gn_curves_add_twin (GnCurves *self, GnLineChart *chart, const GnCurve *curve)
{
  return add_series (self, chart, curve, TRUE);
}

GnCurvePoint
gn_curves_find (GnCurves *self, GnMark mark)
{
  if (mark.item < self->items->len)
    return g_array_index (self->items, GnCurvePoint, mark.item);
  return (GnCurvePoint){ mark.group < self->groups->len ? self->groups->pdata[mark.group] : NULL,
                         NULL };
}

char *
gn_clocks_dup_text (GnClocks clocks)
{
  if (clocks.mem_mhz == 0)
    return g_strdup_printf (_ ("%u MHz"), clocks.core_mhz);
  /* Translators: a memory clock and a core clock */
  return g_strdup_printf (_ ("%u/%u MHz"), clocks.mem_mhz, clocks.core_mhz);
}

char *
gn_clocks_dup_value (GnClocks clocks)
{
  if (clocks.mem_mhz == 0)
    return g_strdup_printf ("%u", clocks.core_mhz);
  return g_strdup_printf ("%u/%u", clocks.mem_mhz, clocks.core_mhz);
}

char *
gn_clocks_dup_named (const char *kind, GnClocks clocks)
{
  g_autofree char *text = gn_clocks_dup_text (clocks);

  return kind != NULL ? g_strdup_printf ("%s (%s)", kind, text) : g_steal_pointer (&text);
}

char *
gn_violation_dup_text (const GnViolation *violation)
{
  double from = gn_sweep_point_get (violation->from, violation->quantity);
  g_autofree char *change = gn_format_percent (
      fabs (100 * (gn_sweep_point_get (violation->to, violation->quantity) / from - 1)));
  g_autofree char *start = gn_clocks_dup_text (violation->from->clocks);
  g_autofree char *end = gn_clocks_dup_text (violation->to->clocks);

  return g_strdup_printf (violation->quantity == GN_SWEEP_TIME ? _ ("time rises %s from %s to %s")
                                                               : _ ("power falls %s from %s to %s"),
                          change, start, end);
}

const char *
gn_sweep_quantity_get_name (GnSweepQuantity quantity)
{
  return _ (quantities[quantity].name);
}

const char *
gn_sweep_quantity_get_unit (GnSweepQuantity quantity)
{
  return quantities[quantity].unit;
}

const char *
gn_curves_name_rival (GnCurves *self)
{
  return self->source == GN_ENERGY_PRODUCT ? _ ("Stored Energy") : _ ("Power × Time");
}

static void
describe_point (GnCurves *self, GnTooltip *tooltip, const GnCurve *curve, const GnSweepPoint *point)
{
  g_autofree char *clocks = gn_clocks_dup_text (point->clocks);
  g_autofree char *gain = gn_curves_describe_gain (self, curve, point);

  gn_tooltip_add (tooltip, point == curve->advice.best ? _ ("Best clocks") : _ ("Clocks"), clocks,
                  NULL);
  for (GnSweepQuantity quantity = GN_SWEEP_TIME; quantity <= GN_SWEEP_ENERGY; quantity++)
    {
      double value = gn_sweep_point_get (point, quantity);
      g_autofree char *text = gn_format_quantity (value, quantities[quantity].unit, 0);
      g_autofree char *change = NULL;

      if (curve->advice.reference != NULL && curve->advice.reference != point)
        change = gn_format_change (
            100 * (value / gn_sweep_point_get (curve->advice.reference, quantity) - 1));
      gn_tooltip_add (tooltip, _ (quantities[quantity].name), text, change);
    }
  if (curve->advice.n_conflicts > 0)
    gn_tooltip_add_quantity (tooltip, gn_curves_name_rival (self),
                             gn_benchmark_find_point (curve->advice.rival, point->clocks)->energy_j,
                             "J", 0);
  if (*gain != '\0')
    gn_tooltip_add_note (tooltip, gain);
}

static GnTooltip *
describe (gpointer data, GnMark mark)
{
  GnCurves *self = data;
  GnCurvePoint found = gn_curves_find (self, mark);
  const GnSweepPoint *point;
  GnTooltip *tooltip;

  if (found.curve == NULL)
    return NULL;

  point = found.point != NULL ? found.point : found.curve->advice.best;
  tooltip = gn_tooltip_new (found.curve->advice.benchmark->name);
  if (self->n_sweeps > 1)
    gn_tooltip_add (tooltip, _ ("Run"), found.curve->entry->label, NULL);
  if (point != NULL)
    describe_point (self, tooltip, found.curve, point);
  if (found.curve->violation.from != NULL)
    {
      g_autofree char *step = gn_violation_dup_text (&found.curve->violation);
      g_autofree char *note = g_strdup_printf (_ ("Not monotonic: %s."), step);

      gn_tooltip_add_note (tooltip, note);
    }
  if (found.point != NULL && found.point->raw != NULL)
    gn_tooltip_add_note (tooltip, _ ("Click for its power trace, repeats and kernels."));
  return tooltip;
}

/* Returns: (transfer full): @subtitle, with what a reader of the figure must know of its energy */
static char *
qualify (GnCurves *self, const char *subtitle)
{
  g_autofree char *text = self->includes_idle
                              ? g_strdup_printf (_ ("%s; power includes idle samples"), subtitle)
                              : g_strdup (subtitle);

  if (self->source == GN_ENERGY_PRODUCT)
    return g_strdup_printf (_ ("%s; energy is power × time"), text);
  if (self->n_conflicts > 0)
    return g_strdup_printf (_ ("%s; energy as stored, which contradicts power × time"), text);
  return g_steal_pointer (&text);
}

void
gn_curves_finish_chart (GnCurves *self, GnLineChart *chart, const char *title, const char *subtitle,
                        gboolean has_rings)
{
  g_autofree char *qualified = qualify (self, subtitle);
  g_autofree char *goal = gn_goal_dup_text (&self->goal);
  /* Translators: a goal such as "least energy within 5% slowdown" */
  g_autofree char *ring = g_strdup_printf (_ ("Best: %s"), goal);

  if (has_rings && gn_curves_have_best (self))
    gn_line_chart_name_key (chart, GN_KEY_RING, ring);
  gn_chart_set_titles (GN_CHART (chart), title, qualified);
  gn_chart_set_describe_func (GN_CHART (chart), describe, g_object_ref (self), g_object_unref);
}
