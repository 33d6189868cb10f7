#include "config.h"

#include "charts/bars/gn-bar-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axes.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define PRINT_ROW 1.35
#define SCREEN_ROW 1.8
#define MAX_ROW 2.6
#define AXIS_HEIGHT 3.4
#define VALUE_GAP 0.4
#define VALUE_SCALE 0.85
#define BAR_SHARE 0.7 /* of its row */

typedef struct
{
  GnMark mark;
  char *name;
  double value;
  GnTooltip *tooltip;
} Bar;

struct _GnBarChart
{
  GnChart parent_instance;

  char *quantity;
  char *unit;
  guint digits;
  guint n_total;
  GArray *bars;
};

G_DEFINE_TYPE (GnBarChart, gn_bar_chart, GN_TYPE_CHART)

static const Bar *
bar_at (GnBarChart *self, guint index)
{
  return &g_array_index (self->bars, Bar, index);
}

/* In the unit of the first bar, so that values compare at a glance, unless it is far smaller. */
static GnLabel *
make_value_label (GnBarChart *self, GnScene *scene, const Bar *bar)
{
  double factor;
  const char *unit = gn_unit_fit (self->unit, bar_at (self, 0)->value, &factor);
  g_autofree char *number = gn_format_number (bar->value * factor, self->digits);
  g_autofree char *text = bar->value == 0 || fabs (bar->value * factor) >= 0.01
                              ? gn_format_with_unit (number, unit)
                              : gn_format_quantity (bar->value, self->unit, self->digits);
  GnFont font = { .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };

  return gn_label_new (scene, text, font);
}

/* A value always stands to the right: of its bar, or of zero if the bar points left. */
static void
add_bar (GnBarChart *self, GnScene *scene, const GnAxes *axes, GnRect area, guint index)
{
  const Bar *bar = bar_at (self, index);
  const GnAxis *x = axes->x;
  double middle = gn_axis_map (axes->y, index);
  double row = gn_axis_map (axes->y, index + 1) - middle;
  double base = CLAMP (gn_axis_map (x, 0), x->start, x->end);
  double tip = isnan (bar->value) ? base : CLAMP (gn_axis_map (x, bar->value), x->start, x->end);
  double thickness = BAR_SHARE * fmin (row, 1.5 * MAX_ROW * gn_scene_get_canvas (scene)->font_size);
  GnRect rect = { base, middle - thickness / 2, tip - base, thickness };
  GnStyle style = { .fill = gn_scene_get_theme (scene)->accent };
  GnLabel *label = make_value_label (self, scene, bar);
  GnPoint at = { fmax (base, tip) + VALUE_GAP * gn_scene_get_canvas (scene)->font_size, middle };

  if (gn_scene_get_canvas (scene)->on_screen)
    rect = (GnRect){ rect.x, round (rect.y), rect.width, round (rect.height) };
  else /* Keeps the grid from striking through the value. */
    gn_scene_add_rect (scene, GN_NO_MARK,
                       (GnRect){ at.x, middle - label->height / 2, label->width, label->height },
                       &(GnStyle){ .fill = gn_scene_get_theme (scene)->background });

  /* The hatching says that the range cuts the bar short. */
  if (bar->value > x->fixed_max || bar->value < x->fixed_min)
    style.hatch = GN_HATCH_RISING;
  gn_scene_add_rect (scene, bar->mark, (GnRect){ area.x, middle - row / 2, area.width, row },
                     &(GnStyle){ .is_accessory = TRUE });
  gn_scene_add_rect (scene, bar->mark, rect, &style);
  gn_scene_add_label (scene, label, at, 0, 0);
}

