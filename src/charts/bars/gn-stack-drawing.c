#include "config.h"

#include "charts/bars/gn-stack-drawing.h"

#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MAX_BAR_WIDTH 7.0
#define MIN_SLOT_WITH_GAP 0.4
#define MARKER_SIZE 0.55
#define MIN_WIDTH_WITH_VALUES 3.2
#define BREAK_DEPTH 0.8
#define TEXT_GAP 0.3
#define MAX_LANE_NAME 8.0
#define VALUE_FONT ((GnFont){ .scale = 0.85 })

#define BAR_SHARE 0.72   /* of its slot */
#define GROUP_SHARE 0.84 /* likewise, of several together */
#define LANE_SHARE 0.92  /* of what one of those has */

/* Returns: the left and the width of the bar at @place of @n_places in @slot */
static GnRect
find_column (const GnStackDrawing *self, guint slot, guint place, guint n_places)
{
  double room = gn_axis_map (self->axes.x, 1) - gn_axis_map (self->axes.x, 0);
  double each = room < MIN_SLOT_WITH_GAP * self->em
                    ? room / n_places
                    : fmin ((n_places > 1 ? GROUP_SHARE : BAR_SHARE) * room / n_places,
                            MAX_BAR_WIDTH * self->em);
  double width = n_places > 1 ? LANE_SHARE * each : each;
  double left =
      gn_axis_map (self->axes.x, slot) + (place + 0.5 - n_places / 2.0) * each - width / 2;

  if (gn_scene_get_canvas (self->scene)->on_screen && width >= 1)
    return (GnRect){ .x = round (left), .width = round (left + width) - round (left) };
  return (GnRect){ .x = left, .width = width };
}

static GnRect
find_bar (const GnStackDrawing *self, const GnStackBar *bar)
{
  return self->lanes->len > 0
             ? find_column (self, bar->slot, self->lane_place[bar->lane], self->lanes->len)
             : find_column (self, bar->slot, 0, 1);
}

/* Without a unit, in that of the axis. Returns: (transfer full) */
static char *
format_plain (const GnStackDrawing *self, double value)
{
  return gn_format_number (value * self->axes.y->factor,
                           gn_stack_is_percent (self) ? 2 : self->chart->digits);
}

static void
add_inner_value (const GnStackDrawing *self, double value, GnRect rect, GnColor fill)
{
  g_autofree char *text = self->values == GN_VALUES_ON || self->axes.y->fixed_unit != NULL
                              ? format_plain (self, value)
                              : gn_format_quantity (value, self->chart->unit, self->chart->digits);
  GnFont font = { .scale = VALUE_FONT.scale, .color = gn_color_for_text_on (fill) };

  /* In a bar so narrow that only the shortest numbers fit, they would look scattered. */
  if ((self->values == GN_VALUES_ON || rect.width >= MIN_WIDTH_WITH_VALUES * self->em) &&
      rect.height >= GN_LINE_HEIGHT * self->em &&
      gn_label_measure (self->scene, text, font) + TEXT_GAP * self->em <= rect.width)
    gn_scene_add_label (self->scene, gn_label_new (self->scene, text, font),
                        (GnPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 }, 0.5, 0);
}

/* Returns: the rectangle, which may have no height */
static GnRect
add_block (const GnStackDrawing *self, GnRect column, GnMark mark, const GnLook *look, double from,
           double to)
{
  GnStyle style = gn_look_style_area (look, self->scene);

  column.y = gn_axis_map_clamped (self->axes.y, to);
  column.height = gn_axis_map_clamped (self->axes.y, from) - column.y;
  if (column.height > 0)
    gn_scene_add_rect (self->scene, mark, column, &style);
  return column;
}

