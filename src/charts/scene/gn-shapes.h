/* What a chart's layout function builds its scene from. Later shapes lie on top, and labels on top
 * of all shapes. A shape with a coordinate that is not finite is left out.
 */

#pragma once

#include "charts/gn-figure.h"
#include "charts/scene/gn-label.h"

typedef struct
{
  double x, y;
} GnPoint;

/* Part of a ring. @start and @end are in turns, clockwise from the top. */
typedef struct
{
  GnPoint centre;
  double inner, outer;
  double start, end;
} GnArc;

typedef enum
{
  GN_DASH_SOLID,
  GN_DASH_DASHED,
  GN_DASH_DOTTED,
  GN_DASH_DASH_DOT,
} GnDash;

typedef enum
{
  GN_HATCH_NONE,
  GN_HATCH_RISING,
  GN_HATCH_FALLING,
  GN_HATCH_CROSSED,
} GnHatch;

typedef enum
{
  GN_MARKER_CIRCLE,
  GN_MARKER_SQUARE,
  GN_MARKER_TRIANGLE,
  GN_MARKER_DIAMOND,
  GN_MARKER_TRIANGLE_DOWN,
  GN_MARKER_PLUS,
  GN_MARKER_CROSS,
  GN_MARKER_NONE, /* can be pointed at, but not seen */
} GnMarker;

typedef struct
{
  GnColor fill;
  GnColor stroke;
  double line_width; /* 0 for a hairline */
  GnDash dash;
  GnHatch hatch;
  double gap; /* arcs only: left blank between neighbours, though it can still be picked */
  /* Is picked and dimmed with its mark, but neither outlined nor stepped to. */
  gboolean is_accessory;
  gboolean is_backdrop; /* a legend may cover it, as it may the grid */
} GnStyle;

/* That of the chart which is being laid out. Returns: (transfer none) (nullable) */
GnFigure *gn_scene_get_figure (const GnScene *self);
/* The size of its font, in which charts measure their lengths. */
double gn_scene_get_em (const GnScene *self);
const GnTheme *gn_scene_get_theme (const GnScene *self);

/* The width of axes and grid lines. */
double gn_scene_get_hairline (const GnScene *self);
/* On screen, the nearest coordinate at which a hairline is sharp. */
double gn_scene_snap (const GnScene *self, double coordinate);

/* The fill of a series of bars. Those beyond the palette, and in high contrast most, are hatched.
 */
GnStyle gn_scene_style_area (const GnScene *self, guint style);

/* Applies to the shapes added from now on. @clip: (nullable) */
void gn_scene_set_clip (GnScene *self, const GnRect *clip);

void gn_scene_add_rect (GnScene *self, GnMark mark, GnRect rect, const GnStyle *style);
void gn_scene_add_arc (GnScene *self, GnMark mark, GnArc arc, const GnStyle *style);
/* A point that is not finite breaks the line. With a fill, it is a polygon. */
void gn_scene_add_line (GnScene *self, GnMark mark, const GnPoint *points, guint n_points,
                        const GnStyle *style);
void gn_scene_add_marker (GnScene *self, GnMark mark, GnMarker marker, GnPoint centre, double size,
                          const GnStyle *style);
/* A line with a cap at each end, which are on one level or one above the other. */
void gn_scene_add_error_bar (GnScene *self, GnPoint from, GnPoint to, GnColor color);

/* Each takes over @label, and does nothing if it is NULL.
 * @align: where along the text @at lies, from 0 (its start) to 1. @angle: radians, clockwise */
void gn_scene_add_label (GnScene *self, GnLabel *label, GnPoint at, double align, double angle);
/* Bends it along a circle, with its middle at @turn; in the lower half it runs the other way. */
void gn_scene_add_curved_label (GnScene *self, GnLabel *label, GnPoint centre, double radius,
                                double turn);

/* A sentence in the middle of @area, for a chart with nothing to draw. */
void gn_scene_add_message (GnScene *self, GnRect area, const char *text);
/* Says so, and that the scene is incomplete. */
void gn_scene_give_up (GnScene *self, GnRect area);

/* Asks to be laid out again with more room, or else in smaller type. */
void gn_scene_set_cramped (GnScene *self);
/* Likewise, because something essential is missing, such as an axis's label or a part of the key.
 * An export then grows, or says what size it needs. */
void gn_scene_set_incomplete (GnScene *self);
/* Says that titles or a key have taken @height from the chart, so that an export whose height is
 * free can grow by as much. */
void gn_scene_spend_height (GnScene *self, double height);

/* Returns: (transfer full) (element-type GnMark): of all shapes but accessories, as added */
GArray *gn_scene_list_marks (const GnScene *self);

/* 0 within it. */
double gn_rect_get_distance (const GnRect *rect, GnPoint p);

GnPoint gn_point_on_circle (GnPoint centre, double radius, double turn);

/* Whether text that follows a circle at @turn has to run anticlockwise to be upright. */
static inline gboolean
gn_turn_is_low (double turn)
{
  return turn > 0.25 && turn < 0.75;
}
