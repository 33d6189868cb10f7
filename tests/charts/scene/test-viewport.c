/* Zooming and panning, on synthetic data. The expected values are worked out by hand. */

#include "config.h"

#include "charts/bars/gn-bar-chart.h"
#include "charts/bars/gn-heat-map.h"
#include "charts/bars/gn-stack-chart.h"
#include "charts/lines/gn-points.h"
#include "charts/scene/gn-scene-private.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"

#define assert_shows(map, low, high)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gn_assert_close ((map).min, low);                                                              \
    gn_assert_close ((map).max, high);                                                             \
  }                                                                                                \
  G_STMT_END

/* A plot from 100 to 500 across, and from 50 to 250 down. */
static GnViewport
make_viewport (double min, double max)
{
  return (GnViewport){ { 100, 50, 400, 200 }, { min, max, min, max, 100, 500, .subject = 0xabc } };
}

static const char *
store (const GnViewport *viewport, GnFigure *figure)
{
  gn_viewport_store (viewport, figure);
  return gn_options_get_text (figure, "x-range");
}

static void
test_linear (void)
{
  g_autoptr (GnFigure) figure = gn_figure_new ();
  GnViewport viewport = make_viewport (0, 80);

  g_assert_false (gn_viewport_pan (&viewport, 50, 0));
  g_assert_false (gn_viewport_zoom (&viewport, (GnPoint){ 200, 0 }, 0.5));

  /* 20 is a quarter of the way along, and stays there. */
  g_assert_true (gn_viewport_zoom (&viewport, (GnPoint){ 200, 0 }, 4));
  g_assert_cmpstr (store (&viewport, figure), ==, "15:35@00000abc");
  gn_viewport_pan (&viewport, 100, 0);
  assert_shows (viewport.x, 20, 40);
  gn_viewport_pan (&viewport, 4000, 0);
  assert_shows (viewport.x, 60, 80);

  /* A drag may go leftwards, and start beyond the plot. */
  gn_viewport_select (&viewport,
                      gn_viewport_get_band (&viewport, (GnPoint){ 900, 0 }, (GnPoint){ 400, 0 }));
  assert_shows (viewport.x, 75, 80);

  gn_viewport_zoom (&viewport, (GnPoint){ 200, 0 }, 0.01);
  g_assert_null (store (&viewport, figure));
}

static void
test_log_box (void)
{
  g_autoptr (GnFigure) figure = gn_figure_new ();
  GnViewport viewport = make_viewport (1, 10000);

  viewport.x.is_log = viewport.is_box = TRUE;
  viewport.y = (GnAxisMap){ 0, 2, 0, 2, 250, 50, .subject = 0xdef };
  gn_viewport_select (&viewport, (GnRect){ 200, 100, 200, 50 });
  g_assert_cmpstr (store (&viewport, figure), ==, "10:1000@00000abc");
  g_assert_cmpstr (gn_options_get_text (figure, "y-range"), ==, "1:1.5@00000def");

  gn_viewport_pan (&viewport, 200, 200);
  assert_shows (viewport.x, 100, 10000);
  assert_shows (viewport.y, 0.5, 1);
}

static void
test_slots (void)
{
  g_autoptr (GnFigure) figure = gn_figure_new ();
  GnViewport viewport = make_viewport (-0.5, 9.5);

  /* Slots are 40 wide, so 190 is in the third and 310 in the sixth. */
  viewport.x.has_slots = TRUE;
  gn_viewport_select (&viewport, (GnRect){ 190, 0, 120, 0 });
  g_assert_cmpstr (store (&viewport, figure), ==, "2:5@00000abc");
  g_assert_false (gn_viewport_pan (&viewport, 40, 0));
  g_assert_true (gn_viewport_pan (&viewport, 60, 0));
  assert_shows (viewport.x, 2.5, 6.5);
  gn_viewport_zoom (&viewport, (GnPoint){ 100, 0 }, 1000);
  g_assert_cmpstr (store (&viewport, figure), ==, "2.5:3.5@00000abc");
}

/* Two panels with y = x² and y = 100 - x, for x from 0 to 10. */
static GnChart *
make_panels (const char *quantity)
{
  GnLineChart *chart = gn_line_chart_new (2, 1);

  gn_line_chart_set_x_axis (chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, quantity, "" });
  gn_line_chart_add_series (chart, &(GnSeries){ "points" });
  gn_line_chart_add_series (chart, &(GnSeries){ "line", .style = 1, .draw = GN_DRAW_LINE });
  for (guint x = 0; x <= 10; x++)
    {
      gn_line_chart_add_point (chart, 0, 0, &(GnLinePoint){ x, x * x, x });
      gn_line_chart_add_point (chart, 1, 0, &(GnLinePoint){ x, 100 - x, x });
    }
  gn_line_chart_add_point (chart, 0, 1, &(GnLinePoint){ 0, 0, GN_NONE });
  gn_line_chart_add_point (chart, 0, 1, &(GnLinePoint){ 10, 40, GN_NONE });
  return GN_CHART (chart);
}

