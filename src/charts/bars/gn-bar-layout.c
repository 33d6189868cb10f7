/* Chooses the rows of bars that fit, and places their plots. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axes.h"
#include "charts/bars/gn-bar-chart-private.h"

/* Lengths are in font sizes. */
#define MIN_ROW 1.25
#define RANKING_ROW 1.35
#define SCREEN_RANKING_ROW 1.8
#define MIN_BAR 0.25
#define MAX_PRINTED_ROWS 15 /* of a ranking, unless the height is stated */
#define MAX_PRINTED_HEIGHT 70
#define PLOT_GAP 0.8
#define MAX_LABELLED_HEIGHT 32

static int
compare_reaches (gconstpointer a, gconstpointer b)
{
  const GnBarRow *first = a, *second = b;

  if (first->is_summary != second->is_summary)
    return second->is_summary - first->is_summary;
  return GN_COMPARE (second->reach, first->reach);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return (int) ((const GnBarRow *) a)->place - (int) ((const GnBarRow *) b)->place;
}

/* The rows that the figure's x range leaves, in a map without coordinates. */
static GnAxisMap
map_rows (GnBarChart *self, GnFigure *figure)
{
  guint n_rows = self->kind == GN_BARS_RANKING ? MIN (self->rows->len, GN_BAR_CHART_MAX_BARS)
                                               : self->rows->len;
  GnAxisMap map = { -0.5, n_rows - 0.5, -0.5, n_rows - 0.5, .has_slots = TRUE };

  for (guint i = 0; i < n_rows; i++)
    map.subject = gn_subject_add (map.subject, gn_bar_row_at (self->rows, i)->name);
  gn_axis_map_apply (&map, gn_figure_get_range (figure, "x-range"));
  if (self->kind == GN_BARS_RANKING && gn_figure_get_count (figure, "rows") > 0)
    map.max = fmin (map.max, map.min + gn_figure_get_count (figure, "rows"));
  return map;
}

/* @room: in font sizes. Narrows @map to the rows of a ranking that fit.
 * Returns: (transfer container) (element-type GnBarRow): those of @map that fit */
static GArray *
choose_rows (GnBarChart *self, GnAxisMap *map, const GnCanvas *canvas, double room)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (GnBarRow));
  double remark = MIN_ROW, row = fmax (MIN_ROW, MIN_BAR * gn_bar_chart_count_bars (self));
  guint n_fitting;

  for (guint i = ceil (map->min); i < map->max; i++)
    {
      GnBarRow copy = *gn_bar_row_at (self->rows, i);

      copy.leading = rows->len > 0 ? gn_bar_row_at (rows, 0)->leading : copy.values[0];
      g_array_append_val (rows, copy);
    }
  if (self->kind == GN_BARS_RANKING)
    {
      remark = RANKING_ROW;
      row =
          fmax (row, canvas->on_screen && !canvas->is_thumbnail ? SCREEN_RANKING_ROW : RANKING_ROW);
    }
  if (rows->len == self->n_total && rows->len * row <= room)
    return rows;

  n_fitting = CLAMP ((room - remark) / row, 0, self->rows->len);
  if (self->kind != GN_BARS_RANKING)
    g_array_sort (rows, compare_reaches);
  g_array_set_size (rows, MIN (n_fitting, rows->len));
  g_array_sort (rows, compare_places);
  if (self->kind == GN_BARS_RANKING)
    {
      map->max = map->min + rows->len;
      map->max_slots = self->n_total * row <= room ? 0 : n_fitting;
    }
  return rows;
}

/* Returns: (transfer full): which @n_shown rows of @map there are */
static char *
describe_rows (GnBarChart *self, const GnAxisMap *map, guint n_shown)
{
  guint first = ceil (map->min) + 1, last = ceil (map->max);

  if (!map->is_zoomed || (first == 1 && self->kind == GN_BARS_RANKING))
    /* Translators: how many rows of bars are shown, and how many there are. */
    return g_strdup_printf (self->kind == GN_BARS_RANKING ? _ ("Top %u of %u")
                                                          : _ ("Largest %u of %u"),
                            n_shown, self->n_total);
  if (n_shown <= last - first)
    return g_strdup_printf (_ ("Largest %u of rows %u to %u"), n_shown, first, last);
  return g_strdup_printf (_ ("Rows %u to %u of %u"), first, last, self->n_total);
}

