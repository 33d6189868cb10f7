/* The diagram is laid out along its flow and across it, and only then turned onto the canvas. Along
 * the flow there are four stages: the cores, L1 beside the LDS, L2 and the memory.
 */

#include "config.h"

#include "charts/gpu/gn-memory-chart-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-color-scale.h"
#include "charts/scene/gn-targets.h"

/* Lengths are in font sizes. */
#define LINE 1.25
#define PADDING 0.55
#define SPACE 0.4 /* between words, arrows and their labels */
#define LANE_GAP 1.0
#define MIN_ARROW_LENGTH 3.8
#define MIN_SHAFT 0.12
#define UNKNOWN_SHAFT 0.5
#define LEAST_WIDEST_SHAFT 1.3
#define MOST_WIDEST_SHAFT 3.2
#define DASHED_WIDTH 0.09
#define HEAD_LENGTH 0.9
#define HEAD_OVERHANG 0.42
#define KEY_HEIGHT 13.0
#define WIDE_DIAGRAM 52.0

#define MAX_STRETCH 1.9
#define SMALL 0.92
#define N_STAGES 4

static const guint stages[GN_N_UNITS] = { 0, 1, 1, 2, 3 };

typedef struct
{
  double along, across;
} Size;

typedef struct
{
  double start, length;
} Span;

typedef struct
{
  GnMemoryChart *chart;
  GnScene *scene;
  double em;
  gboolean is_upright;
  GnColorScale scale;
  double top_rate, widest_shaft;

  /* The least room, until the diagram is fitted. */
  double box_length, arrow_length;
  double lanes[2]; /* that of L1, and that of the LDS */

  GnPoint origin;
} Diagram;

static Size
turn (const Diagram *self, double width, double height)
{
  return self->is_upright ? (Size){ height, width } : (Size){ width, height };
}

static GnPoint
map (const Diagram *self, double along, double across)
{
  Size turned = turn (self, along, across);

  return (GnPoint){ self->origin.x + turned.along, self->origin.y + turned.across };
}

static GnFont
get_change_font (const Diagram *self, const GnReading *reading)
{
  return (GnFont){
    SMALL, TRUE, gn_color_for_change (reading->direction, gn_scene_get_canvas (self->scene)->dark)
  };
}

static const char *
get_name (const Diagram *self, const GnUnitBox *unit, const GnRect *box, GnFont *font)
{
  *font = (GnFont){ .bold = TRUE };
  return gn_scene_rename (self->scene, GN_NONE, unit->name, box, &font->is_typed);
}

static double
measure_change (const Diagram *self, const GnReading *reading)
{
  return reading->change != NULL
             ? gn_label_measure (self->scene, reading->change, get_change_font (self, reading))
             : 0;
}

static double
measure_fact (const Diagram *self, const GnReading *fact)
{
  return gn_label_measure (self->scene, fact->text, GN_PLAIN_FONT) + measure_change (self, fact) +
         (fact->change != NULL ? SPACE * self->em : 0);
}

static guint
count_facts (const GnUnitBox *unit)
{
  guint n = 0;

  while (n < GN_UNIT_FACTS && unit->facts[n].text != NULL)
    n++;
  return n;
}

static Size
measure_box (const Diagram *self, const GnUnitBox *unit)
{
  GnFont font;
  const char *name = get_name (self, unit, NULL, &font);
  double width = gn_label_measure (self->scene, name, font);

  for (guint i = 0; i < count_facts (unit); i++)
    width = fmax (width, measure_fact (self, &unit->facts[i]));
  return turn (self, width + 2 * PADDING * self->em,
               ((1 + count_facts (unit)) * LINE + 2 * PADDING) * self->em);
}

static guint
count_lines (const GnFlow *flow)
{
  return flow->caption != NULL ? 2 + (flow->reading.change != NULL) : 0;
}

static Size
measure_flow_label (const Diagram *self, const GnFlow *flow)
{
  double width;

  if (flow->caption == NULL)
    return (Size){ 0, 0 };
  width = fmax (gn_label_measure (self->scene, flow->caption, (GnFont){ SMALL }),
                gn_label_measure (self->scene, flow->reading.text, GN_PLAIN_FONT));
  return turn (self, fmax (width, measure_change (self, &flow->reading)),
               count_lines (flow) * LINE * self->em);
}

