/* The xy chart's grid: the range of each axis, and the place of each panel. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/lines/gn-line-chart-private.h"

/* Lengths are in font sizes. */
#define EDGE_ROOM 0.6 /* keeps markers off the frame */
#define GAP 1.0
#define TITLE_HEIGHT 1.4
#define MIN_PLOT 1.5
#define WIDE_ASPECT 1.3

typedef struct
{
  GnLineChart *chart;
  GnScene *scene;
  double em;
  GPtrArray *x, *y;  /* GnAxis, by the chart's column and row */
  gboolean has_data; /* within the zoom */
  gboolean side_by_side;
  guint n_across, n_down;
  double title_height;
  double left, right, top, bottom; /* what the axes' text needs round a plot */
  double width, height;            /* of every plot */
} Grid;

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

static GnAxes
axes_of (const Grid *grid, guint panel)
{
  guint n_columns = grid->chart->n_columns;

  return (GnAxes){ grid->x->pdata[panel % n_columns], grid->y->pdata[panel / n_columns] };
}

/* Whole decades would leave much of a log axis empty, so it ends near the data if that still
 * leaves two numbers on it. */
static void
tighten_log (GnAxis *axis)
{
  if (axis->kind != GN_AXIS_LOG || axis->is_binary ||
      !(floor (log10 (axis->data_max * 1.5)) > ceil (log10 (axis->data_min / 1.5))))
    return;
  axis->is_tight = TRUE;
  gn_axis_include (axis, axis->data_min / 1.5);
  gn_axis_include (axis, axis->data_max * 1.5);
}

static void
share_range (GPtrArray *axes)
{
  for (guint i = 0; i < axes->len; i++)
    for (guint j = 0; j < axes->len; j++)
      {
        const GnAxis *other = axes->pdata[j];

        gn_axis_include (axes->pdata[i], other->data_min);
        gn_axis_include (axes->pdata[i], other->data_max);
      }
}

static void
make_axes (Grid *grid, GnFigure *figure)
{
  GnLineChart *self = grid->chart;
  gboolean is_zoomed = FALSE;

  for (guint i = 0; i < self->n_columns; i++)
    {
      GnAxis *x = make_axis (&self->x_axes[i]);

      gn_axis_include (x, self->x_axes[i].has_zero ? 0 : NAN);
      x->is_tight = x->kind == GN_AXIS_LINEAR || x->is_binary;
      if (x->kind != GN_AXIS_CATEGORIES)
        x->start_room = x->end_room = EDGE_ROOM * grid->em;
      gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL);
      g_ptr_array_add (grid->x, x);
    }
  for (guint i = 0; i < self->n_rows; i++)
    g_ptr_array_add (grid->y, make_axis (&self->y_axes[i]));
  /* Rows hold different quantities, which one label or range cannot suit. */
  gn_axis_apply_figure (grid->y->pdata[0], figure,
                        GN_AXIS_Y | GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE);

  for (guint i = 0; i < self->n_rows * self->n_columns; i++)
    {
      gn_line_chart_include_xs (self, &self->panels[i], axes_of (grid, i).x);
      if (self->panels[i].title != NULL)
        grid->title_height = TITLE_HEIGHT * grid->em;
    }
  if (self->shares_x_range)
    share_range (grid->x);
  for (guint i = 0; i < self->n_columns; i++)
    {
      GnAxis *x = grid->x->pdata[i];

      gn_axis_zoom (x, figure);
      is_zoomed |= x->is_zoomed;
    }
  for (guint i = 0; i < self->n_rows * self->n_columns; i++)
    grid->has_data |= gn_line_chart_include_ys (self, &self->panels[i], axes_of (grid, i));
  for (guint i = 0; i < self->n_rows; i++)
    {
      GnAxis *y = grid->y->pdata[i];

      /* Bars keep their base in any case, but a zoom of a line is made to see it vary. */
      if (self->y_axes[i].has_zero && !is_zoomed)
        gn_axis_include (y, 0);
      if (!self->y_axes[i].has_zero || y->data_min != 0)
        y->start_room = EDGE_ROOM * grid->em;
      tighten_log (y);
    }
}

/* The room on the left of a panel that is not the first of its row. */
static double
inner_left (const Grid *grid)
{
  return grid->side_by_side ? grid->left : grid->right;
}

static double
gap_across (const Grid *grid)
{
  return grid->right + GAP * grid->em + inner_left (grid);
}

static double
gap_down (const Grid *grid)
{
  return grid->title_height + grid->top + 0.7 * GAP * grid->em;
}

