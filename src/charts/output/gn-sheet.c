#include "config.h"

#include "charts/output/gn-sheet.h"

#include "charts/gn-fitting.h"
#include "charts/scene/gn-scene-private.h"

#define GAP 1.4 /* in font sizes */

struct _GnSheet
{
  GnChart parent_instance;

  GPtrArray *charts, *figures;
};

G_DEFINE_TYPE (GnSheet, gn_sheet, GN_TYPE_CHART)

static guint
count_columns (GnSheet *self, GnFigure *figure)
{
  guint stated = gn_figure_get_count (figure, "columns");

  return CLAMP (self->charts->len, 1, stated > 0 ? stated : GN_SHEET_USUAL_COLUMNS);
}

static double
get_cell_width (guint n_columns, double width, double em)
{
  return (width - (n_columns - 1) * GAP * em) / n_columns;
}

/* What the tallest chart of the row that starts with @first wants, with its titles and its key. */
static double
measure_row (GnSheet *self, guint first, guint n_columns, double width, double em)
{
  double height = 0;

  for (guint i = first; i < MIN (first + n_columns, self->charts->len); i++)
    height = fmax (height, gn_chart_choose_height (self->charts->pdata[i], self->figures->pdata[i],
                                                   &(GnCanvas){ width, .font_size = em }));
  return height;
}

static double
gn_sheet_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  GnSheet *self = GN_SHEET (chart);
  guint n_columns = count_columns (self, figure);
  double height = 0;

  for (guint first = 0; first < self->charts->len; first += n_columns)
    height += measure_row (self, first, n_columns, get_cell_width (n_columns, width, em), em);
  return height;
}

static gboolean
gn_sheet_is_wide (GnChart *chart, GnFigure *figure)
{
  GnSheet *self = GN_SHEET (chart);
  gboolean is_wide = count_columns (self, figure) > 1;

  for (guint i = 0; i < self->charts->len; i++)
    is_wide |= gn_chart_is_wide (self->charts->pdata[i], self->figures->pdata[i]);
  return is_wide;
}

static void
gn_sheet_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnSheet *self = GN_SHEET (chart);
  double em = gn_scene_get_em (scene), spent_height = scene->spent_height;
  guint n_columns = count_columns (self, figure);
  guint n_rows = (self->charts->len + n_columns - 1) / n_columns;
  double width = get_cell_width (n_columns, area.width, em), wanted = 0;
  double room = area.height - (n_rows - 1.0) * GAP * em;
  g_autofree double *heights = g_new0 (double, n_rows + 1);

  for (guint row = 0; row < n_rows; row++)
    wanted += heights[row] = measure_row (self, row * n_columns, n_columns, width, em);
  for (guint i = 0; i < self->charts->len; i++)
    {
      double height = heights[i / n_columns] * room / wanted;
      g_autofree char *letter = gn_panel_letter (i);

      gn_chart_add_to_scene (
          self->charts->pdata[i], scene, self->figures->pdata[i], letter,
          (GnRect){ area.x + i % n_columns * (width + GAP * em), area.y, width, height });
      if ((i + 1) % n_columns == 0)
        area.y += height + GAP * em;
    }
  /* The suggestion has counted the titles and keys of the cells. */
  scene->spent_height = spent_height;
}

static void
gn_sheet_finalize (GObject *object)
{
  g_ptr_array_unref (GN_SHEET (object)->charts);
  g_ptr_array_unref (GN_SHEET (object)->figures);

  G_OBJECT_CLASS (gn_sheet_parent_class)->finalize (object);
}

static void
gn_sheet_class_init (GnSheetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_sheet_finalize;
  GN_CHART_CLASS (klass)->layout = gn_sheet_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_sheet_suggest_height;
  GN_CHART_CLASS (klass)->is_wide = gn_sheet_is_wide;
}

static void
gn_sheet_init (GnSheet *self)
{
  self->charts = g_ptr_array_new_with_free_func (g_object_unref);
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
}

GnSheet *
gn_sheet_new (void)
{
  return g_object_new (GN_TYPE_SHEET, NULL);
}

void
gn_sheet_add (GnSheet *self, GnChart *chart, GnFigure *figure)
{
  g_ptr_array_add (self->charts, g_object_ref (chart));
  g_ptr_array_add (self->figures, gn_options_copy (figure));
}