static GnScene *
lay_out (gpointer chart, const char *range)
{
  g_autoptr (GnFigure) figure = g_object_new (GN_TYPE_FIGURE, "x-range", range, NULL);

  return gn_test_layout (chart, 400, 400, figure);
}

static gboolean
has_item (const GnScene *scene, guint32 item)
{
  return gn_mark_is_set (gn_scene_find_item (scene, item, NULL));
}

static void
test_panels_move_together_and_refit (void)
{
  g_autoptr (GnChart) chart = make_panels ("Step");
  g_autoptr (GnScene) scene = lay_out (chart, "2:4");
  g_autofree char *text = gn_test_scene_text (scene);

  assert_shows (gn_scene_get_viewport (scene, 0)->x, 2, 4);
  assert_shows (gn_scene_get_viewport (scene, 1)->x, 2, 4);
  for (guint32 item = 0; item <= 10; item++)
    g_assert_cmpint (has_item (scene, item), ==, item >= 2 && item <= 4);
  gn_assert_contains (text, "|96|96.5|97|97.5|98|");
  g_assert_null (strstr (text, "|100|"));
  gn_test_check_labels (scene);
}

static void
test_zoom_keeps_to_its_subject (void)
{
  g_autoptr (GnChart) steps = make_panels ("Step"), cores = make_panels ("Cores");
  g_autoptr (GnScene) whole = lay_out (steps, NULL), same = NULL, other = NULL, beside = NULL;
  g_autoptr (GnFigure) figure = gn_figure_new ();
  GnViewport viewport = *gn_scene_get_viewport (whole, 0);

  gn_viewport_zoom (&viewport, (GnPoint){ 0, 0 }, 2);
  same = lay_out (steps, store (&viewport, figure));
  other = lay_out (cores, store (&viewport, figure));
  beside = lay_out (steps, "11:12");
  assert_shows (gn_scene_get_viewport (same, 0)->x, 0, 5);
  assert_shows (gn_scene_get_viewport (other, 0)->x, 0, 10);
  assert_shows (gn_scene_get_viewport (beside, 0)->x, 0, 10);
}

static void
test_crosshair (void)
{
  g_autoptr (GnChart) chart = make_panels ("Step");
  g_autoptr (GnScene) scene = lay_out (chart, NULL);
  const GnViewport *viewport = gn_scene_get_viewport (scene, 0);
  double x, pointer = gn_axis_map_get_coordinate (&viewport->x, 2.8);
  GnMark mark = gn_chart_find_crosshair (chart, scene, pointer, viewport->plot.y + 1, &x);
  g_autofree char *text = gn_test_tooltip_text (chart, mark);

  g_assert_cmpfloat (x, ==, 3);
  g_assert_cmpstr (text, ==, "line|≈ 12|\npoints|9|\n");
  g_assert_false (gn_mark_is_set (gn_chart_find_crosshair (chart, scene, 0, 0, &x)));
}

static void
test_stacks (void)
{
  g_autoptr (GnStackChart) chart = gn_stack_chart_new (NULL, "Time", "s", 0);
  static const char *const names[] = { "big", "mid", "low" };
  static const double heights[] = { 50, 4, 2 };
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *text = NULL, *read = NULL;
  GnRect plot;
  double x;

  gn_stack_chart_add_series (chart, "under", 0, FALSE);
  gn_stack_chart_add_series (chart, "over", 1, FALSE);
  for (guint bar = 0; bar < 3; bar++)
    {
      gn_stack_chart_add_bar (chart, names[bar], NAN, GN_NONE);
      gn_stack_chart_add_segment (chart, bar, (GnMark){ bar, 0 }, heights[bar]);
      gn_stack_chart_add_segment (chart, bar, (GnMark){ bar, 1 }, 1);
    }
  scene = lay_out (chart, "1:");
  text = gn_test_scene_text (scene);
  gn_assert_contains (text, "|mid|low|0|");
  gn_assert_contains (text, "|5|Time (s)|");
  g_assert_false (has_item (scene, 0));

  plot = gn_scene_get_viewport (scene, 0)->plot;
  read = gn_test_tooltip_text (
      GN_CHART (chart), gn_chart_find_crosshair (GN_CHART (chart), scene, plot.x, plot.y, &x));
  g_assert_cmpstr (read, ==, "over|1 s|\nunder|4 s|\nTotal|5 s|\n");
}

