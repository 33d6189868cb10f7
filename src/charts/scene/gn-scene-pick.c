/* Finding marks in a scene: by pointer, by item and by arrow key. */

#include "config.h"

#include <math.h>

#include "charts/scene/gn-scene-private.h"

/* How far the pointer may miss a line, a marker or a sliver, in font sizes. */
#define TOLERANCE 0.45

double
gn_rect_get_distance (const GnRect *rect, GnPoint p)
{
  return hypot (fmax (0, fmax (rect->x - p.x, p.x - rect->x - rect->width)),
                fmax (0, fmax (rect->y - p.y, p.y - rect->y - rect->height)));
}

static gboolean
arc_contains (const GnArc *arc, GnPoint p)
{
  double dx = p.x - arc->centre.x, dy = p.y - arc->centre.y;
  double squared = dx * dx + dy * dy;
  double turn;

  if (squared < arc->inner * arc->inner || squared >= arc->outer * arc->outer)
    return FALSE;
  turn = atan2 (dx, -dy) / (2 * G_PI);
  turn -= floor (turn);
  return turn >= arc->start && turn <= arc->end;
}

static double
distance_to_line (const GnPoint *points, guint n_points, GnPoint p)
{
  double nearest = INFINITY;

  for (guint i = 1; i < n_points; i++)
    {
      GnPoint a = points[i - 1];
      double dx = points[i].x - a.x, dy = points[i].y - a.y;
      double along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);

      /* A broken or empty segment gives NaN, which fmin() passes over. */
      along = CLAMP (along, 0, 1);
      nearest = fmin (nearest, hypot (a.x + along * dx - p.x, a.y + along * dy - p.y));
    }
  return nearest;
}

/* 0 on the shape; infinite beside one that is large enough to aim at. */
static double
distance_to_shape (const GnScene *self, const GnShape *shape, GnPoint p, double tolerance)
{
  double distance;

  if (shape->clip != GN_NONE &&
      gn_rect_get_distance (&g_array_index (self->clips, GnRect, shape->clip), p) > 0)
    return INFINITY;

  switch (shape->kind)
    {
    case GN_SHAPE_RECT:
      distance = gn_rect_get_distance (&shape->rect, p);
      return distance == 0 || fmin (shape->rect.width, shape->rect.height) < tolerance ? distance
                                                                                       : INFINITY;
    case GN_SHAPE_ARC:
      return arc_contains (&shape->arc, p) ? 0 : INFINITY;
    case GN_SHAPE_LINE:
      /* Never a perfect hit, so that the markers on a line win over it. */
      distance = distance_to_line (gn_scene_get_points (self, shape), shape->line.n_points, p);
      return (tolerance + distance) / 2;
    case GN_SHAPE_MARKER:
      distance = hypot (p.x - shape->marker.centre.x, p.y - shape->marker.centre.y);
      return fmax (0, distance - shape->marker.size / 2);
    }
  return INFINITY;
}

GnMark
gn_scene_pick (const GnScene *self, double x, double y)
{
  double tolerance = TOLERANCE * self->canvas.font_size;
  double nearest = INFINITY;
  GnMark mark = GN_NO_MARK;
  gboolean is_overlay = FALSE;

  for (guint i = self->shapes->len; i-- > 0 && nearest > 0;)
    {
      const GnShape *shape = gn_scene_get_shape (self, i);
      gboolean is_area = shape->kind == GN_SHAPE_RECT || shape->kind == GN_SHAPE_ARC;
      double distance;

      if (!gn_mark_is_set (shape->mark))
        continue;
      distance = distance_to_shape (self, shape, (GnPoint){ x, y }, tolerance);
      if (distance <= tolerance && distance < nearest)
        {
          /* A line drawn over a bar could otherwise never be picked. */
          if (is_area && distance == 0 && is_overlay)
            break;
          nearest = distance;
          mark = shape->mark;
          is_overlay = !is_area;
        }
    }
  return mark;
}

/* A point that lies on the shape. */
static GnPoint
anchor_of (const GnScene *self, const GnShape *shape)
{
  const GnArc *arc = &shape->arc;

  if (shape->kind == GN_SHAPE_RECT)
    return (GnPoint){ shape->rect.x + shape->rect.width / 2,
                      shape->rect.y + shape->rect.height / 2 };
  if (shape->kind == GN_SHAPE_LINE)
    return gn_scene_get_points (self, shape)[0];
  if (shape->kind == GN_SHAPE_MARKER)
    return shape->marker.centre;
  if (arc->inner == 0 && arc->end - arc->start >= 1)
    return arc->centre;
  return gn_point_on_circle (arc->centre, (arc->inner + arc->outer) / 2,
                             (arc->start + arc->end) / 2);
}

static const GnShape *
find_shape (const GnScene *self, GnMark mark)
{
  for (guint i = 0; i < self->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (self, i);

      if (!shape->style.is_accessory &&
          (mark.item == GN_NONE ? gn_mark_equal : gn_mark_covers) (mark, shape->mark))
        return shape;
    }
  return NULL;
}

GnMark
gn_scene_find_item (const GnScene *self, guint32 item, GnRect *bounds)
{
  const GnShape *shape = item != GN_NONE ? find_shape (self, (GnMark){ item, GN_NONE }) : NULL;

  if (shape == NULL)
    return GN_NO_MARK;
  if (bounds != NULL)
    {
      GnPoint anchor = anchor_of (self, shape);

      *bounds = (GnRect){ anchor.x - 1, anchor.y - 1, 2, 2 };
    }
  return shape->mark;
}

/* A rectangle's side-to-side extent counts, so that bars of any length line up. */
static double
cost_of_step (const GnScene *self, const GnShape *from, const GnShape *to, GnStep step)
{
  gboolean vertical = step == GN_STEP_UP || step == GN_STEP_DOWN;
  GnPoint a = anchor_of (self, from), b = anchor_of (self, to);
  double ahead = vertical ? b.y - a.y : b.x - a.x;
  double aside = fabs (vertical ? b.x - a.x : b.y - a.y);

  if (step == GN_STEP_UP || step == GN_STEP_LEFT)
    ahead = -ahead;
  if (from->kind == GN_SHAPE_RECT && to->kind == GN_SHAPE_RECT)
    {
      double widths = (from->rect.width + to->rect.width) / 2;
      double heights = (from->rect.height + to->rect.height) / 2;

      if (ahead < (vertical ? heights : widths) - 1e-6)
        return INFINITY;
      aside = fmax (0, aside - (vertical ? widths : heights)) + aside / 1000;
    }
  return ahead > 1e-6 ? ahead + 3 * aside : INFINITY;
}

GnMark
gn_scene_step (const GnScene *self, GnMark from, GnStep step)
{
  const GnShape *origin = gn_mark_is_set (from) ? find_shape (self, from) : NULL;
  double least = INFINITY;
  GnMark best = from;

  for (guint i = 0; i < self->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (self, i);
      double cost;

      if (shape->style.is_accessory || !gn_mark_is_set (shape->mark))
        continue;
      /* The keys start on the data, though a legend may have been laid out before it. */
      if (origin == NULL && shape->mark.item != GN_NONE)
        return shape->mark;
      cost = origin != NULL ? cost_of_step (self, origin, shape, step) : 0;
      if (cost < least && (origin == NULL || !gn_mark_equal (shape->mark, origin->mark)))
        {
          least = cost;
          best = shape->mark;
        }
    }
  return best;
}
