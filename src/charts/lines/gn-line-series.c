/* Draws the xy chart's series in a panel. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"
#include "charts/lines/gn-thin.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MARKER_SPACING 0.6 /* the least, on average, between those of a line */
#define CROWDED_MARKER_SPACING 4.0
#define MAX_BAR_WIDTH 3.0
#define VALUE_SCALE 0.85

#define BAR_SHARE 0.8          /* of a slot */
#define OPEN_MARKER_WIDTH 0.15 /* of the usual size */
#define SCALED_OPACITY 0.55
#define DENSE_POINTS 1.0   /* to a pixel, beyond which a line is a band */
#define PRINT_COLUMN 0.125 /* in points: a dot at 576 dpi */
#define SCREEN_COLUMN 0.5  /* a device pixel at a scale factor of 2 */

typedef struct
{
  const GnPlot *plot;
  guint32 group;
  const GnSeries *series;
  const GnLook *look;
  const GnLinePoint *points; /* those in view, and the next on either side */
  guint n_points;
} Trace;

/* A spread that reaches zero runs off the bottom of a log axis. */
static GnPoint
map_low (const GnPlot *plot, const GnLinePoint *point)
{
  GnPoint at = gn_plot_map (plot, point->x, point->low);

  return (GnPoint){ at.x, isnan (at.y) ? plot->plot.y + plot->plot.height : at.y };
}

static void
add_spread_band (const Trace *trace, GArray *kept)
{
  g_autofree GnPoint *outline = g_new (GnPoint, 2 * (gsize) kept->len);
  GnStyle style = { .fill = trace->look->color, .is_accessory = TRUE };
  guint n = 0;

  for (guint i = 0; i < 2 * kept->len; i++)
    {
      gboolean is_top = i < kept->len;
      const GnLinePoint *point =
          &trace->points[g_array_index (kept, guint, is_top ? i : 2 * kept->len - 1 - i)];

      if (!(point->low < point->high))
        outline[n] = gn_plot_map (trace->plot, point->x, point->y);
      else if (is_top)
        outline[n] = gn_plot_map (trace->plot, point->x, point->high);
      else
        outline[n] = map_low (trace->plot, point);
      n += isfinite (outline[n].x + outline[n].y) != 0;
    }
  style.fill.alpha = GN_SPREAD_OPACITY;
  gn_scene_add_line (trace->plot->scene, GN_NO_MARK, outline, n, &style);
}

/* A marker that is not @is_visible can still be pointed at. */
static void
add_marker (const Trace *trace, const GnLinePoint *point, GnPoint at, gboolean is_visible)
{
  GnScene *scene = trace->plot->scene;
  GnMark mark = { point->item, trace->group };
  double size = trace->plot->pens->marker_size;
  GnStyle style = { .is_accessory = point->item == GN_NONE };
  GnStyle ring = { .stroke = gn_scene_get_theme (scene)->text,
                   .line_width = 0.19 * size,
                   .is_accessory = TRUE };
  GnRect plot = trace->plot->plot;

  if (!(at.y >= plot.y - 1e-6 && at.y <= plot.y + plot.height + 1e-6) ||
      !gn_axis_shows (trace->plot->axes.x, point->x))
    return;
  if (is_visible || point->is_emphasised)
    style.fill = trace->look->color;
  if (trace->series->is_scaled)
    {
      size *= point->scale;
      style.stroke = style.fill;
      style.fill.alpha *= SCALED_OPACITY;
    }
  if (trace->series->is_open)
    style = (GnStyle){ .stroke = trace->look->color,
                       .is_accessory = style.is_accessory,
                       .line_width = OPEN_MARKER_WIDTH * trace->plot->pens->marker_size };
  if (is_visible || point->is_emphasised || point->item != GN_NONE)
    gn_scene_add_marker (scene, mark, trace->look->marker, at, size, &style);
  if (point->is_emphasised)
    gn_scene_add_marker (scene, mark, GN_MARKER_CIRCLE, at, 2 * size, &ring);
}

