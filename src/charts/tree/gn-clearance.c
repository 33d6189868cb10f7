#include "config.h"

#include "charts/tree/gn-clearance.h"

#include <math.h>

#include "charts/scene/gn-scene-private.h"

/* In pixels. */
#define SPACING 16
#define MARGIN 12
#define N_STEPS 8 /* between the places that are tried, each way */

/* What it costs to hide a spot, in pixels of distance from the mark. */
#define COST_OF_MARK 1e8
#define COST_OF_PATH 1e5
#define COST_OF_OTHER 60

typedef struct
{
  GnPoint at;
  double cost;
} Spot;

struct _GnClearance
{
  GArray *spots; /* along the edges of the arcs, closer than any card is small */
  GnPoint anchor;
  double right; /* of all of them */
};

static void
add_spots (GnClearance *self, const GnArc *arc, double radius, double cost)
{
  double turns = arc->end - arc->start;
  guint n_steps = 2 * G_PI * turns * radius / SPACING + 1;

  for (guint i = 0; i <= n_steps; i++)
    {
      Spot spot = { gn_point_on_circle (arc->centre, radius, arc->start + turns * i / n_steps),
                    cost };

      g_array_append_val (self->spots, spot);
      self->right = fmax (self->right, spot.at.x);
    }
}

GnClearance *
gn_clearance_new (GnChart *chart, const GnScene *scene, GnMark mark)
{
  g_autoptr (GnClearance) self = g_new0 (GnClearance, 1);
  gboolean is_found = FALSE;

  self->spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  for (guint i = 0; scene != NULL && mark.item != GN_NONE && i < scene->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (scene, i);
      const GnArc *arc = &shape->arc;
      gboolean is_mark = gn_mark_equal (mark, shape->mark);

      if (shape->kind != GN_SHAPE_ARC)
        continue;
      if (is_mark && !is_found)
        self->anchor = gn_point_on_circle (arc->centre, arc->outer, (arc->start + arc->end) / 2);
      is_found |= is_mark;

      if (GN_CHART_GET_CLASS (chart)->lights (chart, mark, shape->mark))
        {
          add_spots (self, arc, arc->inner, is_mark ? COST_OF_MARK : COST_OF_PATH);
          add_spots (self, arc, arc->outer, is_mark ? COST_OF_MARK : COST_OF_PATH);
        }
      else if (2 * G_PI * (arc->end - arc->start) * arc->outer > SPACING / 2.0)
        {
          add_spots (self, arc, arc->outer, COST_OF_OTHER);
        }
    }
  return is_found ? g_steal_pointer (&self) : NULL;
}

void
gn_clearance_free (GnClearance *self)
{
  g_array_unref (self->spots);
  g_free (self);
}

/* Stops counting at @limit. */
static double
weigh (const GnClearance *self, GnRect box, double limit)
{
  GnPoint middle = { box.x + box.width / 2, box.y + box.height / 2 };
  double cost = hypot (middle.x - self->anchor.x, middle.y - self->anchor.y);

  for (guint i = 0; i < self->spots->len && cost < limit; i++)
    {
      const Spot *spot = &g_array_index (self->spots, Spot, i);

      if (fabs (spot->at.x - middle.x) < box.width / 2 + MARGIN - 1 &&
          fabs (spot->at.y - middle.y) < box.height / 2 + MARGIN - 1)
        cost += spot->cost;
    }
  return cost;
}

GnRect
gn_clearance_place (const GnClearance *self, GnRect room, double width, double height)
{
  GnRect slack = { room.x, room.y, fmax (0, room.width - width), fmax (0, room.height - height) };
  GnRect best = { room.x, room.y, width, height };
  double least = INFINITY;

  /* The last column is the one just beside the chart, where its table is. */
  for (guint column = 0; column <= N_STEPS + 1; column++)
    for (guint row = 0; row <= N_STEPS; row++)
      {
        GnRect box = { column <= N_STEPS ? slack.x + slack.width * column / N_STEPS
                                         : fmin (self->right + MARGIN, slack.x + slack.width),
                       slack.y + slack.height * row / N_STEPS, width, height };
        double cost = weigh (self, box, least);

        if (cost < least)
          {
            least = cost;
            best = box;
          }
      }
  return best;
}
