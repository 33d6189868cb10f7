/* Every kind of chart, given no values, absurd values and hostile names, at any size. */

#include "config.h"

#include <string.h>

#include "analysis/tree/gn-reduce.h"
#include "charts/bars/gn-bar-chart.h"
#include "charts/bars/gn-heat-map.h"
#include "charts/bars/gn-stack-chart.h"
#include "charts/lines/gn-line-chart.h"
#include "charts/output/gn-render.h"
#include "charts/scene/gn-scene-private.h"
#include "charts/tree/gn-flame-chart.h"
#include "charts/tree/gn-sunburst.h"
#include "support/gn-test-profile.h"
#include "support/gn-test-scene.h"
#include "views/gn-views.h"

#define N_ROWS 4
#define N_SERIES 3
#define N_MIXTURES 12
#define NAME "<b>&amp;%s%n\033[31m\n\"\xff\xe2\x80\xae"

static const double absurd[] = {
  0, -5, NAN, INFINITY, -INFINITY, G_MAXDOUBLE, -G_MAXDOUBLE, 5e-324, 1e300, 1e18, 1,
};

/* Case 0 is empty. Then come the absurd values one by one, and then seeded mixtures of them. */
#define N_CASES (1 + G_N_ELEMENTS (absurd) + N_MIXTURES)

typedef struct
{
  guint number, n_rows;
  GRand *random;
} Case;

typedef struct
{
  const char *path;
  GnChart *(*make) (Case *c, int variant);
  int variant;
} Kind;

static double
draw (Case *c)
{
  if (c->number <= G_N_ELEMENTS (absurd))
    return absurd[MAX (c->number, 1) - 1];
  return g_rand_boolean (c->random) ? absurd[g_rand_int_range (c->random, 0, G_N_ELEMENTS (absurd))]
                                    : g_rand_double_range (c->random, -10, 100);
}

static const double *
draw_row (Case *c, double *values)
{
  for (guint i = 0; i < N_SERIES; i++)
    values[i] = draw (c);
  return values;
}

/* A tree cannot be empty, so its nearest is a lone root. */
static GnCallTree *
make_tree (Case *c)
{
  static const char *const paths[N_ROWS] = { "<b>%s\n", "<b>%s\n/a", "<b>%s\n/a/b", "<b>%s\n/b" };
  GnTestRow rows[2 * N_ROWS + 1] = { 0 };

  for (guint i = 0; i < 2 * MAX (c->n_rows, 1); i++)
    rows[i] = (GnTestRow){ paths[i / 2], i % 2, 0, draw (c), 1 };
  return gn_test_profile_new (c->number % 2 ? GN_GIVEN_INCLUSIVE : GN_GIVEN_EXCLUSIVE, rows);
}

static GnChart *
make_tree_chart (Case *c, int is_flame)
{
  g_autoptr (GnCallTree) tree = make_tree (c);
  g_autoptr (GnTreeValues) values = gn_reduce (tree, &GN_SELECTION_DEFAULT, NULL, NULL);

  return gn_tree_chart_new (is_flame ? GN_TYPE_FLAME_CHART : GN_TYPE_SUNBURST, values, 1, 0, NULL);
}

static GnChart *
make_ranking (Case *c, int variant)
{
  GnBarChart *chart = gn_bar_chart_new (NAME, "s", 0, c->n_rows);

  for (guint i = 0; i < c->n_rows; i++)
    gn_bar_chart_add (chart, (GnMark){ i, GN_NONE }, NAME, draw (c));
  return GN_CHART (chart);
}

static GnChart *
make_grouped_bars (Case *c, int kind)
{
  GnBarChart *chart = gn_bar_chart_new_of_kind (kind, NAME);
  double values[N_SERIES];

  for (guint i = 0; i < (c->number % 2 ? 1 : N_SERIES); i++)
    gn_bar_chart_add_series (chart, NAME, i);
  for (guint i = 0; i < c->n_rows; i++)
    gn_bar_chart_add_row (chart, (GnMark){ i, GN_NONE }, NAME, draw_row (c, values));
  return GN_CHART (chart);
}

