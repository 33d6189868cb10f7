#include "config.h"

#include "charts/bars/gn-stack-chart.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/axes/gn-axes.h"
#include "charts/scene/gn-legend.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MAX_BAR_WIDTH 7.0
#define MAX_SLOT 16.0
#define MIN_SLOT_WITH_GAP 0.4
#define LINE_WIDTH 0.13
#define MARKER_SIZE 0.55
#define MIN_WIDTH_WITH_VALUES 3.2
#define VALUE_SCALE 0.85
#define BAR_SHARE 0.72 /* of its slot */
/* Rounded percents add up to a little more than 100, which is no reason for a longer axis. */
#define FULL_PERCENT 101

typedef struct
{
  char *name;
  guint style;
  gboolean is_off;
} Series;

typedef struct
{
  double height;
  double line_value;
  guint32 item;
  guint line;
} Bar;

typedef struct
{
  guint bar;
  GnMark mark;
  double base, value;
} Segment;

struct _GnStackChart
{
  GnChart parent_instance;

  char *x_quantity, *quantity, *unit;
  char *line_quantity, *line_unit;
  guint digits;
  guint n_lines;

  GArray *series, *bars, *segments;
  GPtrArray *names; /* of the bars */
};

G_DEFINE_TYPE (GnStackChart, gn_stack_chart, GN_TYPE_CHART)

static GnStyle
style_series (GnStackChart *self, GnScene *scene, guint series)
{
  guint style = g_array_index (self->series, Series, series).style;

  if (style == GN_STACK_GREY)
    return (GnStyle){ .fill = gn_scene_get_theme (scene)->neutral };
  return gn_scene_style_area (scene, style);
}

static GnStyle
style_line (GnScene *scene)
{
  GnColor color = gn_scene_get_theme (scene)->text;

  return (GnStyle){ .fill = color,
                    .stroke = color,
                    .line_width = LINE_WIDTH * gn_scene_get_em (scene) };
}

/* From the top down, as the segments are. */
static void
add_legend (GnStackChart *self, GnScene *scene, GnFigure *figure, GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, self->series->len + 1);
  guint n_entries = 0;

  if (self->line_quantity != NULL)
    entries[n_entries++] = (GnLegendEntry){ self->series->len, self->line_quantity, NULL,
                                            style_line (scene), GN_SWATCH_MARKER };
  for (guint i = self->series->len; i-- > 0;)
    {
      const Series *series = &g_array_index (self->series, Series, i);

      if (!series->is_off || gn_scene_get_canvas (scene)->on_screen)
        entries[n_entries++] = (GnLegendEntry){
          i, series->name, NULL, style_series (self, scene, i), .is_off = series->is_off,
        };
    }
  gn_legend_add (scene, gn_figure_get_legend (figure), entries, n_entries, 0, area);
}

static void
add_value (GnStackChart *self, GnScene *scene, double value, GnRect rect, GnColor fill)
{
  g_autofree char *text = gn_format_quantity (value, self->unit, self->digits);
  GnFont font = { .scale = VALUE_SCALE, .color = gn_color_for_text_on (fill) };

  /* In a bar so narrow that only the shortest numbers fit, they would look scattered. */
  if (rect.width >= MIN_WIDTH_WITH_VALUES * gn_scene_get_em (scene) &&
      rect.height >= GN_LINE_HEIGHT * gn_scene_get_em (scene) &&
      gn_label_measure (scene, text, font) + gn_scene_get_em (scene) / 2 <= rect.width)
    gn_scene_add_label (scene, gn_label_new (scene, text, font),
                        (GnPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 }, 0.5, 0);
}

static void
add_segment (GnStackChart *self, GnScene *scene, const GnAxes *axes, const Segment *segment)
{
  const GnAxis *y = axes->y;
  double slot = gn_axis_map (axes->x, 1) - gn_axis_map (axes->x, 0);
  double width = slot < MIN_SLOT_WITH_GAP * gn_scene_get_em (scene)
                     ? slot
                     : fmin (BAR_SHARE * slot, MAX_BAR_WIDTH * gn_scene_get_em (scene));
  double left = gn_axis_map (axes->x, segment->bar) - width / 2;
  double right = left + width;
  double bottom = CLAMP (gn_axis_map (y, segment->base), y->end, y->start);
  double top = CLAMP (gn_axis_map (y, segment->base + segment->value), y->end, y->start);
  GnStyle style = style_series (self, scene, segment->mark.group);
  GnRect rect;

  if (top >= bottom || !gn_axis_shows (axes->x, segment->bar))
    return;
  if (gn_scene_get_canvas (scene)->on_screen && width >= 1)
    {
      left = round (left);
      right = round (right);
    }
  rect = (GnRect){ left, top, right - left, bottom - top };
  gn_scene_add_rect (scene, segment->mark, rect, &style);
  /* Neither the line nor the hatching may strike through a number. */
  if (self->line_quantity == NULL && style.hatch == GN_HATCH_NONE)
    add_value (self, scene, segment->value, rect, style.fill);
}