static void
add_viewport (GnScene *scene, GnRect plot, GnAxisMap map, GArray *rows)
{
  g_autofree guint *places = g_new (guint, rows->len);

  for (guint i = 0; i < rows->len; i++)
    places[i] = gn_bar_row_at (rows, i)->place;
  map.start = plot.y;
  map.end = plot.y + plot.height;
  map.chosen = rows->len < map.max - map.min ? places : NULL;
  map.n_chosen = rows->len;
  gn_scene_add_viewport (scene, &(GnViewport){ plot, map, .is_upright = TRUE });
}

/* Takes a line off the top of @area. */
static void
add_remark (GnScene *scene, const char *text, GnRect *area)
{
  double height = RANKING_ROW * gn_scene_get_em (scene);

  if (gn_label_measure (scene, text, gn_bar_get_value_font (scene)) <= area->width)
    gn_scene_add_label (scene, gn_label_new (scene, text, gn_bar_get_value_font (scene)),
                        (GnPoint){ area->x + area->width, area->y + 0.4 * height }, 1, 0);
  area->y += height;
  area->height -= height;
}

/* One quantity of the rows that are shown. */
typedef struct
{
  GnAxes axes;
  GArray *lanes, *rows;
  GnRect area, rect;
} Plot;

static void
clear_plot (gpointer data)
{
  Plot *plot = data;

  gn_axis_free (plot->axes.x);
  gn_axis_free (plot->axes.y);
  g_array_unref (plot->lanes);
  g_array_unref (plot->rows);
}

/* The values stand at the bars, so the thumbnail of a ranking needs only the name of its axis. */
static gboolean
is_bare (GnBarChart *self, GnScene *scene)
{
  return self->kind == GN_BARS_RANKING && gn_scene_get_canvas (scene)->is_thumbnail;
}

static Plot
make_plot (GnBarChart *self, GnScene *scene, guint index, GArray *rows, const char **names,
           GnRect area)
{
  GnFigure *figure = gn_scene_get_figure (scene);
  GnAxis *x = gn_axis_new (GN_AXIS_LINEAR, self->quantities->pdata[index], self->unit);
  GnAxis *y = gn_axis_new (GN_AXIS_CATEGORIES, NULL, NULL);
  Plot plot = { { x, y },
                gn_bar_chart_make_lanes (self, scene, figure, index),
                g_array_new (FALSE, FALSE, sizeof (GnBarRow)),
                area };

  for (guint i = 0; i < rows->len; i++)
    {
      GnBarRow row = *gn_bar_row_at (rows, i);

      row.values += (gsize) index * gn_bar_chart_count_bars (self);
      row.errors += (gsize) index * gn_bar_chart_count_bars (self);
      g_array_append_val (plot.rows, row);
    }
  x->is_linear_only = gn_bar_chart_is_signed (self);
  gn_axis_apply_figure (x, figure,
                        GN_AXIS_X | (index == 0 ? GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE : 0));
  gn_axis_include_base (x, 0);
  gn_axis_include_base (x, self->kind == GN_BARS_SHARES ? 100 : 0);
  area.width /= self->quantities->len;
  gn_bar_chart_include_rows (self, scene, plot.lanes, x, plot.rows, area);
  x->is_tight = x->kind == GN_AXIS_LINEAR;
  /* On a log axis, the shortest bar would start where it ends. */
  gn_axis_include_base (x, x->kind == GN_AXIS_LOG ? x->data_min / 1.5 : NAN);
  x->is_hidden = x->is_bare = is_bare (self, scene);
  /* Bars without their values have to be read off the grid. */
  x->has_no_grid = x->is_bare || (self->kind != GN_BARS_RANKING &&
                                  gn_bar_row_at (plot.rows, 0)->shown != GN_BAR_VALUES_NONE);
  y->categories = names;
  y->n_categories = rows->len;
  y->is_bare = y->has_no_label = index > 0;
  gn_axis_apply_figure (y, figure, GN_AXIS_Y | (index == 0 ? GN_AXIS_TAKES_LABEL : 0));
  return plot;
}

/* The plots share what the names leave of @area. Returns: FALSE if that is too little */
static gboolean
place_plots (GArray *plots, GnScene *scene, GnRect area)
{
  Plot *all = (gpointer) plots->data;
  double gap = PLOT_GAP * gn_scene_get_em (scene), right = area.x + area.width;
  double top = area.y, bottom = area.y + area.height, pitch;

  /* The names get their usual share of about what the first plot will have. */
  all->area.width *= (plots->len + 1.0) / (2 * plots->len);
  if (!gn_axes_measure (&all->axes, scene, all->area, &all->rect))
    return FALSE;
  pitch = (right - all->rect.x + gap) / plots->len;
  for (guint i = plots->len; i-- > 0;)
    {
      all[i].area.x = i > 0 ? right - pitch + gap : area.x;
      all[i].area.width = right - all[i].area.x;
      right -= pitch;
      if (!gn_axes_measure (&all[i].axes, scene, all[i].area, &all[i].rect))
        return FALSE;
      top = fmax (top, all[i].rect.y);
      bottom = fmin (bottom, all[i].rect.y + all[i].rect.height);
    }
  for (guint i = 0; i < plots->len; i++)
    all[i].rect = (GnRect){ all[i].rect.x, top, all[i].rect.width, bottom - top };
  return TRUE;
}