/* Sets @label on top of what ends at @top, level or on end. Returns: where that ends in turn */
static double
add_above (const GnStackDrawing *self, GnLabel *label, GnRect column, gboolean is_level, double top)
{
  double length = is_level ? label->height : label->width + TEXT_GAP * self->em;

  gn_scene_add_label (
      self->scene, label,
      (GnPoint){ column.x + column.width / 2, top - (is_level ? length / 2 : TEXT_GAP * self->em) },
      is_level ? 0.5 : 0, is_level ? 0 : -G_PI / 2);
  return top - length;
}

/* What stands on top of the bars: all level, or all on end. */
typedef struct
{
  double widest, height;
  gboolean is_level, fits;
} Captions;

static void
widen (Captions *captions, const GnLabel *label, double column_width)
{
  captions->widest = fmax (captions->widest, label->width);
  captions->height = label->height;
  captions->is_level = captions->widest <= column_width;
  captions->fits = captions->is_level || 0.85 * label->height <= column_width;
}

static double
get_length (const GnStackDrawing *self, const Captions *captions)
{
  return !captions->fits      ? 0
         : captions->is_level ? captions->height
                              : captions->widest + TEXT_GAP * self->em;
}

static GnLabel *
make_lane_label (const GnStackDrawing *self, guint place)
{
  const GnLook *look = &gn_stack_layer_at (self->lanes, place)->look;

  return gn_label_new_fitted (self->scene, look->name,
                              (GnFont){ .scale = VALUE_FONT.scale, .is_typed = look->is_renamed },
                              MAX_LANE_NAME * self->em);
}

static GnLabel *
make_value_label (const GnStackDrawing *self, double value)
{
  g_autofree char *text = format_plain (self, value);

  return gn_label_new (self->scene, text, VALUE_FONT);
}

static guint
count_places (const GnStackDrawing *self)
{
  return MAX (self->chart->form == GN_STACK_PARTS ? gn_stack_count_layers (self) : self->lanes->len,
              1);
}

static Captions
measure_names (const GnStackDrawing *self)
{
  Captions captions = { 0 };

  for (guint i = 0; i < self->lanes->len; i++)
    gn_scene_expect_name (self->scene, gn_stack_layer_at (self->lanes, i)->look.name);
  for (guint i = 0; i < self->lanes->len && self->chart->form == GN_STACK_STACKED; i++)
    {
      g_autoptr (GnLabel) label = make_lane_label (self, i);

      if (label != NULL)
        widen (&captions, label, find_column (self, 0, 0, count_places (self)).width);
    }
  return captions;
}

/* Stacked percents all come to 100. */
static gboolean
shows_totals (const GnStackDrawing *self)
{
  if (self->values == GN_VALUES_AUTO)
    return self->chart->form == GN_STACK_TOTALS;
  return self->values == GN_VALUES_ON &&
         !(gn_stack_is_percent (self) && self->chart->form == GN_STACK_STACKED);
}

static Captions
measure_values (const GnStackDrawing *self)
{
  gboolean has_parts = self->chart->form == GN_STACK_PARTS;
  double width = find_column (self, 0, 0, count_places (self)).width;
  Captions captions = { 0 };

  if (!shows_totals (self))
    return captions;
  for (guint i = 0; i < self->chart->bars->len; i++)
    for (guint j = 0; j < (has_parts ? gn_stack_count_layers (self) : 1); j++)
      {
        g_autoptr (GnLabel) label = make_value_label (
            self, has_parts ? gn_stack_get_pieces (self, i)[j].value
                            : gn_stack_bar_get_total (gn_stack_chart_get_bar (self->chart, i)));

        widen (&captions, label, width);
      }
  captions.fits &= captions.is_level || self->values == GN_VALUES_ON;
  return captions;
}