static void
add_line (GnStackChart *self, GnScene *scene, const GnAxes *axes)
{
  guint n_points = self->bars->len;
  g_autofree GnPoint *points = g_new (GnPoint, n_points);
  GnMark mark = { GN_NONE, self->series->len };
  GnColor background = gn_scene_get_theme (scene)->background;
  GnStyle line = style_line (scene);
  GnStyle marker = { .fill = line.fill, .stroke = background };
  double slot = gn_axis_map (axes->x, 1) - gn_axis_map (axes->x, 0);

  for (guint i = 0; i < n_points; i++)
    points[i] = (GnPoint){ gn_axis_shows (axes->x, i) ? gn_axis_map (axes->x, i) : NAN,
                           gn_axis_map (axes->y2, g_array_index (self->bars, Bar, i).line_value) };

  line.fill = (GnColor){ 0 };
  line.is_accessory = TRUE;
  for (guint each = 0; each < self->n_lines; each++)
    {
      g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (GnPoint));

      for (guint i = 0; i < n_points; i++)
        if (g_array_index (self->bars, Bar, i).line == each)
          g_array_append_val (own, points[i]);
      gn_scene_add_line (scene, mark, (gconstpointer) own->data, own->len, &line);
    }
  for (guint i = 0; i < n_points && slot >= MARKER_SIZE * gn_scene_get_em (scene); i++)
    {
      mark.item = g_array_index (self->bars, Bar, i).item;
      gn_scene_add_marker (scene, mark, GN_MARKER_CIRCLE, points[i],
                           MARKER_SIZE * gn_scene_get_em (scene), &marker);
    }
}

static void
include_bars (GnStackChart *self, const GnAxis *x, GnAxis *y, GnAxis *y2)
{
  gboolean is_percent = strcmp (self->unit, "%") == 0;

  gn_axis_include (y, 0);
  gn_axis_include (y2, 0);
  for (guint i = 0; i < self->bars->len; i++)
    {
      const Bar *bar = &g_array_index (self->bars, Bar, i);

      if (!gn_axis_shows (x, i))
        continue;
      gn_axis_include (y, is_percent && bar->height < FULL_PERCENT ? fmin (bar->height, 100)
                                                                   : bar->height);
      gn_axis_include (y2, bar->line_value);
    }
}

static void
gn_stack_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnStackChart *self = GN_STACK_CHART (chart);
  g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_CATEGORIES, self->x_quantity, NULL);
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_LINEAR, self->quantity, self->unit);
  g_autoptr (GnAxis) y2 = gn_axis_new (GN_AXIS_LINEAR, self->line_quantity, self->line_unit);
  GnAxes axes = { x, y, self->line_quantity != NULL ? y2 : NULL };
  double spare = area.width - (self->bars->len + 2) * MAX_SLOT * gn_scene_get_em (scene);
  GnRect plot;

  /* In a wide window, a few bars stay near their axis and their legend. */
  if (gn_scene_get_canvas (scene)->on_screen && spare > 0)
    area = (GnRect){ area.x + spare / 2, area.y, area.width - spare, area.height };
  add_legend (self, scene, figure, &area);

  x->categories = (const char *const *) self->names->pdata;
  x->n_categories = self->names->len;
  gn_axis_zoom (x, figure);
  include_bars (self, x, y, y2);
  gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL);
  gn_axis_apply_figure (y, figure, GN_AXIS_Y | GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE);
  if (!gn_axes_measure (&axes, scene, area, &plot))
    {
      gn_scene_give_up (scene, area);
      return;
    }

  gn_axes_add (&axes, scene, area, plot);
  gn_scene_add_viewport (scene, &(GnViewport){ plot, gn_axis_get_map (x) });
  for (guint i = 0; i < self->segments->len; i++)
    add_segment (self, scene, &axes, &g_array_index (self->segments, Segment, i));
  if (axes.y2 != NULL)
    add_line (self, scene, &axes);
}

static guint32
gn_stack_chart_snap (GnChart *chart, guint panel, double *x)
{
  *x = round (*x);
  return *x >= 0 && *x < GN_STACK_CHART (chart)->bars->len ? (guint32) *x : GN_NONE;
}

