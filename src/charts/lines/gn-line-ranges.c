/* What the xy chart's axes have to reach: x all the data, and y what is in view. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"

#define LONG_TRACE 16
#define EDGE_ROOM 0.6 /* in font sizes: keeps markers off the frame */
#define LOG_MARGIN 1.15
#define SCATTER_LOG_MARGIN 1.6 /* leaves room for labels */

static void
include_xs (GnLineChart *self, const GnPanel *panel, GnAxis *x)
{
  for (guint series = 0; series < panel->traces->len; series++)
    {
      const GnPoints *trace = gn_line_chart_get_trace (self, panel, series);
      double reach = gn_line_chart_get_series (self, series)->draw == GN_DRAW_BARS ? 0.5 : 0;
      guint n_points = trace != NULL ? trace->points->len : 0;
      gboolean has_ends = n_points > 1 && trace->is_sorted &&
                          (x->kind != GN_AXIS_LOG || gn_points_get (trace, 0)->x > 0);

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
    (is_data ? gn_axis_include : gn_axis_include_base) (fitting->y, y);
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
        gn_axis_include_base (fitting->y, series->base);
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

static gboolean
include_ys (GnLineChart *self, const GnPanel *panel, GnAxes axes)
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

static GnAxis *
make_axis (const GnLineAxis *spec)
{
  GnAxis *axis = gn_axis_new (spec->kind, spec->quantity, spec->unit);

  axis->is_whole = spec->is_whole;
  axis->is_binary = spec->is_binary;
  axis->categories = spec->categories;
  if (spec->categories != NULL)
    axis->n_categories = g_strv_length ((char **) spec->categories);
  return axis;
}

static GnAxis *
make_x_axis (GnLineChart *self, guint panel, GnFigure *figure, double em)
{
  const GnLineAxis *spec = &self->x_axes[panel % self->n_columns];
  GnAxis *x = make_axis (spec);

  for (guint i = 0; i < self->series->len; i++)
    x->has_slots |= gn_line_chart_get_series (self, i)->draw == GN_DRAW_BARS;
  x->has_peers = self->n_columns > 1;
  gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL);
  x->is_tight = x->kind == GN_AXIS_LINEAR || x->is_binary;
  if (x->kind != GN_AXIS_CATEGORIES)
    x->start_room = x->end_room = EDGE_ROOM * em;
  gn_axis_include_base (x, spec->has_zero ? 0 : NAN);
  include_xs (self, &self->panels[panel], x);
  return x;
}

/* Rows hold different quantities, which one label or range cannot suit. */
static GnAxis *
make_y_axis (GnLineChart *self, guint panel, GnFigure *figure)
{
  const GnLineAxis *spec = &self->y_axes[panel / self->n_columns];
  GnAxis *y = make_axis (spec);

  y->has_peers = self->n_columns > 1;
  gn_axis_apply_figure (
      y, figure,
      GN_AXIS_Y | (spec == self->y_axes ? GN_AXIS_TAKES_LABEL : 0) |
          (g_strcmp0 (spec->unit, self->y_axes->unit) == 0 ? GN_AXIS_TAKES_RANGE : 0));
  return y;
}

/* Gives @n of @axes, which are @stride apart from @first on, one range. */
static void
share_range (GPtrArray *axes, guint first, guint stride, guint n)
{
  for (guint i = 1; i < 2 * n; i++)
    {
      const GnAxis *previous = axes->pdata[first + (i - 1) % n * stride];

      gn_axis_include_base (axes->pdata[first + i % n * stride], previous->data_min);
      gn_axis_include_base (axes->pdata[first + i % n * stride], previous->data_max);
    }
}

/* Whole decades or octaves would leave much of a log axis empty, so it ends near the data. */
static void
tighten_log (GnAxis *axis, double margin)
{
  if (axis->kind != GN_AXIS_LOG || !(axis->data_max / axis->data_min >= 8))
    return;
  axis->is_tight = TRUE;
  gn_axis_include_base (axis, axis->data_min / margin);
  gn_axis_include_base (axis, axis->data_max * margin);
}

GPtrArray *
gn_line_chart_make_axes (GnLineChart *self, GnFigure *figure, double em, gboolean *has_data)
{
  GPtrArray *axes = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_axis_free);
  guint n_panels = self->n_rows * self->n_columns;
  gboolean is_zoomed = FALSE;

  for (guint i = 0; i < n_panels; i++)
    {
      g_ptr_array_add (axes, make_x_axis (self, i, figure, em));
      g_ptr_array_add (axes, make_y_axis (self, i, figure));
    }
  if (self->shares_x_range && !gn_figure_get_flag (figure, "free-x"))
    share_range (axes, 0, 2, n_panels);
  for (guint column = 0; column < self->n_columns; column++)
    share_range (axes, 2 * column, 2 * self->n_columns, self->n_rows);

  *has_data = FALSE;
  for (guint i = 0; i < n_panels; i++)
    {
      GnAxes own = gn_line_axes_of (axes, i);

      gn_axis_zoom (own.x, figure);
      is_zoomed |= own.x->is_zoomed;
      *has_data |= include_ys (self, &self->panels[i], own);
    }
  for (guint row = 0; row < self->n_rows && !gn_figure_get_flag (figure, "free-y"); row++)
    share_range (axes, 2 * row * self->n_columns + 1, 2, self->n_columns);

  for (guint i = 0; i < n_panels; i++)
    {
      GnAxis *y = gn_line_axes_of (axes, i).y;
      gboolean has_zero = self->y_axes[i / self->n_columns].has_zero;

      /* Bars keep their base in any case, but a zoom of a line is made to see it vary. */
      if (has_zero && !is_zoomed)
        gn_axis_include_base (y, 0);
      if (!has_zero || y->data_min != 0)
        y->start_room = EDGE_ROOM * em;
      tighten_log (y, self->is_scatter ? SCATTER_LOG_MARGIN : LOG_MARGIN);
    }
  return axes;
}