static GnChart *
make_heat_map (Case *c, int is_diverging)
{
  GnColorScale scale = { NAME, "s", 0, is_diverging, 1, NAN, NAN };
  GnHeatMap *chart = gn_heat_map_new (NAME, N_SERIES, NULL, &scale);
  double values[N_SERIES];

  for (guint i = 0; i < c->n_rows; i++)
    gn_heat_map_add_row (chart, i, NAME, draw_row (c, values));
  return GN_CHART (chart);
}

static GnChart *
make_stacks (Case *c, int has_line)
{
  GnStackChart *chart = gn_stack_chart_new (NAME, NAME, "s", 0);

  if (has_line)
    gn_stack_chart_set_line (chart, NAME, "%");
  for (guint i = 0; i < N_SERIES; i++)
    gn_stack_chart_add_series (chart, NAME, i * GN_PALETTE_SIZE, FALSE);
  for (guint bar = 0; bar < c->n_rows; bar++)
    {
      gn_stack_chart_add_bar (chart, NAME, has_line ? draw (c) : NAN, 0);
      for (guint i = 0; i < N_SERIES; i++)
        gn_stack_chart_add_segment (chart, bar, (GnMark){ bar * N_SERIES + i, i }, draw (c));
    }
  return GN_CHART (chart);
}

static GnChart *
make_lines (Case *c, int axis_kind)
{
  static const GnDraw draws[N_SERIES] = { GN_DRAW_LINE_AND_POINTS, GN_DRAW_LINE, GN_DRAW_BARS };
  GnLineChart *chart = gn_line_chart_new (1, 1);
  GnLineAxis axis = { axis_kind, NAME, "s", .is_binary = c->number % 3 == 0,
                      .is_whole = c->number % 4 == 0 };
  double v[N_SERIES];

  gn_line_chart_set_x_axis (chart, 0, &axis);
  gn_line_chart_set_y_axis (chart, 0, &axis);
  gn_line_chart_set_panel_title (chart, 0, NAME);
  for (guint i = 0; i < N_SERIES; i++)
    {
      gn_line_chart_add_series (chart,
                                &(GnSeries){ NAME, NAME, i, i, .draw = draws[i], .has_band = i });
      for (guint row = 0; row < c->n_rows; row++)
        {
          double x = row % 2 ? row : draw (c);

          draw_row (c, v);
          gn_line_chart_add_point (chart, 0, i,
                                   &(GnLinePoint){ x, v[0], row, v[1], v[2], row == 1 });
        }
    }
  if (c->n_rows > 0)
    {
      draw_row (c, v);
      gn_line_chart_add_guide (chart, 0, &(GnGuide){ 1, v[0], v[1], v[2], NAME });
      gn_line_chart_add_label (chart, 0, v[0], v[1], NAME);
      gn_line_chart_add_band (chart, 0, v[1], v[2]);
    }
  return GN_CHART (chart);
}

/* Neither a raw control character nor a number that printf() made of what is none. */
static void
check_text (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  if (g_regex_match_simple ("[\\x{1}-\\x{9}\\x{b}-\\x{1f}\\x{202e}]|\\b(nan|inf)\\b", text, 0, 0))
    g_error ("A chart says “%s”", g_strescape (text, NULL));
}

static void
check_scene (GnChart *chart, const GnScene *scene)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 48, 48);
  cairo_t *cr = cairo_create (surface);
  g_autofree char *labels = gn_test_scene_text (scene);
  GnMark mark = gn_scene_pick (scene, scene->canvas.width / 2, scene->canvas.height / 2);

  gn_test_check_labels (scene);
  check_text (labels);
  cairo_scale (cr, 48 / fmax (scene->canvas.width, 1), 48 / fmax (scene->canvas.height, 1));
  gn_scene_paint (scene, cr);
  for (GnStep step = GN_STEP_LEFT; step <= GN_STEP_DOWN; step++)
    {
      g_autoptr (GnTooltip) tooltip = NULL;
      g_autofree char *rows = NULL;

      mark = gn_chart_step (chart, scene, mark, step);
      tooltip = gn_chart_describe (chart, mark);
      if (tooltip == NULL)
        continue;
      rows = gn_test_tooltip_text (chart, mark);
      check_text (tooltip->title);
      check_text (rows);
    }
  gn_test_paint_focus (chart, scene, mark, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
check_chart (GnChart *chart, Case *c)
{
  static const GnCanvas canvases[] = {
    { 0, 0, 10 },
    { 1, 1, 10, .on_screen = TRUE },
    { 40, 30, 10 },
    { 20000, 25, 10 },
    { 25, 20000, 10, .on_screen = TRUE },
    { 454, 312, 9 },
    { 16000, 12000, 14, .dark = TRUE, .on_screen = TRUE },
  };
  g_autoptr (GnFigure) figure = gn_figure_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) image = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (canvases); i++)
    {
      g_autoptr (GnScene) scene = gn_chart_layout (chart, &canvases[i], NULL);

      check_scene (chart, scene);
    }
  gn_test_walk_zooms (chart, &(GnCanvas){ 600, 400, 10, .on_screen = c->number % 2 }, check_scene);
  g_object_set (figure, "dpi", "72", NULL);
  image = gn_render (chart, figure, c->number % (GN_IMAGE_SVG + 1), &error);
  g_assert_no_error (error);
  g_assert_cmpuint (g_bytes_get_size (image), >, 100);
  g_assert_cmpuint (g_bytes_get_size (image), <, 1000000);
}

