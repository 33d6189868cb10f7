#include "config.h"

#include "charts/gn-chart.h"

#include "charts/scene/gn-scene-private.h"

/* A cramped chart is tried in smaller type, unless the user has chosen the size. */
#define SHRINK_FACTOR 0.87
#define MAX_SHRINKS 3
#define MIN_EXPORT_FONT_PT 6.0
#define MIN_SCREEN_FONT_PX 10.5

#define TICK_TEXT_HEIGHT 1.8 /* in font sizes */

typedef struct
{
  char *title;
  char *subtitle;
  char *footnote;
  GnDescribeFunc describe;
  gpointer describe_data;
  GDestroyNotify describe_destroy;
} GnChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GnChart, gn_chart, G_TYPE_OBJECT)

static gboolean
gn_chart_real_lights (GnChart *self, GnMark focus, GnMark other)
{
  return gn_mark_covers (focus, other) || (other.item == GN_NONE && other.group == focus.group);
}

static GnMark
gn_chart_real_step (GnChart *self, const GnScene *scene, GnMark from, GnStep step)
{
  return gn_scene_step (scene, from, step);
}

static void
gn_chart_finalize (GObject *object)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (GN_CHART (object));

  gn_chart_set_titles (GN_CHART (object), NULL, NULL);
  g_free (priv->footnote);
  if (priv->describe_destroy != NULL)
    priv->describe_destroy (priv->describe_data);

  G_OBJECT_CLASS (gn_chart_parent_class)->finalize (object);
}

static void
gn_chart_class_init (GnChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_chart_finalize;
  klass->lights = gn_chart_real_lights;
  klass->step = gn_chart_real_step;
}

static void
gn_chart_init (GnChart *self)
{
}

void
gn_chart_set_titles (GnChart *self, const char *title, const char *subtitle)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);
  g_autofree char *old_title = priv->title;
  g_autofree char *old_subtitle = priv->subtitle;

  priv->title = g_strdup (title);
  priv->subtitle = g_strdup (subtitle);
}

const char *
gn_chart_get_title (GnChart *self)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);

  return priv->title;
}

const char *
gn_chart_get_subtitle (GnChart *self)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);

  return priv->subtitle;
}

void
gn_chart_set_footnote (GnChart *self, const char *text)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);

  g_free (priv->footnote);
  priv->footnote = g_strdup (text);
}

void
gn_chart_set_describe_func (GnChart *self, GnDescribeFunc func, gpointer data,
                            GDestroyNotify destroy)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);

  g_return_if_fail (priv->describe == NULL);

  priv->describe = func;
  priv->describe_data = data;
  priv->describe_destroy = destroy;
}

static double
measure_line (GnScene *scene, GnFont font)
{
  return scene->canvas.font_size * font.scale * GN_LINE_HEIGHT * 1.08;
}

static void
add_lines (GnScene *scene, GPtrArray *lines, GnFont font, double left, double top)
{
  for (guint i = 0; i < lines->len; i++)
    gn_scene_add_label (scene, gn_label_new (scene, lines->pdata[i], font),
                        (GnPoint){ left, top + (i + 0.5) * measure_line (scene, font) }, 0, 0);
}

/* Takes its lines off the top of @area, as long as most of the canvas is left to the chart. */
static void
add_heading (GnScene *scene, const char *text, GnFont font, GnRect *area)
{
  double n_fitting = (area->height - 0.6 * scene->canvas.height) / measure_line (scene, font);
  g_autoptr (GPtrArray) lines = NULL;

  if (text == NULL || n_fitting < 1)
    return;

  lines = gn_label_wrap (scene, text, font, area->width, MIN (n_fitting, font.bold ? 2 : 3));
  add_lines (scene, lines, font, area->x, area->y);
  area->y += lines->len * measure_line (scene, font);
  area->height -= lines->len * measure_line (scene, font);
}

static void
add_footnote (GnChart *self, GnScene *scene, GnRect *area)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);
  GnFont font = { .scale = 0.92 };
  double n_fitting = area->height / 3 / measure_line (scene, font);
  g_autoptr (GPtrArray) lines = NULL;

  if (priv->footnote == NULL || n_fitting < 1)
    return;

  lines = gn_label_wrap (scene, priv->footnote, font, area->width, MIN (n_fitting, 2));
  area->height -= lines->len * measure_line (scene, font);
  add_lines (scene, lines, font, area->x, area->y + area->height);
}

static void
add_titles (GnChart *self, GnScene *scene, GnFigure *figure, GnRect *area)
{
  GnFont title_font = { .scale = 1.1, .bold = TRUE };
  GnFont subtitle_font = { .scale = 0.92, .color = gn_scene_get_theme (scene)->dim_text };
  const char *title = gn_figure_get_text (figure, "title", NULL);

  /* In a paper, the caption says it all. */
  if (title != NULL && *title == '\0')
    return;

  add_heading (scene, title != NULL ? title : gn_chart_get_title (self), title_font, area);
  add_heading (scene, gn_chart_get_subtitle (self), subtitle_font, area);
  if (scene->labels->len > 0)
    {
      area->y += scene->canvas.font_size / 2;
      area->height -= scene->canvas.font_size / 2;
    }
}

