/* What the xy chart's data is judged by: bands, and straight lines with labels along them. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"
#include "charts/lines/gn-thin.h"

/* Lengths are in font sizes. */
#define GUIDE_WIDTH 0.09
#define LABEL_SCALE 0.85
#define LABEL_MARGIN 0.4
#define PLACE_GAP 0.65
#define CLEAR_OF_DATA 0.95
#define CROSSING_COST 0.3 /* a line through a label hurts less than a marker on it */
#define STANDING_OFF_COST 0.05
#define BELOW_COST 0.02 /* among parallel lines, a label is taken for that of the one under it */
#define INK_SHARE 0.75  /* of the height of a label */

#define BAND_OPACITY 0.1
#define N_LABEL_STEPS 16
#define MAX_AVOIDED_POINTS 200 /* of each series */

void
gn_plot_add_bands (const GnPlot *self)
{
  GnStyle style = { .fill = gn_scene_get_theme (self->scene)->text };

  style.fill.alpha = BAND_OPACITY;
  gn_scene_set_clip (self->scene, &self->plot);
  for (guint i = 0; i < self->panel->bands->len; i++)
    {
      const GnBand *band = &g_array_index (self->panel->bands, GnBand, i);
      double top = gn_axis_map (self->axes.y, band->high);
      double height = gn_axis_map (self->axes.y, band->low) - top;

      gn_scene_add_rect (self->scene, GN_NO_MARK,
                         (GnRect){ self->plot.x, top, self->plot.width, height }, &style);
    }
  gn_scene_set_clip (self->scene, NULL);
}

static GnPoint
point_between (const GnPoint *ends, double along)
{
  return (GnPoint){ ends[0].x + along * (ends[1].x - ends[0].x),
                    ends[0].y + along * (ends[1].y - ends[0].y) };
}

/* Finds the @ends of what shows of @guide, the left one first. Returns: whether anything does */
static gboolean
find_ends (const GnPlot *self, const GnGuide *guide, GnPoint *ends)
{
  GnRect plot = self->plot;
  GnPoint whole[] = { gn_plot_map_far (self, guide->x1, guide->y1),
                      gn_plot_map_far (self, guide->x2, guide->y2) };
  gboolean is_reversed;

  if (isnan (guide->x1))
    {
      whole[0].x = plot.x;
      whole[1] = (GnPoint){ plot.x + plot.width, whole[0].y };
    }
  else if (isnan (guide->y1))
    {
      whole[0].y = plot.y + plot.height;
      whole[1] = (GnPoint){ whole[0].x, plot.y };
    }
  is_reversed = whole[0].x > whole[1].x;
  ends[0] = whole[is_reversed];
  ends[1] = whole[!is_reversed];
  return gn_cut_segment (ends, plot);
}

/* The room that a label takes: a rectangle turned about its middle. */
typedef struct
{
  GnPoint middle;
  double width, height, angle;
} Box;

/* How far @box reaches from its middle in the direction @angle. */
static double
reach_of (const Box *box, double angle)
{
  return (fabs (box->width * cos (angle - box->angle)) +
          fabs (box->height * sin (angle - box->angle))) /
         2;
}

/* Rectangles that do not overlap have a gap along a side of one of them. */
static gboolean
overlap (const Box *a, const Box *b)
{
  const double angles[] = { a->angle, a->angle + G_PI_2, b->angle, b->angle + G_PI_2 };

  for (gsize i = 0; i < G_N_ELEMENTS (angles); i++)
    if (fabs ((b->middle.x - a->middle.x) * cos (angles[i]) +
              (b->middle.y - a->middle.y) * sin (angles[i])) >=
        reach_of (a, angles[i]) + reach_of (b, angles[i]))
      return FALSE;
  return TRUE;
}

/* @taken: (element-type Box) */
static gboolean
is_free (const Box *box, GnRect plot, GArray *taken)
{
  for (guint i = 0; i < taken->len; i++)
    if (overlap (box, &g_array_index (taken, Box, i)))
      return FALSE;
  return fabs (box->middle.x - plot.x - plot.width / 2) + reach_of (box, 0) <= plot.width / 2 &&
         fabs (box->middle.y - plot.y - plot.height / 2) + reach_of (box, G_PI_2) <=
             plot.height / 2;
}

