/* What the xy chart's axes have to reach: x all the data, and y what is in view. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"

#define LONG_TRACE 16

void
gn_line_chart_include_xs (GnLineChart *self, const GnPanel *panel, GnAxis *x)
{
  for (guint series = 0; series < panel->traces->len; series++)
    {
      const GnPoints *trace = gn_line_chart_get_trace (self, panel, series);
      double reach = gn_line_chart_get_series (self, series)->draw == GN_DRAW_BARS ? 0.5 : 0;
      guint n_points = trace != NULL ? trace->points->len : 0;
      gboolean has_ends = n_points > 1 && trace->is_sorted &&
                          (x->kind != GN_AXIS_LOG || gn_points_get (trace, 0)->x > 0);

      x->has_slots |= n_points > 0 && reach > 0;
      for (guint i = 0; i < n_points; i += has_ends ? n_points - 1 : 1)
        {
          gn_axis_include (x, gn_points_get (trace, i)->x - reach);
          gn_axis_include (x, gn_points_get (trace, i)->x + reach);
        }
    }
  for (guint i = 0; i < panel->guides->len; i++)
    {
      const GnGuide *guide = &g_array_index (panel->guides, GnGuide, i);

      gn_axis_include (x, guide->is_passive ? NAN : guide->x1);
      gn_axis_include (x, guide->is_passive ? NAN : guide->x2);
    }
  for (guint i = 0; i < panel->labels->len; i++)
    gn_axis_include (x, g_array_index (panel->labels, GnPlaceLabel, i).x);
}

/* Fits a value axis to what the x axis shows. */
typedef struct
{
  const GnAxis *x;
  GnAxis *y;
  gboolean has_data; /* within the ranges of both */
} Fitting;

static void
include_place (Fitting *fitting, double x, double y, gboolean is_data)
{
  gboolean is_shown = gn_axis_shows (fitting->x, x);

  /* With ends of its own, the axis is told of everything, to know how far it can be panned. */
  if (is_shown || isfinite (fitting->y->fixed_min + fitting->y->fixed_max))
    gn_axis_include (fitting->y, y);
  fitting->has_data |= is_data && is_shown && !isnan (y) && gn_axis_shows (fitting->y, y);
}

/* Where the line from @a to @b leaves the zoomed range. */
static void
include_crossings (Fitting *fitting, GnPoint a, GnPoint b, gboolean is_data)
{
  const double edges[] = { fitting->x->fixed_min, fitting->x->fixed_max };

  for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
    if ((a.x - edges[i]) * (b.x - edges[i]) < 0)
      include_place (fitting, edges[i],
                     gn_line_interpolate (fitting->x->kind, fitting->y->kind, a, b, edges[i]),
                     is_data);
}

static void
include_points (Fitting *fitting, const GnSeries *series, const GnPoints *trace, guint first,
                guint end)
{
  for (guint i = first; i < end; i++)
    {
      const GnLinePoint *point = gn_points_get (trace, i);

      include_place (fitting, point->x, point->y, TRUE);
      if (series->draw == GN_DRAW_BARS)
        gn_axis_include (fitting->y, series->base);
      if (point->low < point->high)
        {
          include_place (fitting, point->x, point->low, FALSE);
          include_place (fitting, point->x, point->high, FALSE);
        }
      if (i > first && gn_series_has_line (series))
        include_crossings (fitting, (GnPoint){ point[-1].x, point[-1].y },
                           (GnPoint){ point->x, point->y }, TRUE);
    }
}

/* Of a long line, only the extremes and the ends are looked at. */
static void
include_trace (Fitting *fitting, const GnSeries *series, const GnPoints *trace)
{
  GnExtremes extremes = { NAN, NAN };
  guint first, end;

  gn_points_find_range (trace, fitting->x->fixed_min, fitting->x->fixed_max, TRUE, &first, &end);
  if (trace->is_plain && end - first >= LONG_TRACE)
    extremes = gn_points_find_extremes (trace, first + 1, end - 1);
  if (fitting->y->is_zoomed)
    include_points (fitting, series, trace, 0, trace->points->len);
  else if (!(extremes.low > (fitting->y->kind == GN_AXIS_LOG ? 0 : -INFINITY)))
    include_points (fitting, series, trace, first, end);
  else
    {
      include_points (fitting, series, trace, first, first + 2);
      include_points (fitting, series, trace, extremes.lowest, extremes.lowest + 1);
      include_points (fitting, series, trace, extremes.highest, extremes.highest + 1);
      include_points (fitting, series, trace, end - 2, end);
    }
}

gboolean
gn_line_chart_include_ys (GnLineChart *self, const GnPanel *panel, GnAxes axes)
{
  Fitting fitting = { axes.x, axes.y };

  for (guint series = 0; series < panel->traces->len; series++)
    if (gn_line_chart_get_trace (self, panel, series) != NULL)
      include_trace (&fitting, gn_line_chart_get_series (self, series),
                     gn_line_chart_get_trace (self, panel, series));
  for (guint i = 0; i < panel->guides->len; i++)
    {
      const GnGuide *guide = &g_array_index (panel->guides, GnGuide, i);

      /* A level far from the data would keep a zoom from filling the plot. */
      if (guide->is_passive || (isnan (guide->x1) && axes.x->is_zoomed && !axes.y->is_zoomed))
        continue;
      include_place (&fitting, guide->x1, guide->y1, FALSE);
      include_place (&fitting, guide->x2, guide->y2, FALSE);
      include_crossings (&fitting, (GnPoint){ guide->x1, guide->y1 },
                         (GnPoint){ guide->x2, guide->y2 }, FALSE);
    }
  for (guint i = 0; i < panel->labels->len; i++)
    include_place (&fitting, g_array_index (panel->labels, GnPlaceLabel, i).x,
                   g_array_index (panel->labels, GnPlaceLabel, i).y, FALSE);
  for (guint i = 0; i < panel->bands->len; i++)
    {
      gn_axis_include (axes.y, g_array_index (panel->bands, GnBand, i).low);
      gn_axis_include (axes.y, g_array_index (panel->bands, GnBand, i).high);
    }
  return fitting.has_data;
}
