/* The loads of a run's classes as bars, as lines or as a heat map.
 *
 * With bars and lines, a mark's group is the class. The item of a class's highest load is its row
 * in the summary; that of any other load lies past all rows, by the load's index.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-heat-map.h"
#include "charts/lines/gn-line-chart.h"
#include "model/gn-format.h"
#include "views/balance/gn-class-loads.h"

guint
gn_class_loads_find_class (GnClassLoads *self, GnMark mark)
{
  guint index = self->chart == GN_LOAD_CHART_HEAT_MAP ? mark.item : mark.group;

  return index < self->classes->len ? index : GN_NONE;
}

static guint
find_load (GnClassLoads *self, GnMark mark)
{
  if (self->chart == GN_LOAD_CHART_HEAT_MAP)
    return mark.group;
  if (mark.item == GN_NONE)
    return GN_NONE;
  return mark.item < self->classes->len ? gn_class_loads_get (self, mark.group)->max_index
                                        : mark.item - self->classes->len;
}

static const char *
name_extreme (guint index)
{
  return index == 0 ? _ ("Highest rank") : _ ("Lowest rank");
}

static void
describe_load (GnClassLoads *self, GnTooltip *tooltip, guint class_index, guint index)
{
  double load = gn_class_loads_get_load (self, class_index, index);
  g_autofree char *rank = g_strdup_printf ("%u", index);

  if (self->is_per_rank)
    gn_tooltip_add (tooltip, _ ("Rank"), rank, gn_class_loads_get_host (self, index));
  gn_tooltip_add_quantity (tooltip, self->is_per_rank ? _ ("Time / mean") : name_extreme (index),
                           load, "", 0);
  gn_tooltip_add_quantity (tooltip, _ ("Time"),
                           load * gn_class_loads_get (self, class_index)->share->seconds, "s", 2);
  gn_tooltip_end_section (tooltip);
}

static GnTooltip *
describe (gpointer data, GnMark mark)
{
  GnClassLoads *self = data;
  guint class_index = gn_class_loads_find_class (self, mark);
  const GnBalance *balance;
  g_autofree char *seconds = NULL;
  g_autofree char *percent = NULL;
  GnTooltip *tooltip;

  if (class_index == GN_NONE)
    return NULL;

  balance = gn_class_loads_get (self, class_index);
  seconds = gn_format_quantity (balance->share->seconds, "s", 0);
  percent = gn_format_percent (balance->share->percent);
  tooltip = gn_tooltip_new (balance->share->name);
  if (find_load (self, mark) != GN_NONE)
    describe_load (self, tooltip, class_index, find_load (self, mark));
  gn_tooltip_add (tooltip, _ ("Mean over ranks"), seconds, percent);
  gn_tooltip_add_quantity (tooltip, _ ("Balance would save"), balance->saving, "s", 2);
  if (balance->is_waiting)
    gn_tooltip_add_note (tooltip, _ ("This is waiting, so the slow rank has the least of it."));
  return tooltip;
}

/* Returns: (transfer full): "3 · node12" for each rank, or the names of the two extremes */
static GStrv
name_loads (GnClassLoads *self)
{
  GStrv names = g_new0 (char *, self->n_loads + 1);

  for (guint i = 0; i < self->n_loads; i++)
    {
      const char *host = gn_class_loads_get_host (self, i);

      if (!self->is_per_rank)
        names[i] = g_strdup (name_extreme (i));
      else
        names[i] = host != NULL ? g_strdup_printf ("%s · %u", host, i) : g_strdup_printf ("%u", i);
    }
  return names;
}

static void
set_x_axis (GnClassLoads *self, GnLineChart *chart)
{
  g_auto (GStrv) names = NULL;
  GnLineAxis axis = { GN_AXIS_LINEAR, self->is_per_rank ? _ ("Rank") : NULL, .is_whole = TRUE };

  if (self->chart == GN_LOAD_CHART_BARS || !self->is_per_rank)
    {
      names = name_loads (self);
      axis.kind = GN_AXIS_CATEGORIES;
      axis.categories = (const char *const *) names;
      if (gn_class_loads_get_host (self, 0) != NULL)
        axis.quantity = _ ("Host · rank");
    }
  gn_line_chart_set_x_axis (chart, 0, &axis);
}

