/* Axes, the legend, lines and markers, and the bar chart. All data is synthetic. */

#include "config.h"

#include "charts/axes/gn-axes.h"
#include "charts/bars/gn-bar-chart.h"
#include "charts/scene/gn-legend.h"
#include "charts/scene/gn-scene-private.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"

static void
assert_ticks (GnAxisKind kind, double min, double max, const char *expected)
{
  g_autoptr (GnAxis) axis = gn_axis_new (kind, "Time", "s");
  g_autoptr (GString) text = g_string_new (NULL);

  gn_axis_include (axis, min);
  gn_axis_include (axis, max);
  gn_axis_fit (axis, 0, 400, 100);
  g_string_append (text, axis->label);
  for (guint i = 0; i < axis->ticks->len; i++)
    if (g_array_index (axis->ticks, GnTick, i).text != NULL)
      g_string_append_printf (text, " %s", g_array_index (axis->ticks, GnTick, i).text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_ticks (void)
{
  assert_ticks (GN_AXIS_LINEAR, 0, 0.37, "Time (ms) 0 100 200 300 400");
  assert_ticks (GN_AXIS_LINEAR, -3, 4, "Time (s) −4 −2 0 2 4");
  assert_ticks (GN_AXIS_LINEAR, 100.1, 100.5, "Time (s) 100.1 100.2 100.3 100.4 100.5");
  assert_ticks (GN_AXIS_LINEAR, 0, 2400, "Time (min) 0 10 20 30 40");
  assert_ticks (GN_AXIS_LOG, 0.02, 70, "Time (s) 0.01 0.1 1 10 100");
}

static void
test_crowded_plot (void)
{
  static const double extremes[] = { 0, 1, -1, 1e-320, G_MAXDOUBLE, NAN, 12345.6 };
  const char *names[300];
  GnLegendEntry entries[40];

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    names[i] = "a rather long category name";
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    entries[i] = (GnLegendEntry){ i, names[i], .swatch = i % 4, .marker = i % 5, .is_off = i % 2 };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (extremes); i++)
    {
      g_autoptr (GnScene) scene = gn_scene_new (&(GnCanvas){ 241, 170, 7 });
      g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_CATEGORIES, "Run", NULL);
      g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_LINEAR, "Time", "s");
      g_autoptr (GnAxis) y2 = gn_axis_new (GN_AXIS_LOG, "Speedup", "");
      GnAxes axes = { x, y, y2 };
      GnRect area = { 4, 4, 233, 162 }, plot;
      g_autofree char *text = NULL;

      x->categories = names;
      x->n_categories = 1 + 23 * i;
      gn_axis_include (y, extremes[i / 2]);
      gn_axis_include (y2, extremes[i / 2]);
      gn_axis_include (y2, i % 2);
      gn_legend_add (scene, i % 2 ? GN_LEGEND_BELOW : GN_LEGEND_RIGHT, entries, 40, 0, &area);
      g_assert_true (gn_axes_measure (&axes, scene, area, &plot));
      gn_axes_add (&axes, scene, area, plot);
      gn_test_check_labels (scene);
      text = gn_test_scene_text (scene);
      gn_assert_contains (text, " more|");
      gn_assert_contains (text, "|Speedup|");
      g_assert_cmpuint (y->ticks->len, >=, 2);
    }
}

static void
test_pick_thin_shapes (void)
{
  g_autoptr (GnScene) scene = gn_scene_new (&(GnCanvas){ 200, 200, 10 });
  GnPoint points[] = { { 0, 50 }, { 100, 50 }, { NAN, NAN }, { 150, 50 }, { 200, 50 } };
  GnStyle style = { .stroke = gn_palette_color (0) };

  gn_scene_add_rect (scene, (GnMark){ 1, 1 }, (GnRect){ 0, 0, 40, 100 }, &style);
  gn_scene_set_clip (scene, &(GnRect){ 0, 0, 180, 200 });
  gn_scene_add_line (scene, (GnMark){ GN_NONE, 2 }, points, G_N_ELEMENTS (points), &style);
  gn_scene_add_marker (scene, (GnMark){ 7, 2 }, GN_MARKER_DIAMOND, points[1], 4, &style);

  g_assert_cmpuint (gn_scene_pick (scene, 20, 52).group, ==, 2);
  g_assert_cmpuint (gn_scene_pick (scene, 20, 70).group, ==, 1);
  g_assert_cmpuint (gn_scene_pick (scene, 97, 51).item, ==, 7);
  g_assert_false (gn_mark_is_set (gn_scene_pick (scene, 125, 50)));
  g_assert_false (gn_mark_is_set (gn_scene_pick (scene, 190, 50)));
}

static void
test_ranking (void)
{
  g_autoptr (GnBarChart) bars = gn_bar_chart_new ("Self time", "s", 0, 500);
  GnChart *chart = GN_CHART (bars);
  g_autoptr (GnFigure) figure = gn_figure_new ();
  g_autoptr (GnScene) scene = NULL;
  g_autoptr (GArray) marks = NULL;
  g_autofree char *text = NULL, *count = NULL, *tooltip = NULL;
  GnMark mark;

  for (guint i = 0; i < 100; i++)
    gn_bar_chart_add (bars, (GnMark){ i, GN_NONE },
                      "void solver::detail::Grid<double, std::allocator<double> >::relax(int)",
                      0.8 / (i + 1));
  gn_test_check_chart (chart);

  g_object_set (figure, "x-label", "Seconds", "y-label", "Routine", "y-range", "0:2", NULL);
  scene = gn_test_layout (chart, 450, 300, figure);
  marks = gn_scene_list_marks (scene);
  text = gn_test_scene_text (scene);
  count = g_strdup_printf ("|Top %u of 500|", marks->len);
  gn_assert_contains (text, count);
  gn_assert_contains (text, "|2|Seconds|");
  gn_assert_contains (text, "relax|Routine|800 ms|400 ms|");

  mark = gn_chart_step (chart, scene, (GnMark){ 0, GN_NONE }, GN_STEP_DOWN);
  g_assert_cmpuint (mark.item, ==, 1);
  g_assert_cmpuint (gn_chart_step (chart, scene, mark, GN_STEP_LEFT).item, ==, 1);
  tooltip = gn_test_tooltip_text (chart, mark);
  g_assert_cmpstr (tooltip, ==, "Self time|400 ms|\n");
}

static void
test_hostile_bars (void)
{
  static const double numbers[] = { 0, NAN, -3, INFINITY, G_MAXDOUBLE, -G_MAXDOUBLE };
  g_autoptr (GnBarChart) bars = gn_bar_chart_new ("Value", NULL, 0, 0);

  gn_test_check_chart (GN_CHART (bars));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      gn_bar_chart_add (bars, (GnMark){ i, GN_NONE }, "<i>\xff\n", numbers[i]);
      gn_test_check_chart (GN_CHART (bars));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plots/ticks", test_ticks);
  g_test_add_func ("/plots/crowded", test_crowded_plot);
  g_test_add_func ("/plots/pick-thin-shapes", test_pick_thin_shapes);
  g_test_add_func ("/plots/ranking", test_ranking);
  g_test_add_func ("/plots/hostile-bars", test_hostile_bars);
  return g_test_run ();
}