static double
get_shaft (const Diagram *self, const GnFlow *flow)
{
  if (isnan (flow->rate))
    return UNKNOWN_SHAFT * self->em;
  return fmax (MIN_SHAFT * self->em, self->widest_shaft * flow->rate / self->top_rate);
}

/* Of an arrow with its label. */
static double
measure_flow (const Diagram *self, const GnFlow *flow)
{
  return get_shaft (self, flow) + (2 * HEAD_OVERHANG + SPACE) * self->em +
         measure_flow_label (self, flow).across;
}

static double
measure_link (const Diagram *self, const GnUnitBox *unit)
{
  double across = 0;

  for (guint i = 0; i < unit->n_flows; i++)
    across += measure_flow (self, &unit->flows[i]) + i * SPACE * self->em;
  return across;
}

/* Between the lanes, if there are two. */
static double
get_lane_gap (const Diagram *self)
{
  return self->chart->units[GN_UNIT_LDS].name != NULL ? LANE_GAP * self->em : 0;
}

/* Returns: the room that it needs */
static Size
measure (Diagram *self)
{
  double across = 0;

  self->box_length = self->lanes[0] = self->lanes[1] = 0;
  self->arrow_length = MIN_ARROW_LENGTH * self->em;
  for (guint i = 0; i < GN_N_UNITS; i++)
    {
      const GnUnitBox *unit = &self->chart->units[i];
      Size box = unit->name != NULL ? measure_box (self, unit) : (Size){ 0, 0 };
      double link = measure_link (self, unit);

      self->box_length = fmax (self->box_length, box.along);
      for (guint j = 0; j < unit->n_flows; j++)
        self->arrow_length =
            fmax (self->arrow_length,
                  measure_flow_label (self, &unit->flows[j]).along + 2 * SPACE * self->em);
      across = fmax (across, fmax (box.across, link));
      if (i == GN_UNIT_LDS || i == GN_UNIT_L1)
        self->lanes[i == GN_UNIT_LDS] = fmax (box.across, link);
      else if (i == GN_UNIT_L2)
        self->lanes[0] = fmax (self->lanes[0], link);
    }
  return (Size){ N_STAGES * self->box_length + (N_STAGES - 1) * self->arrow_length,
                 fmax (across, self->lanes[0] + self->lanes[1] + get_lane_gap (self)) };
}

/* Returns: whether it fits into @area, in the middle of which it then lies. @used: (out) */
static gboolean
fit (Diagram *self, GnRect area, GnRect *used)
{
  Size room = turn (self, area.width, area.height), least, size;
  double stretch, spare;

  self->widest_shaft = MOST_WIDEST_SHAFT * self->em;
  while ((least = measure (self)).across > room.across &&
         self->widest_shaft > LEAST_WIDEST_SHAFT * self->em)
    self->widest_shaft *= 0.85;
  if (least.along > room.along || least.across > room.across)
    return FALSE;

  stretch = fmin (room.along / least.along, MAX_STRETCH);
  size = (Size){ stretch * least.along, fmin (room.across, MAX_STRETCH * least.across) };
  /* Arrows gain more from the room than boxes do. */
  self->box_length *= 1 + (stretch - 1) / 2;
  self->arrow_length = (size.along - N_STAGES * self->box_length) / (N_STAGES - 1);
  /* A wider one would no longer look like an arrow. */
  self->widest_shaft = fmin (self->widest_shaft, self->arrow_length / 2);
  spare = size.across - self->lanes[0] - self->lanes[1] - get_lane_gap (self);
  self->lanes[1] += self->lanes[1] > 0 ? spare / 2 : 0;
  self->lanes[0] = size.across - self->lanes[1] - get_lane_gap (self);

  size = turn (self, size.along, size.across);
  *used = (GnRect){ area.x + (area.width - size.along) / 2,
                    area.y + (area.height - size.across) / 2, size.along, size.across };
  self->origin = (GnPoint){ used->x, used->y };
  return TRUE;
}

/* Where a box lies across the flow. */
static Span
get_lane (const Diagram *self, GnMemoryUnit unit)
{
  double second = self->lanes[0] + get_lane_gap (self);

  if (unit == GN_UNIT_L1)
    return (Span){ 0, self->lanes[0] };
  return unit == GN_UNIT_LDS ? (Span){ second, self->lanes[1] }
                             : (Span){ 0, second + self->lanes[1] };
}

