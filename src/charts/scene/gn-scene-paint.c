/* Painting a scene, and the hover and selection over it. */

#include "config.h"

#include <math.h>

#include "charts/scene/gn-scene-private.h"

#define VEIL_OPACITY 0.55
/* Among more, the shape of a corner shows only in the time it takes. */
#define MAX_ROUND_JOINS 200
#define SAME_TURN 1e-9

void
gn_cairo_set_color (cairo_t *cr, GnColor color)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}

/* The gap comes from tracing a smaller shape, which is three times as fast as a stroke. */
static void
trace_arc (cairo_t *cr, const GnArc *arc, double gap)
{
  double x = arc->centre.x, y = arc->centre.y;
  double start = 2 * G_PI * (arc->start - 0.25);
  double end = 2 * G_PI * (arc->end - 0.25);
  double inset = fmin (gap / 2, (arc->outer - arc->inner) / 4);
  double inner = arc->inner > 0 ? arc->inner + inset : 0;
  double outer = arc->outer - inset;
  gboolean whole = arc->end - arc->start > 1 - SAME_TURN;
  double side = whole ? 0 : fmin (gap / 2, (end - start) * inner / 5);

  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y, outer, start + side / outer, end - side / outer);
  if (whole)
    cairo_close_path (cr);
  if (whole && inner > 0)
    cairo_new_sub_path (cr);
  if (inner > 0)
    cairo_arc_negative (cr, x, y, inner, end - side / inner, start + side / inner);
  else if (!whole)
    cairo_line_to (cr, x, y);
  cairo_close_path (cr);
}

static void
trace_line (cairo_t *cr, const GnPoint *points, guint n_points)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_points; i++)
    if (isfinite (points[i].x + points[i].y))
      cairo_line_to (cr, points[i].x, points[i].y);
    else
      cairo_new_sub_path (cr);
}

static void
trace_plus (cairo_t *cr, GnPoint centre, double size, double turn)
{
  cairo_new_sub_path (cr);
  for (int arm = 0; arm < 4; arm++)
    {
      GnPoint corners[] = {
        gn_point_on_circle (centre, 0.68 * size, turn + arm / 4.0 - 0.045),
        gn_point_on_circle (centre, 0.68 * size, turn + arm / 4.0 + 0.045),
        gn_point_on_circle (centre, 0.27 * size, turn + arm / 4.0 + 0.125),
      };

      for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
        cairo_line_to (cr, corners[i].x, corners[i].y);
    }
  cairo_close_path (cr);
}

static void
trace_marker (cairo_t *cr, GnMarker kind, GnPoint centre, double size)
{
  /* The radii make them look equally heavy. */
  static const struct
  {
    int n_corners;
    double first_turn, radius;
  } polygons[] = {
    [GN_MARKER_SQUARE] = { 4, 0.125, 0.62 },
    [GN_MARKER_TRIANGLE] = { 3, 0, 0.68 },
    [GN_MARKER_DIAMOND] = { 4, 0, 0.62 },
    [GN_MARKER_TRIANGLE_DOWN] = { 3, 0.5, 0.68 },
  };

  if (kind == GN_MARKER_PLUS || kind == GN_MARKER_CROSS)
    trace_plus (cr, centre, size, kind == GN_MARKER_CROSS ? 0.125 : 0);
  if (kind >= G_N_ELEMENTS (polygons))
    return;
  cairo_new_sub_path (cr);
  if (kind == GN_MARKER_CIRCLE)
    cairo_arc (cr, centre.x, centre.y, size / 2, 0, 2 * G_PI);
  for (int i = 0; i < polygons[kind].n_corners; i++)
    {
      double turn = polygons[kind].first_turn + (double) i / polygons[kind].n_corners;
      GnPoint corner = gn_point_on_circle (centre, size * polygons[kind].radius, turn);

      cairo_line_to (cr, corner.x, corner.y);
    }
  cairo_close_path (cr);
}

static void
trace_rect (cairo_t *cr, const GnRect *rect)
{
  cairo_rectangle (cr, rect->x, rect->y, rect->width, rect->height);
}