/* A slanted gap near its top says that the range cuts a bar short. */
static void
add_break (const GnStackDrawing *self, GnRect column)
{
  double y = self->axes.y->end + BREAK_DEPTH * self->em, rise = BREAK_DEPTH * self->em / 3;
  double right = column.x + column.width;
  GnPoint corners[] = {
    { column.x, y + rise }, { right, y - rise }, { right, y }, { column.x, y + 2 * rise }
  };

  gn_scene_add_line (self->scene, GN_NO_MARK, corners, G_N_ELEMENTS (corners),
                     &(GnStyle){ .fill = gn_scene_get_theme (self->scene)->background });
  for (gsize i = 0; i < G_N_ELEMENTS (corners); i += 2)
    gn_scene_add_line (self->scene, GN_NO_MARK, &corners[i], 2,
                       &(GnStyle){ .stroke = gn_scene_get_theme (self->scene)->text });
}

/* Adds what stands at the top of a bar of @value, which is written as @stated.
 * Returns: where that ends */
static double
add_summit (const GnStackDrawing *self, GnRect column, double value, double stated, double error,
            const Captions *values)
{
  const GnAxis *y = self->axes.y;
  double middle = column.x + column.width / 2, top = gn_axis_map_clamped (y, value + error);

  if (value > y->fixed_max)
    add_break (self, column);
  else if (error > 0)
    gn_scene_add_error_bar (self->scene,
                            (GnPoint){ middle, gn_axis_map_clamped (y, value - error) },
                            (GnPoint){ middle, top }, gn_scene_get_theme (self->scene)->text);
  if (!values->fits || value <= 0)
    return top;
  return add_above (self, make_value_label (self, stated), column, values->is_level, top);
}

/* Sets a piece off from the one below it, whatever becomes of their colours in print. */
static void
add_seam (const GnStackDrawing *self, GnRect piece, double base)
{
  const GnCanvas *canvas = gn_scene_get_canvas (self->scene);
  double y = piece.y + piece.height, width = 0.7 * gn_scene_get_hairline (self->scene);

  if (base > 0 && !canvas->on_screen && !canvas->is_gray && piece.height > 4 * width)
    gn_scene_add_line (self->scene, GN_NO_MARK,
                       (GnPoint[]){ { piece.x, y }, { piece.x + piece.width, y } }, 2,
                       &(GnStyle){ .stroke = gn_scene_get_theme (self->scene)->background, width });
}

static void
add_stack (const GnStackDrawing *self, guint index, GnRect column)
{
  const GnStackBar *bar = gn_stack_chart_get_bar (self->chart, index);
  double clear_from = gn_axis_map_clamped (self->axes.y, bar->height - bar->error) +
                      (bar->height > self->axes.y->fixed_max ? 2 * BREAK_DEPTH * self->em : 0);
  double base = 0;

  for (guint i = 0; i < gn_stack_count_layers (self); i++)
    {
      const GnStackLayer *layer = gn_stack_layer_at (self->parts.layers, i);
      const GnStackPiece *piece = &gn_stack_get_pieces (self, index)[i];
      GnRect rect = add_block (self, column, (GnMark){ piece->item, layer->group }, &layer->look,
                               base, base + piece->value);

      add_seam (self, rect, base);
      base += piece->value;
      /* Nothing may strike through a number. */
      if (self->values != GN_VALUES_OFF && self->chart->line_quantity == NULL &&
          layer->look.hatch == GN_HATCH_NONE && rect.y + (rect.height - self->em) / 2 >= clear_from)
        add_inner_value (self, piece->value, rect, layer->look.color);
    }
}

static void
add_parts (const GnStackDrawing *self, guint index, const Captions *values)
{
  for (guint i = 0; i < gn_stack_count_layers (self); i++)
    {
      const GnStackLayer *layer = gn_stack_layer_at (self->parts.layers, i);
      const GnStackPiece *piece = &gn_stack_get_pieces (self, index)[i];
      GnRect column = find_column (self, gn_stack_chart_get_bar (self->chart, index)->slot, i,
                                   gn_stack_count_layers (self));

      add_block (self, column, (GnMark){ piece->item, layer->group }, &layer->look, 0,
                 piece->value);
      add_summit (self, column, piece->value, piece->value, piece->error, values);
    }
}