static double
get_stage_start (const Diagram *self, GnMemoryUnit unit)
{
  return stages[unit] * (self->box_length + self->arrow_length);
}

static void
add_fact (const Diagram *self, const GnReading *fact, GnPoint middle)
{
  double half = measure_fact (self, fact) / 2;

  gn_scene_add_label (self->scene, gn_label_new (self->scene, fact->text, GN_PLAIN_FONT),
                      (GnPoint){ middle.x - half, middle.y }, 0, 0);
  if (fact->change != NULL)
    gn_scene_add_label (self->scene,
                        gn_label_new (self->scene, fact->change, get_change_font (self, fact)),
                        (GnPoint){ middle.x + half, middle.y }, 1, 0);
}

static void
add_box (const Diagram *self, GnMemoryUnit index)
{
  const GnTheme *theme = gn_scene_get_theme (self->scene);
  const GnUnitBox *unit = &self->chart->units[index];
  Span lane = get_lane (self, index);
  GnPoint corner = map (self, get_stage_start (self, index), lane.start);
  Size size = turn (self, self->box_length, lane.length);
  GnRect box = { corner.x, corner.y, size.along, size.across };
  GnPoint at = { box.x + box.width / 2,
                 box.y + (box.height - count_facts (unit) * LINE * self->em) / 2 };
  GnFont font;
  const char *name = get_name (self, unit, &box, &font);

  gn_scene_add_rect (self->scene, (GnMark){ index, GN_NONE }, box,
                     &(GnStyle){ gn_color_mix (theme->background, theme->text, 0.05),
                                 unit->is_limit ? theme->text : theme->axis,
                                 unit->is_limit ? 0.18 * self->em : 0 });
  gn_scene_add_label (self->scene, gn_label_new (self->scene, name, font), at, 0.5, 0);
  for (guint i = 0; i < count_facts (unit); i++)
    add_fact (self, &unit->facts[i], (GnPoint){ at.x, at.y + (i + 1) * LINE * self->em });
}

static void
add_arrow (const Diagram *self, GnMemoryUnit index, const GnFlow *flow, Span along, double across)
{
  const GnTheme *theme = gn_scene_get_theme (self->scene);
  double shaft = get_shaft (self, flow) / 2, head = shaft + HEAD_OVERHANG * self->em;
  double head_length = CLAMP (head, HEAD_LENGTH * self->em, along.length / 3.5);
  double ends[] = { along.start, along.start + along.length };
  gboolean has_head[] = { flow->kind != GN_FLOW_WRITTEN, flow->kind != GN_FLOW_READ };
  GnStyle style = {
    .fill = gn_color_scale_map (&self->scale, self->chart->units[index].percent,
                                gn_scene_get_canvas (self->scene)->dark),
    .stroke = theme->dim_text,
    .line_width = isnan (flow->rate) ? DASHED_WIDTH * self->em : 0,
    .dash = isnan (flow->rate) ? GN_DASH_DASHED : GN_DASH_SOLID,
    .is_accessory = TRUE,
  };
  GnPoint outline[11];
  guint n = 0;

  if (style.fill.alpha == 0)
    style.fill = theme->background;
  /* Round one end, and back round the other. */
  for (guint i = 0; i < 2; i++)
    {
      double side = i == 0 ? 1 : -1;
      double neck = ends[i] + (has_head[i] ? side * head_length : 0);

      outline[n++] = map (self, neck, across + side * shaft);
      if (has_head[i])
        {
          outline[n++] = map (self, neck, across + side * head);
          outline[n++] = map (self, ends[i], across);
          outline[n++] = map (self, neck, across - side * head);
        }
      outline[n++] = map (self, neck, across - side * shaft);
    }
  outline[n++] = outline[0];
  gn_scene_add_line (self->scene, (GnMark){ index, GN_NONE }, outline, n, &style);
}