static void
trace (const GnScene *self, const GnShape *shape, cairo_t *cr)
{
  switch (shape->kind)
    {
    case GN_SHAPE_RECT:
      trace_rect (cr, &shape->rect);
      break;
    case GN_SHAPE_ARC:
      trace_arc (cr, &shape->arc, shape->style.gap);
      break;
    case GN_SHAPE_LINE:
      trace_line (cr, gn_scene_get_points (self, shape), shape->line.n_points);
      break;
    case GN_SHAPE_MARKER:
      trace_marker (cr, shape->marker.kind, shape->marker.centre, shape->marker.size);
      break;
    }
}

static void
set_dash (cairo_t *cr, GnDash dash, double width)
{
  static const double patterns[][4] = {
    [GN_DASH_DASHED] = { 4, 2.5, 4, 2.5 },
    [GN_DASH_DOTTED] = { 1, 1.5, 1, 1.5 },
    [GN_DASH_DASH_DOT] = { 5, 1.5, 1, 1.5 },
  };
  double lengths[4];

  for (int i = 0; i < 4; i++)
    lengths[i] = patterns[dash][i] * width;
  cairo_set_dash (cr, lengths, dash == GN_DASH_SOLID ? 0 : 4, 0);
}

/* Strokes, since a pattern would become a bitmap in a PDF. All shapes share one grid. */
static void
paint_hatch (const GnScene *self, const GnShape *shape, cairo_t *cr)
{
  double spacing = self->canvas.font_size * (self->canvas.on_screen ? 0.55 : 0.42);
  double left, top, right, bottom, height;
  GnColor ink = gn_color_for_text_on (shape->style.fill);

  cairo_save (cr);
  trace (self, shape, cr);
  cairo_clip (cr);
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  height = bottom - top;
  for (int i = 0; i < (right - left + height) / spacing + 1; i++)
    {
      if (shape->style.hatch & GN_HATCH_RISING)
        {
          cairo_move_to (cr, (floor ((left + top) / spacing) + i) * spacing - top, top);
          cairo_rel_line_to (cr, -height, height);
        }
      if (shape->style.hatch & GN_HATCH_FALLING)
        {
          cairo_move_to (cr, (floor ((left - bottom) / spacing) + i) * spacing + top, top);
          cairo_rel_line_to (cr, height, height);
        }
    }
  ink.alpha = self->canvas.is_gray ? 0.8 : 0.45;
  gn_cairo_set_color (cr, self->canvas.is_gray ? gn_color_to_gray (ink) : ink);
  cairo_set_line_width (cr, gn_scene_get_hairline (self));
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
clip_for (const GnScene *self, const GnShape *shape, cairo_t *cr)
{
  if (shape->clip != GN_NONE)
    {
      trace_rect (cr, &g_array_index (self->clips, GnRect, shape->clip));
      cairo_clip (cr);
    }
}

static void
paint_shape (const GnScene *self, const GnShape *shape, cairo_t *cr)
{
  const GnStyle *style = &shape->style;

  cairo_save (cr);
  clip_for (self, shape, cr);
  if (style->fill.alpha > 0)
    {
      trace (self, shape, cr);
      gn_cairo_set_color (cr, style->fill);
      cairo_fill (cr);
    }
  if (style->hatch != GN_HATCH_NONE)
    paint_hatch (self, shape, cr);
  if (style->stroke.alpha > 0)
    {
      trace (self, shape, cr);
      gn_cairo_set_color (cr, style->stroke);
      cairo_set_line_width (cr, style->line_width);
      cairo_set_line_join (cr,
                           shape->kind == GN_SHAPE_LINE && shape->line.n_points > MAX_ROUND_JOINS
                               ? CAIRO_LINE_JOIN_BEVEL
                               : CAIRO_LINE_JOIN_ROUND);
      set_dash (cr, style->dash, style->line_width);
      cairo_stroke (cr);
    }
  cairo_restore (cr);
}

void
gn_scene_paint_shapes (const GnScene *self, cairo_t *cr)
{
  cairo_save (cr);
  cairo_new_path (cr);
  if (!self->canvas.on_screen && !self->canvas.is_transparent)
    {
      gn_cairo_set_color (cr, gn_scene_get_theme (self)->background);
      cairo_rectangle (cr, 0, 0, self->canvas.width, self->canvas.height);
      cairo_fill (cr);
    }
  for (guint i = 0; i < self->shapes->len; i++)
    paint_shape (self, gn_scene_get_shape (self, i), cr);
  cairo_restore (cr);
}

void
gn_scene_paint (const GnScene *self, cairo_t *cr)
{
  gn_scene_paint_shapes (self, cr);
  for (guint i = 0; i < self->labels->len; i++)
    gn_label_paint (self->labels->pdata[i], cr);
}

/* Grows @run by @next if that is the arc beside it: a few long arcs fill much faster. */
static gboolean
extend_run (GnShape *run, const GnShape *next)
{
  if (run->kind != GN_SHAPE_ARC || next->kind != GN_SHAPE_ARC ||
      run->arc.inner != next->arc.inner || run->arc.outer != next->arc.outer ||
      fabs (next->arc.start - run->arc.end) > SAME_TURN)
    return FALSE;
  run->arc.end = next->arc.end;
  return TRUE;
}

/* The veil covers only what was painted, as the real background is unknown on screen. */
static void
paint_veiled (const GnScene *self, GnShape shape, cairo_t *cr)
{
  GnColor veil = gn_scene_get_theme (self)->background;

  veil.alpha = VEIL_OPACITY;
  shape.style.hatch = GN_HATCH_NONE;
  if (shape.style.fill.alpha > 0)
    shape.style.fill = veil;
  if (shape.style.stroke.alpha > 0)
    shape.style.stroke = veil;
  paint_shape (self, &shape, cr);
}

void
gn_scene_paint_veil (const GnScene *self, cairo_t *cr)
{
  GnShape run = { .clip = GN_NONE };

  for (guint i = 0; i < self->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (self, i);

      if (gn_mark_is_set (shape->mark) && !extend_run (&run, shape))
        {
          paint_veiled (self, run, cr);
          run = *shape;
        }
    }
  paint_veiled (self, run, cr);
}

void
gn_scene_paint_lit (const GnScene *self, guint index, cairo_surface_t *picture, cairo_t *cr)
{
  const GnShape *shape = gn_scene_get_shape (self, index);

  /* Lines and markers cross others, so they are raised. An area needs its labels back. */
  if (shape->kind == GN_SHAPE_LINE || shape->kind == GN_SHAPE_MARKER)
    {
      paint_shape (self, shape, cr);
      return;
    }
  cairo_save (cr);
  clip_for (self, shape, cr);
  trace (self, shape, cr);
  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_fill (cr);
  cairo_restore (cr);
}

GnRect
gn_scene_get_bounds (const GnScene *self, guint index, cairo_t *scratch)
{
  const GnShape *shape = gn_scene_get_shape (self, index);
  double reach = shape->style.line_width + 1, left, top, right, bottom;

  cairo_new_path (scratch);
  trace (self, shape, scratch);
  cairo_path_extents (scratch, &left, &top, &right, &bottom);
  cairo_new_path (scratch);
  left = floor (left - reach);
  top = floor (top - reach);
  return (GnRect){ left, top, ceil (right + reach) - left, ceil (bottom + reach) - top };
}

void
gn_scene_paint_outline (const GnScene *self, GnMark focus, cairo_t *cr)
{
  const GnTheme *theme = gn_scene_get_theme (self);
  double width = 2 * gn_scene_get_hairline (self);

  for (guint i = 0; i < self->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (self, i);
      gboolean is_line = shape->kind == GN_SHAPE_LINE;
      GnShape outline;

      if (shape->style.is_accessory || !gn_mark_covers (focus, shape->mark))
        continue;

      /* A halo keeps the outline visible on any fill. A line just grows bolder. */
      outline = *shape;
      outline.style = (GnStyle){
        .stroke = theme->background,
        .line_width = 2 * width + (is_line ? shape->style.line_width : 0),
      };
      paint_shape (self, &outline, cr);
      outline.style.stroke = is_line ? shape->style.stroke : theme->text;
      outline.style.line_width -= width;
      paint_shape (self, &outline, cr);
    }
}