/* Takes a line off the top of @area. */
static void
add_remark (GnScene *scene, const char *text, GnRect *area)
{
  GnFont font = { .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
  double height = PRINT_ROW * gn_scene_get_canvas (scene)->font_size;

  if (gn_label_measure (scene, text, font) <= area->width)
    gn_scene_add_label (scene, gn_label_new (scene, text, font),
                        (GnPoint){ area->x + area->width, area->y + 0.4 * height }, 1, 0);
  area->y += height;
  area->height -= height;
}

static void
gn_bar_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnBarChart *self = GN_BAR_CHART (chart);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  double em = canvas->font_size;
  double row = canvas->on_screen && !canvas->is_thumbnail ? SCREEN_ROW : PRINT_ROW;
  /* The values stand at the bars, so a thumbnail needs only the name of its axis. */
  double axis_height = canvas->is_thumbnail ? PRINT_ROW : AXIS_HEIGHT;
  double room = area.height / em - axis_height;
  g_autofree char *count = NULL;
  g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_LINEAR, self->quantity, self->unit);
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_CATEGORIES, NULL, NULL);
  const char *names[GN_BAR_CHART_MAX_BARS];
  GnAxes axes = { x, y };
  guint n_shown = MIN (self->bars->len, GN_BAR_CHART_MAX_BARS);
  GnRect plot;

  if (n_shown < self->n_total || n_shown * row > room)
    n_shown = MIN (n_shown, MAX (0, (room - PRINT_ROW) / row));
  if (n_shown == 0)
    {
      gn_scene_add_message (scene, area,
                            self->bars->len == 0 ? _ ("Nothing to show") : _ ("Too small to draw"));
      return;
    }
  /* Translators: how many bars of a ranking are shown, and how many there are. */
  count = g_strdup_printf (_ ("Top %u of %u"), n_shown, self->n_total);
  if (canvas->is_thumbnail || n_shown < self->n_total)
    add_remark (scene, canvas->is_thumbnail ? self->quantity : count, &area);
  if (canvas->on_screen)
    area.height = fmin (area.height, (n_shown * MAX_ROW + axis_height) * em);

  gn_axis_include (x, 0);
  for (guint i = 0; i < n_shown; i++)
    {
      g_autoptr (GnLabel) value = make_value_label (self, scene, bar_at (self, i));

      names[i] = bar_at (self, i)->name;
      gn_axis_include (x, bar_at (self, i)->value);
      x->end_room = fmax (x->end_room, value->width + VALUE_GAP * em);
    }
  x->is_tight = TRUE;
  x->is_hidden = x->is_bare = x->has_no_grid = canvas->is_thumbnail;
  y->categories = names;
  y->n_categories = n_shown;
  gn_axis_apply_figure (x, figure, "x-label", TRUE);
  gn_axis_apply_figure (y, figure, "y-label", FALSE);
  if (!gn_axes_measure (&axes, scene, area, &plot))
    {
      gn_scene_add_message (scene, area, _ ("Too small to draw"));
      return;
    }

  gn_axes_add (&axes, scene, area, plot);
  for (guint i = 0; i < n_shown; i++)
    add_bar (self, scene, &axes, area, i);
}

static GnTooltip *
gn_bar_chart_describe (GnChart *chart, GnMark mark)
{
  GnBarChart *self = GN_BAR_CHART (chart);

  for (guint i = 0; i < self->bars->len; i++)
    if (gn_mark_covers (mark, bar_at (self, i)->mark))
      {
        GnTooltip *tooltip = gn_tooltip_copy (bar_at (self, i)->tooltip);

        if (tooltip->rows->len == 0)
          gn_tooltip_add_quantity (tooltip, self->quantity, bar_at (self, i)->value, self->unit,
                                   self->digits);
        return tooltip;
      }
  return NULL;
}

static void
gn_bar_chart_finalize (GObject *object)
{
  GnBarChart *self = GN_BAR_CHART (object);

  g_free (self->quantity);
  g_free (self->unit);
  g_array_unref (self->bars);

  G_OBJECT_CLASS (gn_bar_chart_parent_class)->finalize (object);
}

static void
gn_bar_chart_class_init (GnBarChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_bar_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_bar_chart_layout;
  GN_CHART_CLASS (klass)->describe = gn_bar_chart_describe;
}

static void
clear_bar (gpointer data)
{
  Bar *bar = data;

  g_free (bar->name);
  gn_tooltip_free (bar->tooltip);
}

static void
gn_bar_chart_init (GnBarChart *self)
{
  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  g_array_set_clear_func (self->bars, clear_bar);
}

GnBarChart *
gn_bar_chart_new (const char *quantity, const char *unit, guint digits, guint n_total)
{
  GnBarChart *self = g_object_new (GN_TYPE_BAR_CHART, NULL);

  self->quantity = g_strdup (quantity);
  self->unit = g_strdup (unit);
  self->digits = digits;
  self->n_total = n_total;
  return self;
}

GnTooltip *
gn_bar_chart_add (GnBarChart *self, GnMark mark, const char *name, double value)
{
  Bar bar = { mark, g_strdup (name), value, gn_tooltip_new (name) };

  g_array_append_val (self->bars, bar);
  self->n_total = MAX (self->n_total, self->bars->len);
  return bar.tooltip;
}