/* What lies far outside the plot is cut off, as cairo could not draw it. */
static void
add_line (const Trace *trace, const GnPoint *places, GArray *kept)
{
  GnRect plot = trace->plot->plot;
  double em = trace->plot->em;
  GnRect reach = { plot.x - em, plot.y - em, plot.width + 2 * em, plot.height + 2 * em };
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (GnPoint));
  GnStyle style = { .stroke = trace->look->color, trace->look->line_width, trace->look->dash };
  GnPoint last = { NAN, NAN };

  for (guint i = 1; i < kept->len; i++)
    {
      GnPoint ends[] = { places[g_array_index (kept, guint, i - 1)],
                         places[g_array_index (kept, guint, i)] };

      if (!gn_cut_segment (ends, reach))
        continue;
      if (ends[0].x != last.x || ends[0].y != last.y)
        g_array_append_vals (path, ((GnPoint[]){ { NAN, NAN }, ends[0] }), 2);
      g_array_append_val (path, ends[1]);
      last = ends[1];
    }
  style.is_accessory = trace->series->name == NULL;
  gn_scene_add_line (trace->plot->scene, (GnMark){ GN_NONE, trace->group },
                     (gconstpointer) path->data, path->len, &style);
}

/* Whether no stretch of line shows point @index. */
static gboolean
is_alone (const GnPoint *places, guint n_places, guint index)
{
  return (index == 0 || isnan (places[index - 1].y)) &&
         (index + 1 == n_places || isnan (places[index + 1].y));
}

static void
add_error_bars (const Trace *trace)
{
  for (guint i = 0; i < trace->n_points; i++)
    {
      const GnLinePoint *point = &trace->points[i];

      if (point->low < point->high && gn_axis_shows (trace->plot->axes.x, point->x))
        gn_scene_add_error_bar (trace->plot->scene, map_low (trace->plot, point),
                                gn_plot_map (trace->plot, point->x, point->high),
                                trace->look->color);
    }
}

/* Returns: how many points there are to a marker, or 0 if they have none */
static guint
choose_marker_stride (const Trace *trace)
{
  const GnPlot *plot = trace->plot;
  double n_wanted = trace->n_points * plot->em / plot->plot.width;

  if (trace->series->draw != GN_DRAW_LINE_AND_POINTS)
    return trace->series->draw == GN_DRAW_POINTS;
  if (plot->chart->is_scatter || (n_wanted * MARKER_SPACING <= 1 && !plot->pens->is_crowded))
    return 1;
  /* A few markers serve only to find the line in the key. */
  if (trace->series->name == NULL)
    return 0;
  return CLAMP (round (n_wanted * CROWDED_MARKER_SPACING), 1, trace->n_points);
}

static void
add_curve (const Trace *trace)
{
  const GnPlot *plot = trace->plot;
  GnDraw draw = trace->series->draw;
  guint stride = choose_marker_stride (trace);
  g_autofree GnPoint *places = g_new (GnPoint, trace->n_points);
  g_autoptr (GArray) kept = NULL;

  for (guint i = 0; i < trace->n_points; i++)
    places[i] = gn_plot_map_far (plot, trace->points[i].x, trace->points[i].y);
  kept = gn_thin_line (places, trace->n_points,
                       gn_scene_get_canvas (plot->scene)->on_screen ? SCREEN_COLUMN : PRINT_COLUMN);

  gn_scene_set_clip (plot->scene, &plot->plot);
  if (trace->series->has_band || draw == GN_DRAW_BAND)
    add_spread_band (trace, kept);
  if (gn_series_has_line (trace->series))
    add_line (trace, places, kept);
  if (trace->series->has_error_bars)
    add_error_bars (trace);
  gn_scene_set_clip (plot->scene, NULL);

  for (guint i = 0, next = 0; i < trace->n_points && draw != GN_DRAW_BAND; i++)
    {
      gboolean is_kept = next < kept->len && g_array_index (kept, guint, next) == i;
      /* Each series starts elsewhere, so that their markers do not hide one another. */
      gboolean has_marker = stride > 0 && (i + trace->group) % stride == 0;

      next += is_kept;
      if (is_kept || has_marker || trace->points[i].is_emphasised)
        add_marker (trace, &trace->points[i], places[i],
                    has_marker || is_alone (places, trace->n_points, i));
    }
}