/* From the middle line of a text to the nearest point of data, up to what is enough. */
static double
measure_clearance (const GnPlot *self, GnPoint middle, double angle, double width)
{
  double nearest = CLEAR_OF_DATA * self->em;

  for (guint series = 0; series < self->panel->traces->len; series++)
    {
      guint n;
      const GnLinePoint *points = gn_line_chart_get_points (self->chart, self->panel, series, &n);

      for (guint i = 0; i < n; i += 1 + n / MAX_AVOIDED_POINTS)
        {
          GnPoint at = gn_plot_map (self, points[i].x, points[i].y);
          double dx = at.x - middle.x, dy = at.y - middle.y;
          double along = fabs (dx * cos (angle) + dy * sin (angle)) - width / 2;

          nearest = fmin (nearest, hypot (fmax (along, 0), dy * cos (angle) - dx * sin (angle)));
        }
    }
  return nearest;
}

static Box
box_of_line (const GnPoint *ends)
{
  double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;

  return (Box){ point_between (ends, 0.5), hypot (dx, dy), 0, atan2 (dy, dx) };
}

static gboolean
is_struck_through (const GnPlot *self, Box label)
{
  label.height *= INK_SHARE;
  for (guint i = 0; i < self->panel->guides->len; i++)
    {
      GnPoint ends[2];
      Box line;

      if (!find_ends (self, &g_array_index (self->panel->guides, GnGuide, i), ends))
        continue;
      line = box_of_line (ends);
      if (overlap (&label, &line))
        return TRUE;
    }
  return FALSE;
}

static gboolean
lies_on_data (const GnPlot *self, Box label)
{
  label.height *= INK_SHARE;
  for (guint series = 0; series < self->panel->traces->len; series++)
    {
      GnDraw draw = gn_line_chart_get_series (self->chart, series)->draw;
      guint n;
      const GnLinePoint *points = gn_line_chart_get_points (self->chart, self->panel, series, &n);
      guint step = 1 + n / MAX_AVOIDED_POINTS;

      for (guint i = step; i < n && draw != GN_DRAW_POINTS && draw != GN_DRAW_BARS; i += step)
        {
          Box line =
              box_of_line ((GnPoint[]){ gn_plot_map (self, points[i - step].x, points[i - step].y),
                                        gn_plot_map (self, points[i].x, points[i].y) });

          if (isfinite (line.width) && overlap (&label, &line))
            return TRUE;
        }
    }
  return FALSE;
}

/* Tries places along the line from its right end, above it and below it, and then a little
 * further off, to get clear of data that follows the line. Returns: whether there was a clear place
 */
static gboolean
add_label (const GnPlot *self, const char *text, const GnPoint *ends, GArray *taken)
{
  GnFont font = { .scale = LABEL_SCALE, .color = gn_scene_get_theme (self->scene)->dim_text };
  g_autoptr (GnLabel) label = gn_label_new (self->scene, text, font);
  Box line = box_of_line (ends);
  double angle = line.angle;
  double inset = (label->width / 2 + LABEL_MARGIN * self->em) / line.width;
  static const double lifts[] = { 0.6, -0.6, 1.0, -1.0 };
  double best = 0;
  Box chosen = { 0 };

  for (int step = 0; step <= N_LABEL_STEPS && inset <= 0.5; step++)
    for (gsize side = 0; side < G_N_ELEMENTS (lifts); side++)
      {
        GnPoint on = point_between (ends, 1 - inset - (1 - 2 * inset) * step / N_LABEL_STEPS);
        double lift = lifts[side] * label->height;
        GnPoint at = { on.x + lift * sin (angle), on.y - lift * cos (angle) };
        Box box = { at, label->width, label->height, angle };
        double merit = is_free (&box, self->plot, taken)
                           ? measure_clearance (self, at, angle, label->width)
                           : 0;

        if (merit <= label->height / 2)
          continue;
        merit -= self->em *
                 (CROSSING_COST * (is_struck_through (self, box) || lies_on_data (self, box)) +
                  BELOW_COST * (lift < 0 && self->panel->guides->len > 1) +
                  STANDING_OFF_COST * (side >= 2));
        if (merit > best)
          {
            best = merit;
            chosen = box;
          }
      }
  if (best == 0)
    return FALSE;
  g_array_append_val (taken, chosen);
  gn_scene_add_label (self->scene, g_steal_pointer (&label), chosen.middle, 0.5, angle);
  return !is_struck_through (self, chosen);
}