static void
test_rows (void)
{
  g_autoptr (GnBarChart) chart = gn_bar_chart_new_of_kind (GN_BARS_AMOUNTS, "Count");
  g_autoptr (GnScene) scene = NULL, zoomed = NULL;
  g_autofree char *text = NULL;
  GnViewport viewport;
  GnRect a, b;

  /* Not all fit, and of those that do, every tenth is certain to be among the largest. */
  for (guint row = 0; row < 100; row++)
    gn_bar_chart_add (chart, (GnMark){ row, GN_NONE }, "row", row % 10 == 0 ? 1000 : row);
  scene = lay_out (chart, NULL);
  viewport = *gn_scene_get_viewport (scene, 0);
  gn_scene_find_item (scene, 20, &a);
  gn_scene_find_item (scene, 30, &b);
  gn_viewport_select (&viewport, (GnRect){ 0, a.y, 0, b.y - a.y });
  assert_shows (viewport.x, 19.5, 30.5);

  zoomed = lay_out (chart, "21:23");
  text = gn_test_scene_text (zoomed);
  gn_assert_contains (text, "|Rows 22 to 24 of 100|");
  gn_assert_contains (text, "|row|row|row|21|22|23|");
}

static void
test_heat_map (void)
{
  g_autoptr (GnHeatMap) map =
      gn_heat_map_new ("Rank", 10000, NULL, &(GnColorScale){ .min = NAN, .max = NAN });
  g_autofree double *values = g_new0 (double, 10000);
  g_autoptr (GnScene) scene = NULL;
  g_autoptr (GArray) marks = NULL;

  gn_heat_map_add_row (map, 0, "row", values);
  scene = lay_out (map, "7000:7002");
  marks = gn_scene_list_marks (scene);
  g_assert_cmpuint (marks->len, ==, 3);
  for (guint i = 0; i < marks->len; i++)
    g_assert_cmpuint (g_array_index (marks, GnMark, i).group, ==, 7000 + i);
}

static void
test_extremes_agree_with_a_scan (void)
{
  GnPoints *trace = gn_points_new ();

  for (guint i = 0; i < 5000; i++)
    gn_points_append (trace, &(GnLinePoint){ i, g_test_rand_double () });
  for (int round = 0; round < 300; round++)
    {
      guint first = g_test_rand_int_range (0, 5000), end = g_test_rand_int_range (first + 1, 5001);
      GnExtremes extremes = gn_points_find_extremes (trace, first, end);
      double low = 1, high = 0;

      for (guint i = first; i < end; i++)
        {
          low = fmin (low, gn_points_get (trace, i)->y);
          high = fmax (high, gn_points_get (trace, i)->y);
        }
      g_assert_cmpfloat (gn_points_get (trace, extremes.lowest)->y, ==, low);
      g_assert_cmpfloat (gn_points_get (trace, extremes.highest)->y, ==, high);
    }
  gn_points_free (trace);
}

/* On screen a dense line is drawn another way than in an export. */
static void
test_dense_line_keeps_its_spike (void)
{
  g_autoptr (GnLineChart) chart = gn_line_chart_new (1, 1);
  g_autoptr (GnFigure) figure = g_object_new (GN_TYPE_FIGURE, "x-range", "40000:80000", NULL);
  g_autoptr (GnScene) scene = NULL;
  const GnViewport *viewport;
  const GnShape *band;
  GnPoint top = { 0, INFINITY };

  gn_line_chart_add_series (chart, &(GnSeries){ .draw = GN_DRAW_LINE });
  for (guint i = 0; i < 100000; i++)
    gn_line_chart_add_point (chart, 0, 0,
                             &(GnLinePoint){ i,
                                             i == 10      ? 900
                                             : i == 50000 ? 10
                                                          : i % 2,
                                             i });
  scene =
      gn_chart_layout (GN_CHART (chart), &(GnCanvas){ 600, 400, 10, .on_screen = TRUE }, figure);
  viewport = gn_scene_get_viewport (scene, 0);
  band = gn_scene_get_shape (scene, scene->shapes->len - 1);
  g_assert_cmpuint (band->line.n_points, <, 4 * 600);
  for (guint i = 0; i < band->line.n_points; i++)
    if (gn_scene_get_points (scene, band)[i].y < top.y)
      top = gn_scene_get_points (scene, band)[i];
  g_assert_cmpfloat (fabs (top.y - viewport->plot.y), <, 1);
  g_assert_cmpfloat (fabs (top.x - (0.75 * viewport->x.start + 0.25 * viewport->x.end)), <=, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/linear", test_linear);
  g_test_add_func ("/viewport/log-box", test_log_box);
  g_test_add_func ("/viewport/slots", test_slots);
  g_test_add_func ("/viewport/panels", test_panels_move_together_and_refit);
  g_test_add_func ("/viewport/subject", test_zoom_keeps_to_its_subject);
  g_test_add_func ("/viewport/crosshair", test_crosshair);
  g_test_add_func ("/viewport/stacks", test_stacks);
  g_test_add_func ("/viewport/rows", test_rows);
  g_test_add_func ("/viewport/heat-map", test_heat_map);
  g_test_add_func ("/viewport/extremes", test_extremes_agree_with_a_scan);
  g_test_add_func ("/viewport/dense-line", test_dense_line_keeps_its_spike);
  return g_test_run ();
}