static gboolean
is_dense (const Trace *trace, const GnPoints *whole)
{
  const GnPlot *plot = trace->plot;

  return gn_scene_get_canvas (plot->scene)->on_screen && whole->is_plain &&
         gn_series_has_line (trace->series) && plot->axes.y->kind == GN_AXIS_LINEAR &&
         plot->axes.x->kind == GN_AXIS_LINEAR && trace->n_points > DENSE_POINTS * plot->plot.width;
}

/* Adds the stretch from @top to @bottom at @x to the two edges of a band. */
static void
extend_band (const Trace *trace, GArray **edges, double x, double top, double bottom)
{
  double reach = trace->look->line_width / 2;
  GnPoint upper = { x, gn_axis_map (trace->plot->axes.y, top) - reach };
  GnPoint lower = { x, gn_axis_map (trace->plot->axes.y, bottom) + reach };

  g_array_append_val (edges[0], upper);
  g_array_append_val (edges[1], lower);
}

/* Draws the band between @edges, and empties them. */
static void
close_band (const Trace *trace, GArray **edges)
{
  const GnPlot *plot = trace->plot;

  if (edges[0]->len == 0)
    return;
  for (guint i = edges[1]->len; i-- > 0;)
    g_array_append_val (edges[0], g_array_index (edges[1], GnPoint, i));

  gn_scene_set_clip (plot->scene, &plot->plot);
  gn_scene_add_line (plot->scene,
                     trace->series->name != NULL ? (GnMark){ GN_NONE, trace->group } : GN_NO_MARK,
                     (gconstpointer) edges[0]->data, edges[0]->len,
                     &(GnStyle){ .fill = trace->look->color, .is_accessory = TRUE });
  gn_scene_set_clip (plot->scene, NULL);
  g_array_set_size (edges[0], 0);
  g_array_set_size (edges[1], 0);
}

/* Fills what the line covers in each column of pixels. That looks the same as stroking it, and
 * costs a hundredth. The crosshair reads its points, so they have no marks. */
static void
add_dense_line (const Trace *trace, const GnPoints *whole, guint first, guint end)
{
  const GnPlot *plot = trace->plot;
  const GnAxis *x = plot->axes.x;
  g_autoptr (GArray) outline = g_array_new (FALSE, FALSE, sizeof (GnPoint));
  g_autoptr (GArray) lower = g_array_new (FALSE, FALSE, sizeof (GnPoint));
  GArray *edges[] = { outline, lower };
  double per_pixel = (x->max - x->min) / (x->end - x->start), previous = NAN;

  for (guint next; first < end; first = next)
    {
      const GnLinePoint *point = gn_points_get (whole, first);
      double column = floor (gn_axis_map (x, point->x));
      gboolean is_joined = column <= previous + 1;
      GnExtremes extremes;

      next = gn_points_search (whole, first + 1, end, x->min + (column + 1 - x->start) * per_pixel);
      extremes = gn_points_find_extremes (whole, first - is_joined, next);
      if (extremes.low > extremes.high)
        {
          close_band (trace, edges);
          continue;
        }
      /* Across empty columns it is a plain line, unless it breaks there. */
      if (!is_joined && !isnan (previous) && isnan (point[-1].y + point->y))
        close_band (trace, edges);
      else if (!is_joined && !isnan (previous))
        {
          extend_band (trace, edges, previous + 1, point[-1].y, point[-1].y);
          extend_band (trace, edges, column, point->y, point->y);
        }
      extend_band (trace, edges, column, extremes.high, extremes.low);
      extend_band (trace, edges, column + 1, extremes.high, extremes.low);
      previous = column;
    }
  close_band (trace, edges);
}