static GnScene *
lay_out (GnChart *self, const GnCanvas *canvas, GnFigure *figure)
{
  double margin = canvas->font_size * (canvas->on_screen && !canvas->is_thumbnail ? 1 : 0.6);
  GnRect area = { margin, margin, canvas->width - 2 * margin, canvas->height - 2 * margin };
  GnScene *scene = gn_scene_new (canvas);

  if (!canvas->on_screen)
    {
      add_titles (self, scene, figure, &area);
      add_footnote (self, scene, &area);
    }
  if (area.width > 0 && area.height > 0)
    GN_CHART_GET_CLASS (self)->layout (self, scene, figure, area);
  return scene;
}

GnScene *
gn_chart_layout (GnChart *self, const GnCanvas *canvas, GnFigure *figure)
{
  double smallest = canvas->on_screen ? MIN_SCREEN_FONT_PX : MIN_EXPORT_FONT_PT;
  gboolean is_fixed = figure != NULL && gn_options_is_set (GN_OPTIONS (figure), "font-size");
  GnCanvas trial = *canvas;
  GnScene *scene;

  g_return_val_if_fail (GN_IS_CHART (self), NULL);
  g_return_val_if_fail (canvas->font_size > 0, NULL);

  scene = lay_out (self, canvas, figure);
  for (int i = 0; i < MAX_SHRINKS && scene->is_cramped && !is_fixed && trial.font_size > smallest;
       i++)
    {
      trial.font_size = MAX (trial.font_size * SHRINK_FACTOR, smallest);
      gn_scene_free (scene);
      scene = lay_out (self, &trial, figure);
    }
  return scene;
}

GArray *
gn_chart_list_lit (GnChart *self, const GnScene *scene, GnMark focus)
{
  g_autoptr (GArray) lit = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_drawn = FALSE;

  for (guint i = 0; i < scene->shapes->len && gn_mark_is_set (focus); i++)
    {
      const GnShape *shape = gn_scene_get_shape (scene, i);

      is_drawn |= gn_mark_covers (focus, shape->mark);
      if (gn_mark_is_set (shape->mark) &&
          (shape->style.fill.alpha > 0 || shape->style.stroke.alpha > 0) &&
          GN_CHART_GET_CLASS (self)->lights (self, focus, shape->mark))
        g_array_append_val (lit, i);
    }
  return is_drawn ? g_steal_pointer (&lit) : NULL;
}

GnTooltip *
gn_chart_describe (GnChart *self, GnMark mark)
{
  GnChartPrivate *priv = gn_chart_get_instance_private (self);
  GnTooltip *tooltip;

  g_return_val_if_fail (GN_IS_CHART (self), NULL);

  if (!gn_mark_is_set (mark))
    return NULL;
  if (mark.group == GN_GROUP_CROSSHAIR)
    return GN_CHART_GET_CLASS (self)->read_out (self, mark.item);
  tooltip = priv->describe != NULL ? priv->describe (priv->describe_data, mark) : NULL;
  if (tooltip == NULL && GN_CHART_GET_CLASS (self)->describe != NULL)
    tooltip = GN_CHART_GET_CLASS (self)->describe (self, mark);
  return tooltip;
}

GnMark
gn_chart_find_crosshair (GnChart *self, const GnScene *scene, double pointer_x, double pointer_y,
                         double *x)
{
  GnPoint pointer = { pointer_x, pointer_y };
  guint panel = gn_scene_find_panel (scene, pointer);
  const GnViewport *viewport = gn_scene_get_viewport (scene, panel);
  GnRect reach;
  guint32 item;

  if (viewport == NULL || GN_CHART_GET_CLASS (self)->snap == NULL)
    return GN_NO_MARK;

  /* The name below a bar stands for all of it. */
  reach = viewport->plot;
  reach.height += TICK_TEXT_HEIGHT * scene->canvas.font_size;
  if (gn_rect_get_distance (&reach, pointer) > 0)
    return GN_NO_MARK;

  *x = gn_axis_map_get_value (&viewport->x, pointer_x);
  item = GN_CHART_GET_CLASS (self)->snap (self, panel, x);
  return item != GN_NONE && *x >= viewport->x.min && *x <= viewport->x.max
             ? (GnMark){ item, GN_GROUP_CROSSHAIR }
             : GN_NO_MARK;
}

GnMark
gn_chart_step (GnChart *self, const GnScene *scene, GnMark from, GnStep step)
{
  g_return_val_if_fail (GN_IS_CHART (self), from);

  return GN_CHART_GET_CLASS (self)->step (self, scene, from, step);
}
