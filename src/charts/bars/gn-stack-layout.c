/* Settles the looks, the key and the ranges of stacked bars. */

#include "config.h"

#include "charts/bars/gn-stack-drawing.h"
#include "charts/scene/gn-legend.h"

/* Lengths are in font sizes. */
#define MAX_SLOT 16.0
#define LINE_WIDTH 0.13

/* Rounded percents add up to a little more than 100, which is no reason for a longer axis. */
#define FULL_PERCENT 101

static GnStackPiece *
make_pieces (const GnStackDrawing *self)
{
  GnStackChart *chart = self->chart;
  GnStackPiece *pieces =
      g_new0 (GnStackPiece, (gsize) chart->bars->len * gn_stack_count_layers (self) + 1);

  for (guint i = 0; i < chart->segments->len && gn_stack_count_layers (self) > 0; i++)
    {
      const GnStackSegment *segment = gn_stack_chart_get_segment (chart, i);
      guint layer = self->parts.layer_of[segment->mark.group];
      GnStackPiece *piece;

      if (layer == GN_NONE)
        continue;
      piece = &pieces[(gsize) segment->bar * gn_stack_count_layers (self) + layer];
      piece->value += segment->value;
      piece->item = segment->mark.item;
      if (gn_stack_layer_at (self->parts.layers, layer)->group != GN_GROUP_TAIL)
        piece->error = segment->error;
    }
  return pieces;
}

static int
compare_lanes (gconstpointer a, gconstpointer b, gpointer figure)
{
  return GN_COMPARE (gn_figure_get_rank (figure, ((const GnStackLayer *) a)->look.name),
                     gn_figure_get_rank (figure, ((const GnStackLayer *) b)->look.name));
}

static void
make_lanes (GnStackDrawing *self)
{
  GnStackChart *chart = self->chart;
  guint first_group = chart->series->len + 1;

  for (guint i = 0; i < chart->lanes->len; i++)
    {
      GnStyle style = gn_scene_style_area (self->scene, gn_palette_rank_style (i));
      GnStackLayer lane = { first_group + i, { chart->lanes->pdata[i], style.fill, style.hatch } };

      g_array_append_val (self->lanes, lane);
    }
  g_array_sort_with_data (self->lanes, compare_lanes, gn_scene_get_figure (self->scene));
  for (guint i = 0; i < self->lanes->len; i++)
    {
      GnStackLayer *lane = &g_array_index (self->lanes, GnStackLayer, i);

      self->lane_place[lane->group - first_group] = i;
      lane->look =
          gn_scene_dress_series (self->scene, lane->group, lane->look, GN_HAS_AREA | GN_HAS_ORDER);
    }
}

/* The screen lists what is switched off too. */
static void
list_parts (const GnStackDrawing *self, GArray *entries)
{
  g_autoptr (GArray) order = gn_stack_chart_order_series (self->chart, NULL);
  gboolean on_screen = gn_scene_get_canvas (self->scene)->on_screen;
  guint n_parts = on_screen ? order->len : gn_stack_count_layers (self);

  for (guint i = 0; i < n_parts; i++)
    {
      guint series = on_screen ? g_array_index (order, guint, i) : GN_NONE;
      GnStackLayer layer =
          on_screen
              ? (GnStackLayer){ series, gn_stack_chart_get_look (self->chart, self->scene, series) }
              : *gn_stack_layer_at (self->parts.layers, i);
      GnLegendEntry entry =
          gn_legend_entry_for (self->scene, layer.group, &layer.look, GN_SWATCH_BOX);

      entry.is_stacked = self->chart->form == GN_STACK_STACKED;
      entry.is_off = on_screen && gn_stack_chart_get_series (self->chart, series)->is_off;
      g_array_append_val (entries, entry);
    }
}

