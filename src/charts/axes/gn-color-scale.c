#include "config.h"

#include "charts/axes/gn-color-scale.h"

#include <math.h>

#include "charts/axes/gn-axis.h"

/* Lengths are in font sizes. */
#define GAP 0.9
#define BAR_WIDTH 0.8
#define TICK_GAP 0.35
#define TICK_SPACING 3.2
#define LABEL_ROOM 1.6
#define END_ROOM 0.6 /* for a pointed end, and half a tick's text */

#define N_SHADES 64
#define TICK_FONT ((GnFont){ .scale = 0.92 })

GnColor
gn_color_scale_map (const GnColorScale *self, double value, gboolean dark)
{
  static const GnColor less = { 0, 0.447, 0.698, 1 }, more = { 0.835, 0.369, 0, 1 };
  static const GnColor pale = { 0.969, 0.969, 0.969, 1 }, dim = { 0.2, 0.2, 0.21, 1 };
  double from = self->is_diverging ? self->centre : self->min;
  double to = self->is_diverging && value < from ? self->min : self->max;
  double amount = to != from ? CLAMP ((value - from) / (to - from), 0, 1) : 0;

  if (isnan (value))
    return (GnColor){ 0 };
  /* Both ends of the colours print as one gray. */
  if (self->is_diverging && self->is_gray)
    return gn_color_from_tone ((GnTone){ 0.62 + (dark == (value < from) ? -0.36 : 0.36) * amount });
  if (self->is_diverging)
    return gn_color_mix (dark ? dim : pale, value < from ? less : more, amount);
  return gn_color_from_tone ((GnTone){ dark ? 0.3 + 0.6 * amount : 0.96 - 0.6 * amount,
                                       0.03 + 0.1 * amount,
                                       dark ? 270 - 110 * amount : 160 + 110 * amount });
}

static GnAxis *
make_axis (const GnColorScale *self, double bottom, double height, double em)
{
  GnAxis *axis = gn_axis_new (GN_AXIS_LINEAR, self->quantity, self->unit);

  axis->is_tight = TRUE;
  axis->start_room = axis->end_room = END_ROOM * em;
  gn_axis_include (axis, self->min);
  gn_axis_include (axis, self->max);
  gn_axis_fit (axis, bottom, bottom - height, TICK_SPACING * em);
  return axis;
}

double
gn_color_scale_measure_bar (const GnColorScale *self, GnScene *scene, double height)
{
  double em = gn_scene_get_em (scene);
  g_autoptr (GnAxis) axis = make_axis (self, height, height, em);
  double widest = 0;

  for (guint i = 0; i < axis->ticks->len; i++)
    widest = fmax (
        widest, gn_label_measure (scene, g_array_index (axis->ticks, GnTick, i).text, TICK_FONT));
  return widest + (GAP + BAR_WIDTH + TICK_GAP + LABEL_ROOM) * em;
}

static void
add_pointed_end (GnScene *scene, double x, double width, double y, double rise, GnColor color)
{
  GnPoint corners[] = { { x, y }, { x + width / 2, y - rise }, { x + width, y } };

  gn_scene_add_line (scene, GN_NO_MARK, corners, 3, &(GnStyle){ .fill = color });
}

static void
add_ticks (const GnAxis *axis, GnScene *scene, double x, double room)
{
  double previous = INFINITY;

  for (guint i = 0; i < axis->ticks->len; i++)
    {
      const GnTick *tick = &g_array_index (axis->ticks, GnTick, i);
      g_autoptr (GnLabel) label = gn_label_new (scene, tick->text, TICK_FONT);
      double y = gn_axis_map (axis, tick->value);

      if (previous - y < label->height || label->width > room + 1e-6)
        continue;
      previous = y;
      gn_scene_add_label (scene, g_steal_pointer (&label), (GnPoint){ x, y }, 0, 0);
    }
}

void
gn_color_scale_add_bar (const GnColorScale *self, GnScene *scene, GnRect area, double data_min,
                        double data_max)
{
  double em = gn_scene_get_em (scene);
  gboolean dark = gn_scene_get_canvas (scene)->dark;
  g_autoptr (GnAxis) axis = make_axis (self, area.y + area.height, area.height, em);
  double x = area.x + GAP * em, width = BAR_WIDTH * em, length = axis->start - axis->end;
  double text_x = x + width + TICK_GAP * em, right = area.x + area.width;

  /* Each shade runs on under the next, so that no seams show. */
  for (int i = 0; i < N_SHADES; i++)
    {
      double value = axis->min + (axis->max - axis->min) * (i + 0.5) / N_SHADES;
      GnRect rect = { x, axis->start - length * i / N_SHADES, width,
                      -length * MIN (4, N_SHADES - i) / N_SHADES };

      gn_scene_add_rect (scene, GN_NO_MARK, rect,
                         &(GnStyle){ .fill = gn_color_scale_map (self, value, dark) });
    }
  if (data_max > self->max)
    add_pointed_end (scene, x, width, axis->end, END_ROOM * em,
                     gn_color_scale_map (self, self->max, dark));
  if (data_min < self->min)
    add_pointed_end (scene, x, width, axis->start, -END_ROOM * em,
                     gn_color_scale_map (self, self->min, dark));

  add_ticks (axis, scene, text_x, right - text_x - GN_LINE_HEIGHT * em);
  if (axis->label != NULL)
    gn_scene_add_label (
        scene, gn_label_new_essential (scene, axis->label, GN_PLAIN_FONT, area.height),
        (GnPoint){ right - GN_LINE_HEIGHT * em / 2, area.y + area.height / 2 }, 0.5, -G_PI / 2);
}