/* Gives every plot the same size, with margins that suit them all. */
static gboolean
measure (Grid *grid, GnRect area)
{
  GnRect cell = { 0, 0, area.width, area.height };

  /* The margins depend on the ticks, and those on the size. */
  for (int round = 0; round < 3; round++)
    {
      for (guint i = 0; i < grid->n_across * grid->n_down; i++)
        {
          GnAxes axes = axes_of (grid, i);
          GnRect plot;

          if (!gn_axes_measure (&axes, grid->scene, cell, &plot))
            return FALSE;
          grid->left = fmax (i > 0 ? grid->left : 0, plot.x);
          grid->top = fmax (i > 0 ? grid->top : 0, plot.y);
          grid->right = fmax (i > 0 ? grid->right : 0, cell.width - plot.x - plot.width);
          grid->bottom = fmax (i > 0 ? grid->bottom : 0, cell.height - plot.y - plot.height);
        }
      grid->width =
          (area.width - grid->left - grid->right - (grid->n_across - 1) * gap_across (grid)) /
          grid->n_across;
      grid->height = (area.height - grid->title_height - grid->top - grid->bottom -
                      (grid->n_down - 1) * gap_down (grid)) /
                     grid->n_down;
      if (fmin (grid->width, grid->height) < MIN_PLOT * grid->em)
        return FALSE;
      cell.width = grid->left + grid->width + grid->right;
      cell.height = grid->top + grid->height + grid->bottom;
    }
  return TRUE;
}

static void
add_title (const Grid *grid, const char *title, GnRect plot)
{
  GnFont font = { .scale = 0.92, .bold = TRUE };
  GnPoint at = { plot.x + plot.width / 2, plot.y - grid->top - grid->title_height / 2 };

  if (title != NULL)
    gn_scene_add_label (
        grid->scene, gn_label_new_essential (grid->scene, title, font, plot.width + GAP * grid->em),
        at, 0.5, 0);
}

static void
add_viewport (const Grid *grid, const GnPlot *plot)
{
  GnViewport viewport = { plot->plot, gn_axis_get_map (plot->axes.x),
                          .is_box = grid->chart->is_scatter, .is_empty = !grid->has_data };

  if (viewport.is_box)
    viewport.y = gn_axis_get_map (plot->axes.y);
  gn_scene_add_viewport (grid->scene, &viewport);
}

static void
add_panel (const Grid *grid, GnRect area, guint index)
{
  guint across = index % grid->n_across, down = index / grid->n_across;
  double left = across == 0 ? grid->left : inner_left (grid);
  GnRect rect = {
    area.x + grid->left + across * (grid->width + gap_across (grid)),
    area.y + grid->title_height + grid->top + down * (grid->height + gap_down (grid)),
    grid->width,
    grid->height,
  };
  GnRect cell = { rect.x - left, rect.y - grid->top, left + rect.width + grid->right,
                  grid->top + rect.height + grid->bottom };
  GnRect row = { .x = rect.x,
                 .width = across == 0 ? area.x + area.width - grid->right - rect.x : 0 };
  GnPlot plot = {
    grid->chart, &grid->chart->panels[index], grid->scene, axes_of (grid, index), rect, grid->em,
  };

  plot.axes.x->is_bare = down + 1 < grid->n_down;
  plot.axes.x->label_span = grid->chart->shares_x_range && !grid->side_by_side ? &row : NULL;
  plot.axes.y->is_bare = across > 0 && !grid->side_by_side;
  gn_axes_add (&plot.axes, grid->scene, cell, rect);
  add_viewport (grid, &plot);
  add_title (grid, plot.panel->title, rect);
  gn_plot_add_bands (&plot);
  gn_plot_add_guides (&plot);
  gn_plot_add_series (&plot);
}

void
gn_line_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnLineChart *self = GN_LINE_CHART (chart);
  g_autoptr (GPtrArray) x = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_axis_free);
  g_autoptr (GPtrArray) y = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_axis_free);
  Grid grid = { self, scene, gn_scene_get_em (scene), x, y };

  if (self->n_rows == 0 || self->n_columns == 0)
    {
      gn_scene_add_message (scene, area, _ ("Nothing to show"));
      return;
    }

  gn_line_chart_add_legend (self, scene, figure, &area);
  grid.side_by_side = self->n_columns == 1 && area.width > WIDE_ASPECT * area.height;
  grid.n_across = grid.side_by_side ? self->n_rows : self->n_columns;
  grid.n_down = grid.side_by_side ? 1 : self->n_rows;
  make_axes (&grid, figure);
  if (!measure (&grid, area))
    {
      gn_scene_give_up (scene, area);
      return;
    }
  for (guint i = 0; i < self->n_rows * self->n_columns; i++)
    add_panel (&grid, area, i);
}
