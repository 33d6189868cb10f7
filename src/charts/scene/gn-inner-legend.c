/* A legend within a plot: in the corner that the user has chosen, or where it hides nothing. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-thin.h"
#include "charts/scene/gn-scene-private.h"

#define PADDING 0.35 /* in font sizes: within the legend, and round it */
#define N_STEPS 12   /* places that are tried along an edge */
#define MAX_HEIGHT_SHARE 0.6

static gboolean
overlap (GnRect a, GnRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static GnRect
box_of (const GnLabel *label)
{
  double along = fabs (cos (label->angle)), across = fabs (sin (label->angle));
  double width = along * label->width + across * label->height;
  double height = across * label->width + along * label->height;

  return (GnRect){ label->x - width / 2, label->y - height / 2, width, height };
}

static gboolean
touches (const GnScene *scene, const GnShape *shape, GnRect box)
{
  if (shape->style.is_backdrop || (shape->style.fill.alpha == 0 && shape->style.stroke.alpha == 0))
    return FALSE;
  if (shape->kind == GN_SHAPE_RECT)
    return overlap (shape->rect, box);
  if (shape->kind == GN_SHAPE_MARKER)
    return gn_rect_get_distance (&box, shape->marker.centre) < shape->marker.size / 2;
  for (guint i = 1; shape->kind == GN_SHAPE_LINE && i < shape->line.n_points; i++)
    {
      const GnPoint *points = gn_scene_get_points (scene, shape);

      if (gn_cut_segment ((GnPoint[]){ points[i - 1], points[i] }, box))
        return TRUE;
    }
  return shape->kind == GN_SHAPE_ARC;
}

static gboolean
is_clear (const GnScene *scene, GnRect box)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (touches (scene, gn_scene_get_shape (scene, i), box))
      return FALSE;
  for (guint i = 0; i < scene->labels->len; i++)
    if (overlap (box_of (scene->labels->pdata[i]), box))
      return FALSE;
  return TRUE;
}

/* @across, @down: from 0 to 1 */
static GnRect
place_in (GnRect room, GnRect box, double across, double down)
{
  box.x = room.x + across * (room.width - box.width);
  box.y = room.y + down * (room.height - box.height);
  return box;
}

/* Tries the corners, and then the rest of the upper edge, from its middle. */
static gboolean
find_clear_place (const GnScene *scene, GnRect room, GnRect *box)
{
  static const GnPoint corners[] = { { 1, 0 }, { 0, 0 }, { 0, 1 }, { 1, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (corners) + N_STEPS; i++)
    {
      gsize step = i - G_N_ELEMENTS (corners), n_out = (step + 1) / 2;
      GnPoint at = i < G_N_ELEMENTS (corners)
                       ? corners[i]
                       : (GnPoint){ 0.5 + (step % 2 ? 1.0 : -1.0) * n_out / N_STEPS, 0 };

      *box = place_in (room, *box, at.x, at.y);
      if (is_clear (scene, *box))
        return TRUE;
    }
  return FALSE;
}

/* Returns: the plot from @first_panel on that is nearest to @corner, or else @area */
static GnRect
find_plot (const GnScene *scene, guint first_panel, GnPoint corner, GnRect area)
{
  double nearest = INFINITY;

  for (guint i = first_panel; i < scene->viewports->len; i++)
    if (gn_rect_get_distance (&gn_scene_get_viewport (scene, i)->plot, corner) < nearest)
      {
        area = gn_scene_get_viewport (scene, i)->plot;
        nearest = gn_rect_get_distance (&area, corner);
      }
  return area;
}

gboolean
gn_scene_add_inner_legend (GnScene *scene, guint first_panel, GnRect area)
{
  g_autoptr (GnLegend) legend = g_steal_pointer (&scene->inner_legend);
  const GnTheme *theme = gn_scene_get_theme (scene);
  GnLegendPlace place = scene->inner_place;
  gboolean is_auto = place == GN_LEGEND_AUTO, is_low = place >= GN_LEGEND_BOTTOM_LEFT;
  gboolean is_right = place == GN_LEGEND_TOP_RIGHT || place == GN_LEGEND_BOTTOM_RIGHT;
  GnStyle style = { .fill = theme->background, .stroke = is_auto ? (GnColor){ 0 } : theme->grid };
  double padding = PADDING * gn_scene_get_em (scene);
  GnRect room, box;

  if (legend == NULL)
    return FALSE;
  room =
      find_plot (scene, first_panel,
                 (GnPoint){ area.x + is_right * area.width, area.y + is_low * area.height }, area);
  room = (GnRect){ room.x + padding, room.y, room.width - 2 * padding, room.height - padding };
  if (!gn_legend_fit (legend, room.width - 2 * padding,
                      (is_auto ? MAX_HEIGHT_SHARE : 1) * room.height - padding, is_auto, &box))
    {
      gn_scene_set_incomplete (scene);
      return FALSE;
    }

  box = place_in (room, (GnRect){ .width = box.width + 2 * padding, box.height + padding },
                  is_right, is_low);
  if (is_auto && !find_clear_place (scene, room, &box))
    return FALSE;

  /* Labels lie on top of all shapes, so those under the box would show through it. */
  for (guint i = scene->labels->len; i-- > 0;)
    if (overlap (box_of (scene->labels->pdata[i]), box))
      g_ptr_array_remove_index (scene->labels, i);
  style.fill.alpha = is_auto ? 1 : 0.85;
  if (!is_auto || !scene->canvas.is_transparent)
    gn_scene_add_rect (scene, GN_NO_MARK, box, &style);
  gn_legend_draw (legend, (GnPoint){ box.x + padding, box.y + padding / 2 });
  return TRUE;
}