static void
test_kind (gconstpointer data)
{
  const Kind *kind = data;

  for (guint number = 0; number < N_CASES; number++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (number);
      Case c = { number, number > 0 ? N_ROWS : 0, random };
      g_autoptr (GnChart) chart = kind->make (&c, kind->variant);

      g_test_message ("Case %u", number);
      gn_chart_set_titles (chart, NAME, NAME);
      check_chart (chart, &c);
    }
}

/* Returns: whether the view gave a chart; it may instead say why it cannot */
static gboolean
check_view (GnView *view, GPtrArray *runs)
{
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autoptr (GError) error = NULL;

  g_test_message ("View %s", GN_VIEW_GET_CLASS (view)->command);
  for (guint i = 0; i < (GN_VIEW_GET_CLASS (view)->one_run ? 1 : runs->len); i++)
    gn_run_set_pick (set, i, NULL);
  result = gn_view_compute (view, set, GN_COMPUTE_FALL_BACK, NULL, &error);
  g_assert_true ((result == NULL) == (error != NULL));
  if (result == NULL || gn_result_get_chart (result) == NULL)
    return FALSE;

  scene = gn_test_layout (gn_result_get_chart (result), 600, 400, NULL);
  check_scene (gn_result_get_chart (result), scene);
  return TRUE;
}

static void
test_views (void)
{
  g_autoptr (GPtrArray) views = gn_views_list ();
  guint n_charts = 0;

  for (guint number = 0; number < N_CASES; number++)
    {
      g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GRand) random = g_rand_new_with_seed (number);
      Case c = { number, number > 0 ? N_ROWS : 0, random };

      g_test_message ("Case %u", number);
      g_ptr_array_add (runs, gn_test_run_new ("a", NULL, make_tree (&c)));
      g_ptr_array_add (runs, gn_test_run_new ("b", NULL, make_tree (&c)));
      for (guint i = 0; i < views->len; i++)
        n_charts += check_view (views->pdata[i], runs);
    }
  g_assert_cmpuint (n_charts, >=, 3 * N_CASES);
}

int
main (int argc, char **argv)
{
  static const Kind kinds[] = {
    { "/survive/sunburst", make_tree_chart, FALSE },
    { "/survive/flame", make_tree_chart, TRUE },
    { "/survive/ranking", make_ranking },
    { "/survive/amounts", make_grouped_bars, GN_BARS_AMOUNTS },
    { "/survive/shares", make_grouped_bars, GN_BARS_SHARES },
    { "/survive/changes", make_grouped_bars, GN_BARS_CHANGES },
    { "/survive/heat-map", make_heat_map, FALSE },
    { "/survive/diverging-heat-map", make_heat_map, TRUE },
    { "/survive/stacks", make_stacks, FALSE },
    { "/survive/stacks-and-line", make_stacks, TRUE },
    { "/survive/linear-axes", make_lines, GN_AXIS_LINEAR },
    { "/survive/log-axes", make_lines, GN_AXIS_LOG },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_test_add_data_func (kinds[i].path, &kinds[i], test_kind);
  g_test_add_func ("/survive/views", test_views);
  return g_test_run ();
}