/* Beyond its tip, level if the bar is wide enough and else on end. */
static void
add_bar_value (const Trace *trace, const GnLinePoint *point, GnRect bar)
{
  const GnPlot *plot = trace->plot;
  g_autofree char *text = gn_format_number (point->y, 0);
  g_autoptr (GnLabel) label = gn_label_new (plot->scene, text, (GnFont){ .scale = VALUE_SCALE });
  gboolean is_level = label->width <= bar.width;
  double length = is_level ? label->height : label->width + plot->em / 2;
  GnPoint at = { bar.x + bar.width / 2, bar.y + bar.height + copysign (length / 2, bar.height) };

  if (label->height <= bar.width && at.y - length / 2 >= plot->plot.y &&
      at.y + length / 2 <= plot->plot.y + plot->plot.height)
    gn_scene_add_label (plot->scene, g_steal_pointer (&label), at, 0.5, is_level ? 0 : -G_PI / 2);
}

static void
add_bars (const Trace *trace, guint position, guint n_positions)
{
  const GnPlot *plot = trace->plot;
  double least = 2 * gn_scene_get_hairline (plot->scene);
  double base = gn_axis_map (plot->axes.y, trace->series->base);
  GnStyle style = gn_look_style_area (trace->look, plot->scene);

  if (isnan (base))
    base = plot->plot.y + plot->plot.height;
  gn_scene_set_clip (plot->scene, &plot->plot);
  for (guint i = 0; i < trace->n_points; i++)
    {
      const GnLinePoint *point = &trace->points[i];
      GnPoint tip = gn_plot_map (plot, point->x, point->y);
      double slot = gn_axis_map (plot->axes.x, point->x + 1) - tip.x;
      double width = fmin (BAR_SHARE * slot / n_positions, MAX_BAR_WIDTH * plot->em);
      GnRect rect = { tip.x + (position - n_positions / 2.0) * width, base, width, tip.y - base };

      if (!gn_axis_shows (plot->axes.x, point->x))
        continue;
      if (gn_figure_get_choice (gn_scene_get_figure (plot->scene), "values") == GN_VALUES_ON)
        add_bar_value (trace, point, rect);
      /* A value equal to the base must not look like a missing one. */
      if (fabs (rect.height) < least)
        rect = (GnRect){ rect.x, base - least / 2, width, least };
      gn_scene_add_rect (plot->scene, (GnMark){ point->item, trace->group }, rect, &style);
    }
  gn_scene_set_clip (plot->scene, NULL);
}

static gboolean
has_bars (const GnSeries *series)
{
  return series->draw == GN_DRAW_BARS && !series->is_off;
}

static void
add_trace (const GnPlot *self, guint index, guint position, guint n_positions)
{
  Trace trace = { self, index, gn_line_chart_get_series (self->chart, index),
                  &self->pens->looks[index] };
  const GnPoints *whole = gn_line_chart_get_trace (self->chart, self->panel, index);
  guint first, end;

  if (whole == NULL)
    return;
  gn_points_find_range (whole, self->axes.x->fixed_min, self->axes.x->fixed_max, TRUE, &first,
                        &end);
  trace.points = gn_points_get (whole, first);
  trace.n_points = end - first;
  if (has_bars (trace.series))
    add_bars (&trace, position, n_positions);
  else if (trace.n_points > 0 && is_dense (&trace, whole))
    add_dense_line (&trace, whole, first, end);
  else if (trace.n_points > 0)
    add_curve (&trace);
}

static gboolean
lies_below (const GnSeries *series)
{
  return series->is_fit || series->is_faint || series->draw == GN_DRAW_BAND;
}

void
gn_plot_add_series (const GnPlot *self)
{
  guint n_positions = 0, position = 0;

  for (guint i = 0; i < self->chart->series->len; i++)
    {
      n_positions += has_bars (gn_line_chart_get_series (self->chart, i));
      if (lies_below (gn_line_chart_get_series (self->chart, i)))
        add_trace (self, i, 0, 0);
    }
  for (guint i = 0; i < self->pens->order->len; i++)
    {
      guint index = g_array_index (self->pens->order, guint, i);
      const GnSeries *series = gn_line_chart_get_series (self->chart, index);

      if (!lies_below (series))
        add_trace (self, index, position, n_positions);
      position += has_bars (series);
    }
}
