/* The series, marks and tooltips that stand for a sweep's curves in a chart. */

#include "config.h"

#include "views/sweep/gn-curves.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "views/sweep/gn-energy-text.h"

guint32
gn_curves_add_item (GnCurves *self, const GnCurve *curve, const GnSweepPoint *point)
{
  GnCurvePoint item = { curve, point };

  g_array_append_val (self->items, item);
  return self->items->len - 1;
}

/* Benchmarks are told apart by colour first, unless that has to tell sweeps apart. */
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
          gn_palette_rank_style (self->colors_sweeps ? curve->entry->number : curve->name_index);
      series.variant = self->colors_sweeps ? curve->name_index : 0;
      series.detail = series.parent = self->colors_sweeps ? curve->entry->label : NULL;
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
gn_curves_add_series (GnCurves *self, GnLineChart *chart, gboolean is_overlaid)
{
  g_autofree const GnCurve **first = g_new0 (const GnCurve *, self->n_names);
  guint *series = g_new (guint, self->curves->len);

  self->colors_sweeps = is_overlaid && self->sweeps->len > 1;
  for (guint i = self->curves->len; i-- > 0;)
    first[gn_curves_get (self, i)->name_index] = gn_curves_get (self, i);
  for (guint name = 0; name < self->n_names; name++)
    add_series (self, chart, first[name], FALSE);
  for (guint i = 0; i < self->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (self, i);

      series[i] = first[curve->name_index] == curve || !self->colors_sweeps
                      ? curve->name_index
                      : add_series (self, chart, curve, FALSE);
    }
  if (self->colors_sweeps)
    add_run_keys (self, chart);
  return series;
}

void
gn_curves_reserve_series (GnCurves *self, GnLineChart *chart)
{
  for (guint name = 0; name < self->n_names; name++)
    add_series (self, chart, NULL, FALSE);
}

void
gn_curves_add_gray_series (GnCurves *self, GnLineChart *chart)
{
  for (guint name = 0; name < self->n_names; name++)
    gn_line_chart_add_series (
        chart,
        &(GnSeries){ .style = GN_NONE, .is_faint = TRUE, .is_pale = TRUE, .draw = GN_DRAW_LINE });
  g_ptr_array_set_size (self->groups, self->n_names);
  for (guint i = self->curves->len; i-- > 0;)
    self->groups->pdata[gn_curves_get (self, i)->name_index] = gn_curves_get (self, i);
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

static void
describe_point (GnCurves *self, GnTooltip *tooltip, const GnCurve *curve, const GnSweepPoint *point)
{
  g_autofree char *setting = gn_curve_dup_setting (curve, point);
  g_autofree char *gain = gn_curves_describe_gain (self, curve, point);

  gn_tooltip_add (tooltip, point == curve->advice.best ? _ ("Best setting") : _ ("Setting"),
                  setting, NULL);
  for (GnSweepQuantity quantity = GN_SWEEP_TIME; quantity <= GN_SWEEP_ENERGY; quantity++)
    {
      double value = gn_sweep_point_get (point, quantity);
      g_autofree char *text = gn_format_quantity (value, gn_sweep_quantity_get_unit (quantity), 0);
      g_autofree char *change = NULL;

      if (curve->advice.reference != NULL && curve->advice.reference != point)
        change = gn_format_change (
            100 * (value / gn_sweep_point_get (curve->advice.reference, quantity) - 1));
      gn_tooltip_add (tooltip, gn_sweep_quantity_get_name (quantity), text, change);
    }
  if (point->n_repeats > 1)
    {
      g_autofree char *count = gn_format_count (point->n_repeats);

      gn_tooltip_add (tooltip, _ ("Repeats"), count, NULL);
    }
  if (curve->advice.n_conflicts > 0)
    gn_tooltip_add_quantity (
        tooltip, gn_curves_name_rival (self),
        gn_benchmark_find_point (curve->advice.rival, point->setting)->energy_j, "J", 0);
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
  /* Such a line stands for its benchmark in every sweep. */
  if (found.point == NULL && self->sweeps->len > 1 && !self->colors_sweeps)
    return tooltip;
  if (self->sweeps->len > 1)
    gn_tooltip_add (tooltip, _ ("Run"), found.curve->entry->label, NULL);
  if (point != NULL)
    describe_point (self, tooltip, found.curve, point);
  if (found.curve->violations->len > 0)
    {
      g_autofree char *note = gn_curve_describe_violations (found.curve);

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
gn_curves_title_chart (GnCurves *self, GnChart *chart, const char *title, const char *subtitle)
{
  g_autofree char *qualified = qualify (self, subtitle);

  gn_chart_set_titles (chart, title, qualified);
}

void
gn_curves_describe_marks (GnCurves *self, GnChart *chart)
{
  gn_chart_set_describe_func (chart, describe, g_object_ref (self), g_object_unref);
}

void
gn_curves_name_ring (GnCurves *self, GnLineChart *chart)
{
  g_autofree char *goal = gn_goal_dup_text (&self->goal);
  /* Translators: a goal such as "least energy within 5% slowdown" */
  g_autofree char *name = g_strdup_printf (_ ("Best: %s"), goal);

  gn_line_chart_name_key (chart, GN_KEY_RING, name);
}

void
gn_curves_name_common_ring (GnCurves *self, GnLineChart *chart)
{
  g_autofree char *goal = gn_goal_dup_text (&self->goal);
  /* Translators: a goal such as "least energy within 5% slowdown" */
  g_autofree char *name = g_strdup_printf (_ ("Best for all: %s"), goal);

  gn_line_chart_name_key (chart, GN_KEY_RING, name);
}