/* From the top down, as the segments are. */
static GnTooltip *
gn_stack_chart_read_out (GnChart *chart, guint32 item)
{
  GnStackChart *self = GN_STACK_CHART (chart);
  const Bar *bar = &g_array_index (self->bars, Bar, item);
  GnTooltip *tooltip = gn_tooltip_new (self->names->pdata[item]);

  for (guint i = self->segments->len; i-- > 0;)
    {
      const Segment *segment = &g_array_index (self->segments, Segment, i);
      const Series *series = &g_array_index (self->series, Series, segment->mark.group);

      if (segment->bar != item || isnan (segment->value))
        continue;
      gn_tooltip_add_quantity (tooltip, series->name, segment->value, self->unit, self->digits);
      gn_tooltip_color_row (tooltip, series->style == GN_STACK_GREY
                                         ? gn_theme_get (FALSE)->neutral
                                         : gn_palette_color (series->style));
    }
  gn_tooltip_limit_rows (tooltip);
  gn_tooltip_end_section (tooltip);
  gn_tooltip_add_quantity (tooltip, _ ("Total"), bar->height, self->unit, self->digits);
  if (self->line_quantity != NULL)
    gn_tooltip_add_quantity (tooltip, self->line_quantity, bar->line_value, self->line_unit, 0);
  return tooltip;
}

/* A part lights up in every bar, to be compared. The line crosses them, and so stays lit. */
static gboolean
gn_stack_chart_lights (GnChart *chart, GnMark focus, GnMark other)
{
  return focus.group == other.group || other.group == GN_STACK_CHART (chart)->series->len;
}

static void
gn_stack_chart_finalize (GObject *object)
{
  GnStackChart *self = GN_STACK_CHART (object);

  g_free (self->x_quantity);
  g_free (self->quantity);
  g_free (self->unit);
  g_free (self->line_quantity);
  g_free (self->line_unit);
  g_array_unref (self->series);
  g_array_unref (self->bars);
  g_array_unref (self->segments);
  g_ptr_array_unref (self->names);

  G_OBJECT_CLASS (gn_stack_chart_parent_class)->finalize (object);
}

static void
gn_stack_chart_class_init (GnStackChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_stack_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_stack_chart_layout;
  GN_CHART_CLASS (klass)->snap = gn_stack_chart_snap;
  GN_CHART_CLASS (klass)->read_out = gn_stack_chart_read_out;
  GN_CHART_CLASS (klass)->lights = gn_stack_chart_lights;
}

static void
clear_series (gpointer data)
{
  g_free (((Series *) data)->name);
}

static void
gn_stack_chart_init (GnStackChart *self)
{
  self->series = g_array_new (FALSE, FALSE, sizeof (Series));
  g_array_set_clear_func (self->series, clear_series);
  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  self->segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  self->names = g_ptr_array_new_with_free_func (g_free);
}

GnStackChart *
gn_stack_chart_new (const char *x_quantity, const char *quantity, const char *unit, guint digits)
{
  GnStackChart *self = g_object_new (GN_TYPE_STACK_CHART, NULL);

  self->x_quantity = g_strdup (x_quantity);
  self->quantity = g_strdup (quantity);
  self->unit = g_strdup (unit);
  self->digits = digits;
  return self;
}

void
gn_stack_chart_add_series (GnStackChart *self, const char *name, guint style, gboolean is_off)
{
  Series series = { g_strdup (name), style, is_off };

  g_array_append_val (self->series, series);
}

void
gn_stack_chart_add_bar (GnStackChart *self, const char *name, double line_value, guint line)
{
  Bar bar = { 0, line_value, GN_NONE, line };

  g_array_append_val (self->bars, bar);
  g_ptr_array_add (self->names, g_strdup (name));
  if (line != GN_NONE)
    self->n_lines = MAX (self->n_lines, line + 1);
}

void
gn_stack_chart_add_segment (GnStackChart *self, guint bar_index, GnMark mark, double value)
{
  Bar *bar = &g_array_index (self->bars, Bar, bar_index);
  Segment segment = { bar_index, mark, bar->height, value };

  if (bar->item == GN_NONE)
    bar->item = mark.item;
  if (!isfinite (value) || value <= 0)
    return;
  bar->height += value;
  g_array_append_val (self->segments, segment);
}

void
gn_stack_chart_set_line (GnStackChart *self, const char *quantity, const char *unit)
{
  g_return_if_fail (self->line_quantity == NULL);

  self->line_quantity = g_strdup (quantity);
  self->line_unit = g_strdup (unit);
}