/* Tries the right of the place, then its left, and below and above it; and all those again,
 * now even across a line. */
static void
add_place_label (const GnPlot *self, const GnPlaceLabel *place, GArray *taken)
{
  static const GnPoint sides[] = { { 1, 0 }, { -1, 0 }, { 1, 1 }, { 0, 1 }, { 0, -1 } };
  g_autoptr (GnLabel) label =
      gn_label_new (self->scene, place->text, (GnFont){ .scale = LABEL_SCALE });
  GnPoint point = gn_plot_map (self, place->x, place->y);
  double gap = PLACE_GAP * self->em;

  if (!gn_axis_shows (self->axes.x, place->x) || !gn_axis_shows (self->axes.y, place->y))
    return;
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sides); i++)
    {
      GnPoint side = sides[i % G_N_ELEMENTS (sides)];
      GnPoint at = { point.x + side.x * (gap + label->width / 2),
                     point.y + side.y * (gap + label->height / 2) };
      Box box = { at, label->width, label->height };

      if (is_free (&box, self->plot, taken) &&
          measure_clearance (self, at, 0, label->width) > 0.9 * gap &&
          (i >= G_N_ELEMENTS (sides) || !is_struck_through (self, box)))
        {
          g_array_append_val (taken, box);
          gn_scene_add_label (self->scene, g_steal_pointer (&label), at, 0.5, 0);
          return;
        }
    }
}

void
gn_plot_add_guides (const GnPlot *self)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (Box));

  /* No label may lie across a level line that can be pointed at, such as a roof. */
  for (guint i = 0; i < self->panel->guides->len; i++)
    {
      const GnGuide *guide = &g_array_index (self->panel->guides, GnGuide, i);
      GnPoint ends[2];

      if (guide->has_series && guide->y1 == guide->y2 && find_ends (self, guide, ends))
        g_array_append_vals (taken, (Box[]){ box_of_line (ends) }, 1);
    }
  for (guint i = 0; i < self->panel->guides->len; i++)
    {
      const GnGuide *guide = &g_array_index (self->panel->guides, GnGuide, i);
      GnStyle style = { .stroke = gn_scene_get_theme (self->scene)->dim_text,
                        .line_width = GUIDE_WIDTH * self->em,
                        .dash = guide->is_solid ? GN_DASH_SOLID : GN_DASH_DASHED };
      GnPoint ends[2];

      if (!find_ends (self, guide, ends))
        continue;
      if (guide->is_colored)
        {
          style.stroke =
              gn_palette_color (gn_line_chart_get_series (self->chart, guide->series)->style);
          style.line_width *= 1.4;
        }
      gn_scene_add_line (self->scene,
                         guide->has_series ? (GnMark){ GN_NONE, guide->series } : GN_NO_MARK, ends,
                         2, &style);
      /* Nothing but its label tells what a roof is. A zoom may leave too little of one for that. */
      if (guide->label != NULL && !add_label (self, guide->label, ends, taken) &&
          guide->has_series && !self->axes.x->is_zoomed)
        gn_scene_set_cramped (self->scene);
    }
  for (guint i = 0; i < self->panel->labels->len; i++)
    if (g_array_index (self->panel->labels, GnPlaceLabel, i).text != NULL)
      add_place_label (self, &g_array_index (self->panel->labels, GnPlaceLabel, i), taken);
}