static void
add_bar (const GnStackDrawing *self, guint index, const Captions *values, const Captions *names)
{
  const GnStackBar *bar = gn_stack_chart_get_bar (self->chart, index);
  guint place = self->lanes->len > 0 ? self->lane_place[bar->lane] : 0;
  GnRect column = find_bar (self, bar);
  GnLabel *name;
  double top;

  if (self->chart->form == GN_STACK_PARTS)
    {
      add_parts (self, index, values);
      return;
    }
  if (self->chart->form == GN_STACK_TOTALS)
    add_block (self, column, (GnMark){ bar->item, gn_stack_layer_at (self->lanes, place)->group },
               &gn_stack_layer_at (self->lanes, place)->look, 0, bar->height);
  else
    add_stack (self, index, column);
  top = add_summit (self, column, bar->height, gn_stack_bar_get_total (bar), bar->error, values);
  if (names->fits && (name = make_lane_label (self, place)) != NULL)
    add_above (self, name, column, names->is_level, top);
}

static void
add_line (const GnStackDrawing *self)
{
  GnStackChart *chart = self->chart;
  const GnAxes *axes = &self->axes;
  guint n_points = chart->bars->len;
  g_autofree GnPoint *points = g_new (GnPoint, n_points);
  GnMark mark = { GN_NONE, chart->series->len };
  GnStyle line = {
    .stroke = self->line.color, self->line.line_width, self->line.dash, .is_accessory = TRUE
  };
  GnStyle marker = { .fill = self->line.color,
                     .stroke = gn_scene_get_theme (self->scene)->background };
  double slot = gn_axis_map (axes->x, 1) - gn_axis_map (axes->x, 0);

  for (guint i = 0; i < n_points; i++)
    {
      double value = gn_stack_chart_get_bar (chart, i)->line_value;

      points[i] =
          (GnPoint){ gn_axis_shows (axes->x, i) ? gn_axis_map (axes->x, i) : NAN,
                     gn_axis_shows (axes->y2, value) ? gn_axis_map (axes->y2, value) : NAN };
    }
  for (guint each = 0; each < chart->n_lines; each++)
    {
      g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (GnPoint));

      for (guint i = 0; i < n_points; i++)
        if (gn_stack_chart_get_bar (chart, i)->line == each)
          g_array_append_val (own, points[i]);
      gn_scene_add_line (self->scene, mark, (gconstpointer) own->data, own->len, &line);
    }
  for (guint i = 0; i < n_points && slot >= MARKER_SIZE * self->em; i++)
    {
      mark.item = gn_stack_chart_get_bar (chart, i)->item;
      gn_scene_add_marker (self->scene, mark, self->line.marker, points[i], MARKER_SIZE * self->em,
                           &marker);
    }
}

void
gn_stack_add_plot (GnStackDrawing *self, GnRect area)
{
  GnAxis *y = self->axes.y;
  Captions values, names;
  GnRect plot;

  if (!gn_axes_measure (&self->axes, self->scene, area, &plot))
    {
      gn_scene_give_up (self->scene, area);
      return;
    }
  values = measure_values (self);
  names = measure_names (self);
  y->end_room = get_length (self, &values) + get_length (self, &names);
  y->is_tight = y->end_room > 0 && y->kind == GN_AXIS_LINEAR;
  if (y->end_room > plot.height / 2 || !gn_axes_measure (&self->axes, self->scene, area, &plot))
    {
      gn_scene_give_up (self->scene, area);
      return;
    }
  if (names.widest > 0 && !names.fits)
    gn_scene_set_incomplete (self->scene);

  gn_axes_add (&self->axes, self->scene, area, plot);
  gn_scene_add_viewport (self->scene, &(GnViewport){ plot, gn_axis_get_map (self->axes.x) });
  for (guint i = 0; i < self->chart->bars->len; i++)
    if (gn_axis_shows (self->axes.x, gn_stack_chart_get_bar (self->chart, i)->slot))
      add_bar (self, i, &values, &names);
  if (self->axes.y2 != NULL)
    add_line (self);
}
