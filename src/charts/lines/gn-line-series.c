/* How the xy chart's series look, in the panels and in the legend. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"
#include "charts/lines/gn-thin.h"
#include "charts/scene/gn-legend.h"
#include "charts/scene/gn-scene-private.h"

/* Lengths are in font sizes. */
#define LINE_WIDTH 0.14
#define MARKER_SIZE 0.52
#define MARKER_SPACING 0.9 /* the least, on average, at which a line has markers */
#define MAX_BAR_WIDTH 3.0
#define NARROW_CHART 42.0 /* has no room for a legend at its side */

#define BAR_SHARE 0.8 /* of a slot */
#define BAND_OPACITY 0.2
#define DENSE_POINTS 1.0 /* to a pixel, beyond which a line is a band */
#define MANY_SERIES 12
#define PRINT_COLUMN 0.125 /* in points: a dot at 576 dpi */
#define SCREEN_COLUMN 0.5  /* a device pixel at a scale factor of 2 */
#define N_DASHES (GN_DASH_DASH_DOT + 1)
#define N_MARKERS (GN_MARKER_TRIANGLE_DOWN + 1)

typedef struct
{
  GnColor color;
  GnStyle line, bar;
  GnMarker marker;
  double marker_size;
} Pen;

typedef struct
{
  const GnPlot *plot;
  guint32 group;
  const GnSeries *series;
  Pen pen;
  const GnLinePoint *points; /* those in view, and the next on either side */
  guint n_points;
} Trace;

/* Markers change with every look, so that series differ in grey print too. */
static Pen
pen_for (GnLineChart *chart, GnScene *scene, const GnSeries *series)
{
  double em = gn_scene_get_em (scene);
  double weight = chart->series->len > MANY_SERIES ? 0.75 : 1;
  guint cycle = series->style / GN_PALETTE_SIZE + series->variant;
  GnColor color =
      series->is_plain ? gn_scene_get_theme (scene)->accent : gn_palette_color (series->style);

  return (Pen){
    color,
    { .stroke = color, .line_width = weight * LINE_WIDTH * em, .dash = cycle % N_DASHES },
    { .fill = color,
      .hatch =
          gn_scene_style_area (scene, series->style + series->variant * GN_PALETTE_SIZE).hatch },
    (series->style + series->variant) % N_MARKERS,
    weight * MARKER_SIZE * em,
  };
}

static GnLegendEntry
entry_for (GnLineChart *self, GnScene *scene, guint index)
{
  static const GnSwatch swatches[] = {
    [GN_DRAW_LINE_AND_POINTS] = GN_SWATCH_LINE_AND_MARKER,
    [GN_DRAW_LINE] = GN_SWATCH_LINE,
    [GN_DRAW_POINTS] = GN_SWATCH_MARKER,
    [GN_DRAW_BARS] = GN_SWATCH_BOX,
  };
  const GnSeries *series = gn_line_chart_get_series (self, index);
  Pen pen = pen_for (self, scene, series);
  GnStyle style = series->draw == GN_DRAW_BARS ? pen.bar : pen.line;

  style.fill = pen.color;
  return (GnLegendEntry){
    index, series->name, series->detail, style, swatches[series->draw], pen.marker, series->is_off,
  };
}

GnScene *
gn_line_chart_lay_out_swatch (GnLineChart *self, guint series, const GnCanvas *canvas)
{
  GnScene *scene = gn_scene_new (canvas);

  if (series < self->series->len && gn_line_chart_get_series (self, series)->name != NULL)
    {
      GnLegendEntry entry = entry_for (self, scene, series);

      gn_legend_add_swatch (scene, &entry);
    }
  return scene;
}

void
gn_line_chart_add_legend (GnLineChart *self, GnScene *scene, GnFigure *figure, GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, self->series->len);
  GnLegendPlace place = gn_figure_get_legend (figure);
  gboolean on_screen = gn_scene_get_canvas (scene)->on_screen;
  gboolean has_list = FALSE;
  guint n_entries = 0;

  for (guint i = 0; i < self->series->len; i++)
    {
      const GnSeries *series = gn_line_chart_get_series (self, i);

      has_list |= on_screen && series->is_listed;
      /* On paper nothing can be switched back on. */
      if (series->name != NULL && !(on_screen ? series->is_listed : series->is_off))
        entries[n_entries++] = entry_for (self, scene, i);
    }
  if (place == GN_LEGEND_AUTO && (has_list || area->width < NARROW_CHART * gn_scene_get_em (scene)))
    place = GN_LEGEND_BELOW;
  gn_legend_add (scene, place, entries, n_entries, 0, area);
}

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
  GnStyle style = { .fill = trace->pen.color, .is_accessory = TRUE };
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
  style.fill.alpha = BAND_OPACITY;
  gn_scene_add_line (trace->plot->scene, GN_NO_MARK, outline, n, &style);
}

/* A marker that is not @is_visible can still be pointed at. */
static void
add_marker (const Trace *trace, const GnLinePoint *point, GnPoint at, gboolean is_visible)
{
  GnScene *scene = trace->plot->scene;
  GnMark mark = { point->item, trace->group };
  const Pen *pen = &trace->pen;
  GnStyle style = { .is_accessory = point->item == GN_NONE };
  GnStyle ring = { .stroke = gn_scene_get_theme (scene)->text,
                   .line_width = 0.7 * pen->line.line_width,
                   .is_accessory = TRUE };
  GnRect plot = trace->plot->plot;

  if (!(at.y >= plot.y - 1e-6 && at.y <= plot.y + plot.height + 1e-6) ||
      !gn_axis_shows (trace->plot->axes.x, point->x))
    return;
  if (is_visible || point->is_emphasised)
    style.fill = pen->color;
  if (style.fill.alpha > 0 || point->item != GN_NONE)
    gn_scene_add_marker (scene, mark, pen->marker, at, pen->marker_size, &style);
  if (point->is_emphasised)
    gn_scene_add_marker (scene, mark, GN_MARKER_CIRCLE, at, 2 * pen->marker_size, &ring);
}