/* @align: that of its lines, where the flow is upright */
static void
add_flow_label (const Diagram *self, const GnFlow *flow, double along, Span across, double align)
{
  const char *texts[] = { flow->caption, flow->reading.text, flow->reading.change };
  GnFont fonts[] = { { SMALL, FALSE, gn_scene_get_theme (self->scene)->dim_text },
                     GN_PLAIN_FONT,
                     get_change_font (self, &flow->reading) };
  guint n_lines = count_lines (flow);
  GnPoint at;

  align = self->is_upright ? align : 0.5;
  at = map (self, along, across.start + align * across.length);
  for (guint i = 0; i < n_lines; i++)
    gn_scene_add_label (self->scene, gn_label_new (self->scene, texts[i], fonts[i]),
                        (GnPoint){ at.x, at.y + (i - (n_lines - 1) / 2.0) * LINE * self->em },
                        align, 0);
}

/* Across the flow, the first label comes before its arrow and the second after. */
static void
add_link (const Diagram *self, GnMemoryUnit index)
{
  const GnUnitBox *unit = &self->chart->units[index];
  Span lane = get_lane (self, index == GN_UNIT_L2 ? GN_UNIT_L1 : index);
  double space = SPACE * self->em, end = get_stage_start (self, index);
  Span along = { end - self->arrow_length + space / 2, self->arrow_length - space };
  double across = lane.start + (lane.length - measure_link (self, unit)) / 2;

  for (guint i = 0; i < unit->n_flows; i++)
    {
      const GnFlow *flow = &unit->flows[i];
      double whole = measure_flow (self, flow), label = measure_flow_label (self, flow).across;
      double arrow = whole - label - space;

      add_arrow (self, index, flow, along,
                 i == 0 ? across + whole - arrow / 2 : across + arrow / 2);
      add_flow_label (self, flow, along.start + along.length / 2,
                      (Span){ i == 0 ? across : across + whole - label, label }, i == 0);
      across += whole + space;
    }
}

static gboolean
has_key (GnMemoryChart *self, GnFigure *figure)
{
  gboolean has_color = FALSE;

  for (guint i = GN_UNIT_CORES + 1; i < GN_N_UNITS; i++)
    has_color |= !isnan (self->units[i].percent);
  return has_color && gn_figure_get_legend (figure) != GN_LEGEND_NONE;
}

void
gn_memory_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  Diagram self = { GN_MEMORY_CHART (chart), scene, gn_scene_get_em (scene),
                   .scale = { _ ("Share of the peak"), "%", .max = 100 }, .top_rate = G_MINDOUBLE };
  double key_height = fmin (KEY_HEIGHT * self.em, area.height), key_width = 0, top_percent = 0;
  GnRect used;

  for (guint i = 0; i < GN_N_UNITS; i++)
    for (guint j = 0; j < self.chart->units[i].n_flows; j++)
      {
        self.top_rate = fmax (self.top_rate, self.chart->units[i].flows[j].rate);
        top_percent = fmax (top_percent, self.chart->units[i].percent);
      }
  if (has_key (self.chart, figure))
    key_width = gn_color_scale_measure_bar (&self.scale, scene, key_height);
  area.width -= key_width;

  self.is_upright = !fit (&self, area, &used);
  if (self.is_upright && !fit (&self, area, &used))
    {
      area.width += key_width;
      gn_scene_give_up (scene, area);
      return;
    }
  for (guint i = 0; i < GN_N_UNITS; i++)
    if (self.chart->units[i].name != NULL)
      {
        add_box (&self, i);
        add_link (&self, i);
      }
  if (key_width > 0)
    gn_color_scale_add_bar (&self.scale, scene,
                            (GnRect){ used.x + used.width, area.y + (area.height - key_height) / 2,
                                      key_width, key_height },
                            0, top_percent);
}

double
gn_memory_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  const GnFlow *flow = &GN_MEMORY_CHART (chart)->units[GN_UNIT_MEMORY].flows[0];
  double label = count_lines (flow) * LINE + 2 * SPACE;
  double box =
      (1 + MAX (count_facts (&GN_MEMORY_CHART (chart)->units[GN_UNIT_L2]), 2)) * LINE + 2 * PADDING;

  if (width >= WIDE_DIAGRAM * em)
    return (3 * label + 2.5 * MOST_WIDEST_SHAFT) * em;
  return (N_STAGES * box + (N_STAGES - 1) * fmax (label, MIN_ARROW_LENGTH) + 3) * em;
}