static void
add_series (GnClassLoads *self, GnLineChart *chart, guint class_index)
{
  const GnBalance *balance = gn_class_loads_get (self, class_index);
  g_autofree char *percent = gn_format_percent (balance->share->percent);
  g_autofree char *name = gn_class_loads_dup_name (self, class_index);
  GnSeries series = {
    name,
    percent,
    self->styles[class_index],
    .draw = self->chart == GN_LOAD_CHART_BARS ? GN_DRAW_BARS : GN_DRAW_LINE_AND_POINTS,
    .base = 1,
    .is_off = !self->is_shown[class_index],
  };

  gn_line_chart_add_series (chart, &series);
  for (guint i = 0; i < self->n_loads && !series.is_off; i++)
    gn_line_chart_add_point (
        chart, 0, class_index,
        &(GnLinePoint){ i, gn_class_loads_get_load (self, class_index, i),
                        i == balance->max_index ? class_index : self->classes->len + i });
}

static GnChart *
make_line_chart (GnClassLoads *self)
{
  GnLineChart *chart = gn_line_chart_new (self->classes->len > 0, 1);

  if (self->classes->len == 0)
    return GN_CHART (chart);

  set_x_axis (self, chart);
  gn_line_chart_set_y_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Time / mean"), "" });
  gn_line_chart_add_band (chart, 0, GN_BALANCED_MIN, GN_BALANCED_MAX);
  /* xgettext:no-c-format */
  gn_line_chart_name_key (chart, GN_KEY_BAND, _ ("Within 10% of the mean"));
  gn_line_chart_add_guide (chart, 0, &(GnGuide){ NAN, 1, NAN, 1, .is_solid = TRUE });
  for (guint i = 0; i < self->classes->len; i++)
    add_series (self, chart, i);
  return GN_CHART (chart);
}

/* How far from 1 the colours reach: far enough that balanced loads stay pale, and never past 0, so
 * that one wild load does not bleach the rest. */
static double
find_reach (GnClassLoads *self)
{
  double reach = 2 * (GN_BALANCED_MAX - 1);

  for (guint i = 0; i < self->classes->len; i++)
    if (self->is_shown[i])
      reach = fmax (reach, fmax (gn_class_loads_get (self, i)->max - 1,
                                 1 - gn_class_loads_get (self, i)->min));
  return fmin (reach, 1);
}

static GnChart *
make_heat_map (GnClassLoads *self)
{
  double reach = find_reach (self);
  GnColorScale scale = { _ ("Time / mean"), "", 0, TRUE, 1, 1 - reach, 1 + reach };
  g_auto (GStrv) names = self->is_per_rank ? NULL : name_loads (self);
  GnHeatMap *map = gn_heat_map_new (self->is_per_rank ? _ ("Rank") : NULL, self->n_loads,
                                    (const char *const *) names, &scale);
  g_autofree double *values = g_new (double, self->n_loads);

  for (guint i = 0; i < self->classes->len; i++)
    {
      const GnShare *share = gn_class_loads_get (self, i)->share;
      g_autofree char *percent = gn_format_percent (share->percent);
      g_autofree char *class_name = gn_class_loads_dup_name (self, i);
      /* The colours do not tell a small class from a large one. */
      g_autofree char *name = g_strdup_printf ("%s · %s", class_name, percent);

      if (!self->is_shown[i])
        continue;
      for (guint j = 0; j < self->n_loads; j++)
        values[j] = gn_class_loads_get_load (self, i, j);
      gn_heat_map_add_row (map, i, name, values);
    }
  return GN_CHART (map);
}

GnChart *
gn_class_loads_make_chart (GnClassLoads *self)
{
  GnChart *chart =
      self->chart == GN_LOAD_CHART_HEAT_MAP ? make_heat_map (self) : make_line_chart (self);

  gn_chart_set_describe_func (chart, describe, g_object_ref (self), g_object_unref);
  return chart;
}