/* What lies far outside the plot is cut off, as cairo could not draw it. */
static void
add_line (const Trace *trace, const GnPoint *places, GArray *kept)
{
  GnRect plot = trace->plot->plot;
  double em = trace->plot->em;
  GnRect reach = { plot.x - em, plot.y - em, plot.width + 2 * em, plot.height + 2 * em };
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (GnPoint));
  GnStyle style = trace->pen.line;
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
add_curve (const Trace *trace)
{
  const GnPlot *plot = trace->plot;
  GnDraw draw = trace->series->draw;
  gboolean has_markers =
      draw == GN_DRAW_POINTS || (draw == GN_DRAW_LINE_AND_POINTS &&
                                 trace->n_points * MARKER_SPACING * plot->em <= plot->plot.width);
  g_autofree GnPoint *places = g_new (GnPoint, trace->n_points);
  g_autoptr (GArray) kept = NULL;

  for (guint i = 0; i < trace->n_points; i++)
    places[i] = gn_plot_map_far (plot, trace->points[i].x, trace->points[i].y);
  kept = gn_thin_line (places, trace->n_points,
                       gn_scene_get_canvas (plot->scene)->on_screen ? SCREEN_COLUMN : PRINT_COLUMN);

  gn_scene_set_clip (plot->scene, &plot->plot);
  if (trace->series->has_band)
    add_spread_band (trace, kept);
  if (draw != GN_DRAW_POINTS)
    add_line (trace, places, kept);
  gn_scene_set_clip (plot->scene, NULL);

  for (guint i = 0, next = 0; i < trace->n_points; i++)
    {
      gboolean is_kept = next < kept->len && g_array_index (kept, guint, next) == i;

      next += is_kept;
      if (is_kept || has_markers || trace->points[i].is_emphasised)
        add_marker (trace, &trace->points[i], places[i],
                    has_markers || is_alone (places, trace->n_points, i));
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
  double reach = trace->pen.line.line_width / 2;
  GnPoint upper = { x, gn_axis_map (trace->plot->axes.y, top) - reach };
  GnPoint lower = { x, gn_axis_map (trace->plot->axes.y, bottom) + reach };

  g_array_append_val (edges[0], upper);
  g_array_append_val (edges[1], lower);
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
      /* Across a gap it is a plain line. */
      if (!is_joined && !isnan (previous))
        {
          extend_band (trace, edges, previous + 1, point[-1].y, point[-1].y);
          extend_band (trace, edges, column, point->y, point->y);
        }
      extend_band (trace, edges, column, extremes.high, extremes.low);
      extend_band (trace, edges, column + 1, extremes.high, extremes.low);
      previous = column;
    }
  for (guint i = lower->len; i-- > 0;)
    g_array_append_val (outline, g_array_index (lower, GnPoint, i));

  gn_scene_set_clip (plot->scene, &plot->plot);
  gn_scene_add_line (plot->scene,
                     trace->series->name != NULL ? (GnMark){ GN_NONE, trace->group } : GN_NO_MARK,
                     (gconstpointer) outline->data, outline->len,
                     &(GnStyle){ .fill = trace->pen.color, .is_accessory = TRUE });
  gn_scene_set_clip (plot->scene, NULL);
}

static void
add_bars (const Trace *trace, guint position, guint n_positions)
{
  const GnPlot *plot = trace->plot;
  double least = 2 * gn_scene_get_hairline (plot->scene);
  double base = gn_axis_map (plot->axes.y, trace->series->base);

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
      /* A value equal to the base must not look like a missing one. */
      if (fabs (rect.height) < least)
        rect = (GnRect){ rect.x, base - least / 2, width, least };
      gn_scene_add_rect (plot->scene, (GnMark){ point->item, trace->group }, rect, &trace->pen.bar);
    }
  gn_scene_set_clip (plot->scene, NULL);
}

static gboolean
has_bars (const GnSeries *series)
{
  return series->draw == GN_DRAW_BARS && !series->is_off;
}

void
gn_plot_add_series (const GnPlot *self)
{
  guint n_positions = 0, position = 0;

  for (guint i = 0; i < self->chart->series->len; i++)
    n_positions += has_bars (gn_line_chart_get_series (self->chart, i));

  for (guint i = 0; i < self->chart->series->len; i++)
    {
      const GnSeries *series = gn_line_chart_get_series (self->chart, i);
      Trace trace = { self, i, series, pen_for (self->chart, self->scene, series) };
      const GnPoints *whole = gn_line_chart_get_trace (self->chart, self->panel, i);
      guint first = 0, end = 0;

      if (whole != NULL)
        {
          gn_points_find_range (whole, self->axes.x->fixed_min, self->axes.x->fixed_max, TRUE,
                                &first, &end);
          trace.points = gn_points_get (whole, first);
          trace.n_points = end - first;
        }
      if (has_bars (series))
        add_bars (&trace, position++, n_positions);
      else if (trace.n_points > 0 && is_dense (&trace, whole))
        add_dense_line (&trace, whole, first, end);
      else if (trace.n_points > 0)
        add_curve (&trace);
    }
}
