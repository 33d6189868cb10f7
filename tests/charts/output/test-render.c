#include "config.h"

#include <string.h>

#include "charts/bars/gn-bar-chart.h"
#include "charts/output/gn-render.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"

static GBytes *
render (GnFigure *figure, GnImageFormat format, GError **error)
{
  g_autoptr (GnBarChart) bars = gn_bar_chart_new ("Time", "s", 0, 1);

  gn_bar_chart_add (bars, (GnMark){ 0, GN_NONE }, "solve", 2);
  return gn_render (GN_CHART (bars), figure, format, error);
}

static gboolean
holds (GBytes *bytes, const char *part, gsize length)
{
  return memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), part, length) != NULL;
}

static void
test_options (void)
{
  static const char *const refused[][2] = {
    { "size", "85x60" },   { "size", "85x0mm" },  { "size", "0x60mm" }, { "size", "nanx1in" },
    { "size", "1e9x5in" }, { "size", "8,5x6cm" }, { "dpi", "0" },       { "y-range", "5:1" },
    { "y-range", "5" },    { "y-range", ":" },
  };
  g_autoptr (GnFigure) figure = gn_figure_new ();
  double a, b;

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (gn_options_parse (GN_OPTIONS (figure), refused[i][0], refused[i][1], NULL));

  g_assert_true (gn_options_parse (GN_OPTIONS (figure), "size", "3.5 × 2 IN", NULL));
  gn_figure_get_size (figure, &a, &b);
  gn_assert_close (a, 252);
  gn_assert_close (b, 144);
  g_assert_true (gn_options_parse (GN_OPTIONS (figure), "y-range", "-2.5:", NULL));
  a = gn_figure_get_range (figure, "y-range").min;
  b = gn_figure_get_range (figure, "y-range").max;
  gn_assert_close (a, -2.5);
  g_assert_true (isnan (b));
}

static void
test_repeatable (void)
{
  static const char *const signs[] = {
    [GN_IMAGE_PDF] = "/FontFile", [GN_IMAGE_PNG] = "IEND", [GN_IMAGE_SVG] = "</svg>"
  };
  g_autoptr (GnFigure) figure = gn_figure_new ();

  for (GnImageFormat format = GN_IMAGE_PDF; format <= GN_IMAGE_SVG; format++)
    {
      g_autoptr (GBytes) first = render (figure, format, NULL);
      g_autoptr (GBytes) second = render (figure, format, NULL);

      g_assert_true (g_bytes_equal (first, second));
      g_assert_true (holds (first, signs[format], strlen (signs[format])));
      g_assert_false (holds (first, "CreationDate", 12));
    }
}

static void
test_png_size (void)
{
  /* 640 by 480, and 11811 pixels a metre with the chunk's checksum. */
  static const char header[] = "IHDR\0\0\x02\x80\0\0\x01\xe0";
  static const char resolution[] = "pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76";
  g_autoptr (GnFigure) figure = gn_figure_new ();
  g_autoptr (GBytes) png = NULL;
  g_autoptr (GError) error = NULL;

  g_object_set (figure, "size", "640x480px", "dpi", "300", NULL);
  png = render (figure, GN_IMAGE_PNG, NULL);
  g_assert_true (holds (png, header, sizeof header - 1));
  g_assert_true (holds (png, resolution, sizeof resolution - 1));

  g_object_set (figure, "size", "100x100in", NULL);
  g_assert_null (render (figure, GN_IMAGE_PNG, &error));
  gn_assert_contains (error->message, "30000 × 30000");
}

/* @title: (nullable) */
static void
assert_labels (const char *title, const char *expected)
{
  g_autoptr (GnBarChart) bars = gn_bar_chart_new ("Time", "s", 0, 0);
  g_autoptr (GnFigure) figure = g_object_new (GN_TYPE_FIGURE, "title", title, NULL);
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *text = NULL;

  gn_chart_set_titles (GN_CHART (bars), "Own", "Below");
  scene = gn_test_layout (GN_CHART (bars), 400, 300, figure);
  text = gn_test_scene_text (scene);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_titles (void)
{
  assert_labels (NULL, "|Own|Below|Nothing to show|");
  assert_labels ("Mine", "|Mine|Below|Nothing to show|");
  assert_labels ("", "|Nothing to show|");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/options", test_options);
  g_test_add_func ("/render/repeatable", test_repeatable);
  g_test_add_func ("/render/png-size", test_png_size);
  g_test_add_func ("/render/titles", test_titles);
  return g_test_run ();
}