static void
add_legend (const GnStackDrawing *self, GnRect *area)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (GnLegendEntry));
  GnStackChart *chart = self->chart;
  GnLegendEntry entry;

  if (chart->form != GN_STACK_TOTALS)
    list_parts (self, entries);
  for (guint i = 0; i < self->lanes->len && chart->form == GN_STACK_TOTALS; i++)
    {
      entry = gn_legend_entry_for (self->scene, gn_stack_layer_at (self->lanes, i)->group,
                                   &gn_stack_layer_at (self->lanes, i)->look, GN_SWATCH_BOX);
      g_array_append_val (entries, entry);
    }
  entry =
      gn_legend_entry_for (self->scene, chart->series->len, &self->line, GN_SWATCH_LINE_AND_MARKER);
  if (chart->line_quantity != NULL)
    g_array_append_val (entries, entry);
  if (chart->error_name != NULL)
    {
      entry = gn_legend_entry_for_errors (self->scene, chart->error_name);
      g_array_append_val (entries, entry);
    }
  gn_legend_add (self->scene, gn_figure_get_legend (gn_scene_get_figure (self->scene)),
                 (gconstpointer) entries->data, entries->len, 0, area);
}

static void
include_bars (const GnStackDrawing *self, GnAxis *y2)
{
  GnStackChart *chart = self->chart;
  GnAxis *y = self->axes.y;

  gn_axis_include_base (y, 0);
  gn_axis_include_base (y2, 0);
  for (guint i = 0; i < chart->bars->len; i++)
    {
      const GnStackBar *bar = gn_stack_chart_get_bar (chart, i);

      if (!gn_axis_shows (self->axes.x, bar->slot))
        continue;
      gn_axis_include (y2, bar->line_value);
      if (chart->form != GN_STACK_PARTS)
        gn_axis_include (y, gn_stack_is_percent (self) && bar->height < FULL_PERCENT
                                ? fmin (bar->height, 100)
                                : bar->height + bar->error);
      for (guint j = 0; j < (chart->form == GN_STACK_PARTS ? gn_stack_count_layers (self)
                                                           : MIN (gn_stack_count_layers (self), 1));
           j++)
        gn_axis_include_base (
            y, gn_stack_get_pieces (self, i)[j].value +
                   (chart->form == GN_STACK_PARTS ? gn_stack_get_pieces (self, i)[j].error : 0));
    }
  /* On a log axis, the lowest bar would start where it ends. */
  gn_axis_include_base (y, y->kind == GN_AXIS_LOG ? y->data_min / 1.5 : NAN);
}

static void
drawing_clear (GnStackDrawing *self)
{
  gn_stack_layers_clear (&self->parts);
  g_array_unref (self->lanes);
  g_free (self->lane_place);
  g_free (self->pieces);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnStackDrawing, drawing_clear)

void
gn_stack_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnStackChart *stacks = GN_STACK_CHART (chart);
  g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_CATEGORIES, stacks->x_quantity, NULL);
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_LINEAR, stacks->quantity, stacks->unit);
  g_autoptr (GnAxis) y2 = gn_axis_new (GN_AXIS_LINEAR, stacks->line_quantity, stacks->line_unit);
  g_auto (GnStackDrawing) self = {
    stacks,
    scene,
    gn_scene_get_em (scene),
    { x, y, stacks->line_quantity != NULL ? y2 : NULL },
    gn_figure_get_choice (figure, "values"),
    .lanes = g_array_new (FALSE, FALSE, sizeof (GnStackLayer)),
    .lane_place = g_new (guint, stacks->lanes->len),
  };
  double spare = area.width - (stacks->bars->len + 2) * MAX_SLOT * self.em;

  x->categories = (const char *const *) stacks->names->pdata;
  x->n_categories = stacks->names->len;
  gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL);
  gn_axis_apply_figure (y, figure, GN_AXIS_Y | GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE);
  gn_axis_apply_figure (y2, figure, GN_AXIS_Y);
  gn_axis_zoom (x, figure);

  if (stacks->form != GN_STACK_TOTALS)
    self.parts = gn_stack_layers_make (stacks, scene, x, y);
  make_lanes (&self);
  self.pieces = make_pieces (&self);
  self.line =
      gn_scene_dress_series (scene, stacks->series->len,
                             (GnLook){ stacks->line_quantity, gn_scene_get_theme (scene)->text,
                                       .line_width = LINE_WIDTH * self.em },
                             GN_HAS_LINE | GN_HAS_MARKER);
  include_bars (&self, y2);

  /* In a wide window, a few bars stay near their axis and their legend. */
  if (gn_scene_get_canvas (scene)->on_screen && spare > 0)
    area = (GnRect){ area.x + spare / 2, area.y, area.width - spare, area.height };
  add_legend (&self, &area);
  gn_stack_add_plot (&self, area);
}
