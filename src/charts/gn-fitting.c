#include "config.h"

#include "charts/gn-fitting.h"

#include "charts/scene/gn-scene-private.h"

#define ONE_COLUMN_MM 85
#define TWO_COLUMNS_MM 180
#define PAGE_MM 240
#define N_ROOMY_TRIES 4 /* each is this much taller: */
#define ROOMY_STEP 1.12
#define N_WIDENINGS 7 /* each is this much wider: */
#define WIDENING 1.3
#define MAX_SIDE_MM 5000

typedef struct
{
  GnChart *chart;
  GnFigure *figure;
  GnCanvas canvas; /* but for its size */
} Fitting;

/* Sizes that are chosen here are whole millimetres, so that the user can state them. */
static double
round_up (double length)
{
  return fmin (ceil (length / GN_MM - 1e-6), MAX_SIDE_MM) * GN_MM;
}

static GnScene *
lay_out (const Fitting *self, double width, double height, gboolean may_shrink)
{
  GnCanvas canvas = self->canvas;

  canvas.width = width;
  canvas.height = height;
  return (may_shrink ? gn_chart_layout : gn_chart_layout_once) (self->chart, &canvas, self->figure);
}

/* Returns: (transfer full) (nullable): a complete scene, the lowest at @width above @too_low */
static GnScene *
heighten (const Fitting *self, double width, double too_low, double highest)
{
  g_autoptr (GnScene) best = lay_out (self, width, highest, TRUE);

  if (best->is_incomplete)
    return NULL;
  while (round_up ((too_low + best->canvas.height) / 2) < best->canvas.height - GN_MM / 2)
    {
      g_autoptr (GnScene) scene =
          lay_out (self, width, round_up ((too_low + best->canvas.height) / 2), TRUE);

      if (scene->is_incomplete)
        too_low = scene->canvas.height;
      else
        {
          gn_scene_free (best);
          best = g_steal_pointer (&scene);
        }
    }
  return g_steal_pointer (&best);
}

/* Grows in height, up to a page, before it grows in width. Returns: (transfer full) (nullable) */
static GnScene *
enlarge (const Fitting *self, double width, double height)
{
  double highest = fmax (2 * height, PAGE_MM * GN_MM);
  GnScene *scene = heighten (self, width, height, round_up (highest));

  for (int i = 1; i <= N_WIDENINGS && scene == NULL; i++)
    scene = heighten (self, round_up (width * pow (WIDENING, i)), height - GN_MM,
                      round_up (highest * pow (WIDENING, i - 1)));
  return scene;
}

double
gn_chart_choose_height (GnChart *chart, GnFigure *figure, const GnCanvas *canvas)
{
  Fitting self = { chart, figure, *canvas };
  double own = gn_chart_suggest_height (chart, figure, canvas->width, canvas->font_size);
  g_autoptr (GnScene) plain =
      lay_out (&self, canvas->width, round_up (own + 2 * canvas->font_size), FALSE);
  g_autoptr (GnScene) tall = NULL;

  if (!plain->is_cramped)
    return round_up (own + plain->spent_height);
  tall = lay_out (&self, canvas->width, round_up (own + PAGE_MM * GN_MM), FALSE);
  return round_up (own + tall->spent_height);
}

/* Prefers a somewhat taller figure to smaller type. */
static GnScene *
lay_out_freely (const Fitting *self, double width)
{
  GnCanvas canvas = self->canvas;
  double height;

  canvas.width = width;
  height = gn_chart_choose_height (self->chart, self->figure, &canvas);
  for (int i = 0; i < N_ROOMY_TRIES; i++)
    {
      g_autoptr (GnScene) scene =
          lay_out (self, width, round_up (height * pow (ROOMY_STEP, i)), FALSE);

      if (!scene->is_cramped)
        return g_steal_pointer (&scene);
    }
  return lay_out (self, width, height, TRUE);
}

GnScene *
gn_chart_lay_out_figure (GnChart *chart, GnFigure *figure, char **needed_size)
{
  const char *family = gn_figure_get_text (figure, "font", "");
  Fitting self = {
    chart,
    figure,
    {
        .font_size = gn_figure_get_font_size (figure),
        .font_family = *family != '\0' ? family : NULL,
        .dark = gn_figure_is_dark (figure),
        .is_gray = gn_figure_get_flag (figure, "grayscale"),
        .is_transparent = gn_figure_get_flag (figure, "transparent"),
    },
  };
  g_autoptr (GnScene) scene = NULL;
  g_autoptr (GnScene) larger = NULL;
  double width, height;

  if (needed_size != NULL)
    *needed_size = NULL;
  gn_figure_get_size (figure, &width, &height);
  if (height > 0)
    scene = lay_out (&self, width, height, TRUE);
  else if (width > 0)
    scene = lay_out_freely (&self, width);
  else
    scene = lay_out_freely (
        &self, (gn_chart_is_wide (chart, figure) ? TWO_COLUMNS_MM : ONE_COLUMN_MM) * GN_MM);

  /* A key of thousands fits no size, and is then left as it is. */
  if (scene->is_incomplete)
    larger = enlarge (&self, scene->canvas.width, scene->canvas.height);
  if (larger != NULL && height == 0 && (width == 0 || larger->canvas.width == width))
    return g_steal_pointer (&larger);
  if (larger != NULL && needed_size != NULL)
    *needed_size = gn_figure_format_size (figure, larger->canvas.width, larger->canvas.height);
  return g_steal_pointer (&scene);
}
