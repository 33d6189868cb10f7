/* In what order the parts of stacked bars lie, how they look, and which are too thin for a figure
 * to name. */

#include "config.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-stack-chart-private.h"

/* Of the tallest bar: under a millimetre in one column of a paper. */
#define SLIVER_SHARE 0.015
#define MIN_SLIVERS 2

typedef struct
{
  guint series, rank;
  gboolean is_rest;
  double weight;
} Candidate;

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a, *second = b;

  if (first->rank != second->rank)
    return GN_COMPARE (first->rank, second->rank);
  if (first->is_rest != second->is_rest)
    return first->is_rest - second->is_rest;
  return GN_COMPARE (second->weight, first->weight);
}

GArray *
gn_stack_chart_order_series (GnStackChart *self, GnFigure *figure)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->series->len; i++)
    {
      const GnStackSeries *series = gn_stack_chart_get_series (self, i);
      Candidate candidate = { i, gn_figure_get_rank (figure, series->name),
                              series->style == GN_STACK_GREY, series->weight };

      g_array_append_val (candidates, candidate);
    }
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++)
    g_array_append_val (order, g_array_index (candidates, Candidate, i).series);
  return order;
}

GnLook
gn_stack_chart_get_look (GnStackChart *self, GnScene *scene, guint index)
{
  const GnStackSeries *series = gn_stack_chart_get_series (self, index);
  GnStyle style = series->style == GN_STACK_GREY
                      ? (GnStyle){ .fill = gn_scene_get_theme (scene)->neutral }
                      : gn_scene_style_area (scene, series->style);

  return (GnLook){ series->name, style.fill, style.hatch };
}

/* The screen keeps them all, as its legend switches each on and off, and so does a log axis. A part
 * that the user has named is wanted, however thin.
 * Returns: (transfer full): for each series, whether it joins the others of its kind */
static gboolean *
find_slivers (GnStackChart *self, GnScene *scene, const GnAxis *x, const GnAxis *y,
              guint *n_slivers)
{
  gboolean *is_sliver = g_new0 (gboolean, self->series->len);
  g_autofree double *thickest = g_new0 (double, self->series->len);
  double tallest = 0;

  *n_slivers = 0;
  if (gn_scene_get_canvas (scene)->on_screen || y->kind == GN_AXIS_LOG)
    return is_sliver;
  for (guint i = 0; i < self->segments->len; i++)
    {
      const GnStackSegment *segment = gn_stack_chart_get_segment (self, i);
      const GnStackBar *bar = gn_stack_chart_get_bar (self, segment->bar);

      if (!gn_axis_shows (x, bar->slot))
        continue;
      thickest[segment->mark.group] = fmax (thickest[segment->mark.group], segment->value);
      tallest = fmax (tallest, fmin (bar->height, y->fixed_max));
    }
  for (guint i = 0; i < self->series->len; i++)
    {
      const GnStackSeries *series = gn_stack_chart_get_series (self, i);

      is_sliver[i] = !series->is_off && thickest[i] < SLIVER_SHARE * tallest &&
                     !gn_scene_is_dressed (scene, series->name);
      *n_slivers += is_sliver[i];
    }
  return is_sliver;
}

static void
add_layer (GnStackLayers *self, GnScene *scene, guint32 group, GnLook look, GnTraits traits)
{
  GnStackLayer layer = { group, gn_scene_dress_series (scene, group, look, traits) };

  g_array_append_val (self->layers, layer);
}

GnStackLayers
gn_stack_layers_make (GnStackChart *chart, GnScene *scene, const GnAxis *x, const GnAxis *y)
{
  GnStackLayers self = { g_array_new (FALSE, FALSE, sizeof (GnStackLayer)),
                         g_new (guint, chart->series->len) };
  g_autoptr (GArray) order = gn_stack_chart_order_series (chart, gn_scene_get_figure (scene));
  guint n_slivers;
  g_autofree gboolean *is_sliver = find_slivers (chart, scene, x, y, &n_slivers);

  for (guint i = 0; i < order->len; i++)
    {
      guint series = g_array_index (order, guint, i);
      gboolean is_drawn = !gn_stack_chart_get_series (chart, series)->is_off &&
                          !(is_sliver[series] && n_slivers >= MIN_SLIVERS);

      self.layer_of[series] = is_drawn ? self.layers->len : GN_NONE;
      if (is_drawn)
        add_layer (&self, scene, series, gn_stack_chart_get_look (chart, scene, series),
                   GN_HAS_AREA | GN_HAS_ORDER);
    }
  if (n_slivers < MIN_SLIVERS)
    return self;

  for (guint i = 0; i < chart->series->len; i++)
    if (is_sliver[i])
      self.layer_of[i] = self.layers->len;
  self.sliver_name =
      g_strdup_printf (ngettext ("%u smaller part", "%u smaller parts", n_slivers), n_slivers);
  add_layer (&self, scene, GN_GROUP_TAIL,
             (GnLook){ self.sliver_name, gn_scene_get_theme (scene)->axis }, GN_HAS_AREA);
  return self;
}

void
gn_stack_layers_clear (GnStackLayers *self)
{
  g_clear_pointer (&self->layers, g_array_unref);
  g_free (self->layer_of);
  g_free (self->sliver_name);
}