static void
add_plots (GnBarChart *self, GnScene *scene, GnAxisMap map, GArray *rows, GnRect area)
{
  g_autoptr (GArray) plots = g_array_new (FALSE, FALSE, sizeof (Plot));
  g_autofree const char **names = g_new (const char *, rows->len);
  GnRect whole;

  g_array_set_clear_func (plots, clear_plot);
  for (guint i = 0; i < rows->len; i++)
    names[i] = gn_bar_row_at (rows, i)->name;
  for (guint i = 0; i < self->quantities->len; i++)
    {
      Plot plot = make_plot (self, scene, i, rows, names, area);

      g_array_append_val (plots, plot);
    }
  if (!place_plots (plots, scene, area))
    {
      gn_scene_give_up (scene, area);
      return;
    }

  whole = g_array_index (plots, Plot, 0).rect;
  for (guint i = 0; i < plots->len; i++)
    {
      const Plot *plot = &g_array_index (plots, Plot, i);

      gn_axes_add (&plot->axes, scene, plot->area, plot->rect);
      whole.width = plot->rect.x + plot->rect.width - whole.x;
      for (guint j = 0; j < rows->len; j++)
        gn_bar_chart_draw_row (self, scene, &plot->axes, plot->lanes, plot->area, j,
                               gn_bar_row_at (plot->rows, j));
    }
  add_viewport (scene, whole, map, rows);
}

void
gn_bar_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnBarChart *self = GN_BAR_CHART (chart);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  gboolean is_ranking = self->kind == GN_BARS_RANKING;
  double em = canvas->font_size,
         axis_height = is_bare (self, scene) ? RANKING_ROW : GN_BAR_AXIS_HEIGHT;
  g_autoptr (GArray) lanes = gn_bar_chart_make_lanes (self, scene, figure, 0);
  g_autoptr (GArray) rows = NULL;
  g_autofree char *count = NULL;
  GnAxisMap map = map_rows (self, figure);

  if (canvas->on_screen && !is_ranking)
    area.height =
        fmin (area.height,
              (self->rows->len * fmax (GN_BAR_MAX_SCREEN_ROW, gn_bar_chart_count_bars (self)) +
               2 * GN_BAR_AXIS_HEIGHT) *
                  em);
  gn_bar_chart_add_legend (self, scene, figure, lanes, &area);
  rows = choose_rows (self, &map, canvas, area.height / em - axis_height);
  if (rows->len == 0)
    {
      if (self->rows->len == 0)
        gn_scene_add_message (scene, area, _ ("Nothing to show"));
      else
        gn_scene_give_up (scene, area);
      return;
    }
  count = describe_rows (self, &map, rows->len);
  if (is_bare (self, scene) || rows->len < self->n_total)
    add_remark (scene, is_bare (self, scene) ? self->quantities->pdata[0] : count, &area);
  if (canvas->on_screen && is_ranking)
    area.height = fmin (area.height, (rows->len * GN_BAR_MAX_SCREEN_ROW + axis_height) * em);
  add_plots (self, scene, map, rows, area);
}

double
gn_bar_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  GnBarChart *self = GN_BAR_CHART (chart);
  GnAxisMap map = map_rows (self, figure);
  double row = fmax (RANKING_ROW, 2 * MIN_BAR * gn_bar_chart_count_bars (self) + 0.6),
         n_rows = map.max - map.min;

  if (self->kind == GN_BARS_RANKING && !map.is_zoomed && gn_figure_get_count (figure, "rows") == 0)
    n_rows = fmin (n_rows, MAX_PRINTED_ROWS);
  if (gn_bar_chart_count_bars (self) > 1 &&
      n_rows * GN_BAR_LABELLED_HEIGHT * gn_bar_chart_count_bars (self) <= MAX_LABELLED_HEIGHT)
    row = GN_BAR_LABELLED_HEIGHT * gn_bar_chart_count_bars (self);
  return em * (fmin (fmax (n_rows, 2) * row, MAX_PRINTED_HEIGHT) + GN_BAR_AXIS_HEIGHT + 1.1 +
               (n_rows < self->n_total ? RANKING_ROW : 0));
}
