/* The timeline's rows, geometry, picking and keys. Every timeline is synthetic. */

#include "config.h"

#include "charts/scene/gn-scene-private.h"
#include "charts/timeline/gn-timeline-chart-private.h"
#include "model/timeline/gn-timeline-builder.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"

#define EPOCH G_GINT64_CONSTANT (1700000000000000000)
#define HOUR G_GINT64_CONSTANT (3600000000000)

static const GnCanvas screen = { 1000, 500, 12, .on_screen = TRUE };

static GnTrackDraft *
add_track (GnTimelineBuilder *builder, const char *name, guint32 rank, guint32 gpu)
{
  GnTrackDraft *track = gn_timeline_builder_add_track (
      builder, gpu != GN_NONE ? GN_LOCATION_STREAM : GN_LOCATION_THREAD);

  track->name = g_strdup (name);
  track->rank = rank;
  track->gpu = gpu;
  return track;
}

static void
add (GnTimelineBuilder *builder, GnTrackDraft *track, const char *name, gint64 start, gint64 end,
     guint32 link)
{
  GnRawSlice slice = { EPOCH + start, EPOCH + end, gn_timeline_builder_intern (builder, name, -1),
                       track->gpu != GN_NONE ? GN_SLICE_KERNEL : GN_SLICE_HOST, link };

  g_array_append_val (track->slices, slice);
}

/* @folded: (nullable): a pattern */
static GnChart *
draw (GnTimelineBuilder *builder, const char *folded)
{
  g_autoptr (GnTimeline) timeline = gn_timeline_builder_finish (builder);
  GnTimelineShown shown = {
    timeline, gn_lanes_new (timeline, gn_timeline_get_index (timeline, NULL), NULL, NULL)
  };

  if (folded != NULL)
    g_assert_true (gn_lanes_fold_matching (shown.lanes, folded, TRUE));
  gn_lanes_arrange (shown.lanes, timeline);
  return gn_timeline_chart_new (&shown);
}

/* Its lines: GPU 0; two streams; step; launch and wait; late, which overlaps wait; a counter. */
static GnChart *
draw_small (const char *folded)
{
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  GnTrackDraft *main = add_track (builder, "main", 0, GN_NONE);
  GnTrackDraft *first = add_track (builder, "Stream 1", 0, 0);
  GnTrackDraft *second = add_track (builder, "Stream 2", 0, 0);
  GnCounterDraft *counter = gn_timeline_builder_add_counter (builder);
  GnCounterSample samples[] = { { EPOCH + 100, 4 }, { EPOCH + 500, 8 } };

  add (builder, main, "step", 0, 1000, GN_NONE);
  add (builder, main, "launch", 100, 200, 7);
  add (builder, main, "wait", 300, 700, GN_NONE);
  add (builder, main, "late", 600, 900, GN_NONE);
  add (builder, first, "<b>gemm</b>", 250, 500, 7);
  add (builder, second, "relu", 400, 600, GN_NONE);
  second->order = 1;
  counter->name = g_strdup ("memory");
  counter->unit = g_strdup ("B");
  g_array_append_vals (counter->samples, samples, 2);
  return draw (builder, folded);
}

static const GnLanes *
get_lanes (GnChart *chart)
{
  return gn_timeline_chart_get_shown (GN_TIMELINE_CHART (chart))->lanes;
}

/* Returns: the title of its tooltip, or "" */
static const char *
name_of (GnChart *chart, GnMark mark)
{
  g_autoptr (GnTooltip) tooltip = gn_chart_describe (chart, mark);

  return g_intern_string (tooltip != NULL ? tooltip->title : "");
}

static GnPoint
locate (const GnScene *scene, double nanoseconds, guint line)
{
  const GnViewport *viewport = gn_scene_get_viewport (scene, 0);

  return (GnPoint){ gn_axis_map_get_coordinate (&viewport->x, nanoseconds / 1e9),
                    gn_axis_map_get_coordinate (&viewport->y, line) };
}

static GnMark
pick (const GnScene *scene, double nanoseconds, guint line)
{
  GnPoint point = locate (scene, nanoseconds, line);

  return gn_scene_pick (scene, point.x, point.y);
}

static void
test_picking (void)
{
  static const struct
  {
    double time;
    guint line;
    const char *name;
  } places[] = {
    { 500, 0, "" },
    { 255, 1, "<b>gemm</b>" },
    { 495, 1, "<b>gemm</b>" },
    { 240, 1, "" },
    { 510, 1, "" },
    { 590, 2, "relu" },
    { 5, 3, "step" },
    { 150, 4, "launch" },
    { 250, 4, "" },
    { 650, 4, "wait" },
    { 650, 5, "late" },
    { 590, 5, "" },
    { 300, 7, "memory" },
    { 50, 7, "" },
    { -30, 2, "Stream 2" },
    { -30, 5, "main" },
  };
  g_autoptr (GnChart) chart = draw_small (NULL);
  g_autoptr (GnScene) scene = gn_chart_layout (chart, &screen, NULL);
  g_autofree char *text = gn_test_scene_text (scene);
  g_autofree char *kernel = gn_test_tooltip_text (chart, pick (scene, 300, 1));
  g_autofree char *gpu = gn_test_tooltip_text (chart, pick (scene, -30, 0));
  g_autofree char *counter = gn_test_tooltip_text (chart, pick (scene, 800, 7));

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    g_assert_cmpstr (name_of (chart, pick (scene, places[i].time, places[i].line)), ==,
                     places[i].name);
  gn_assert_contains (text, "|<b>gemm</b>|");
  gn_assert_contains (kernel, "Start|0.00000025");
  gn_assert_contains (kernel, "Launched by|launch|\nFrom launch to start|150");
  gn_assert_contains (gpu, "|35");
  gn_assert_contains (counter, "Value|8");
  gn_test_check_chart (chart);
}

/* Each collective is about a pixel wide, between kernels that are thinner still. */
static void
test_short_kinds (void)
{
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  GnTrackDraft *stream = add_track (builder, "Stream 1", 0, 0);
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  guint run = 0, longest = 0;

  for (gint64 time = 0; time < 100000; time += 20)
    {
      gboolean is_collective = time % 1540 < 140;

      add (builder, stream, is_collective ? "reduce" : "gemm", time, time + 20, GN_NONE);
      if (is_collective)
        g_array_index (stream->slices, GnRawSlice, stream->slices->len - 1).kind =
            GN_SLICE_COLLECTIVE;
    }
  chart = draw (builder, NULL);
  scene = gn_chart_layout (chart, &screen, NULL);
  for (gint64 time = 0; time < 100000; time += 20)
    {
      run = pick (scene, time, 1).group == GN_GROUP_MERGED + GN_SLICE_COLLECTIVE ? run + 20 : 0;
      longest = MAX (longest, run);
    }
  g_assert_cmpuint (longest, >, 0);
  g_assert_cmpuint (longest, <, 2 * 140);
}

static void
test_keys (void)
{
  static const struct
  {
    GnStep step;
    const char *name;
  } walk[] = {
    { GN_STEP_DOWN, "GPU 0" },        { GN_STEP_DOWN, "Stream 1" },
    { GN_STEP_RIGHT, "<b>gemm</b>" }, { GN_STEP_RIGHT, "<b>gemm</b>" },
    { GN_STEP_DOWN, "relu" },         { GN_STEP_DOWN, "step" },
    { GN_STEP_DOWN, "wait" },         { GN_STEP_LEFT, "launch" },
    { GN_STEP_RIGHT, "wait" },        { GN_STEP_DOWN, "late" },
    { GN_STEP_LEFT, "main" },         { GN_STEP_DOWN, "memory" },
    { GN_STEP_DOWN, "memory" },       { GN_STEP_UP, "main" },
  };
  g_autoptr (GnChart) chart = draw_small (NULL);
  g_autoptr (GnScene) scene = gn_chart_layout (chart, &screen, NULL);
  GnMark mark = GN_NO_MARK;

  for (gsize i = 0; i < G_N_ELEMENTS (walk); i++)
    {
      mark = gn_chart_step (chart, scene, mark, walk[i].step);
      g_assert_cmpstr (name_of (chart, mark), ==, walk[i].name);
    }
}

/* The arrow runs the same way, whichever end is pointed at, and ends on a folded lane too. */
static void
test_link (void)
{
  for (int i = 0; i < 4; i++)
    {
      gboolean is_folded = i / 2;
      guint kernel_line = is_folded ? 0 : 1, launch_line = is_folded ? 2 : 4;
      g_autoptr (GnChart) chart = draw_small (is_folded ? "gpu *" : NULL);
      g_autoptr (GnScene) scene = gn_chart_layout (chart, &screen, NULL);
      g_autoptr (GnScene) overlay = gn_chart_annotate (
          chart, scene, i % 2 ? pick (scene, 150, launch_line) : pick (scene, 300, kernel_line));
      const GnShape *arrow = gn_scene_get_shape (overlay, overlay->shapes->len - 1);
      GnPoint ends[] = { locate (scene, 100, launch_line), locate (scene, 250, kernel_line) };

      g_assert_cmpint (arrow->kind, ==, GN_SHAPE_LINE);
      for (int end = 0; end < 2; end++)
        g_assert_cmpfloat (hypot (gn_scene_get_points (overlay, arrow)[end].x - ends[end].x,
                                  gn_scene_get_points (overlay, arrow)[end].y - ends[end].y),
                           <, 1);
    }
}

/* Returns: (transfer full): by pixel, the share of @line that the slices' paint covers */
static double *
measure_paint (const GnScene *scene, guint line)
{
  const GnViewport *viewport = gn_scene_get_viewport (scene, 0);
  int top = gn_axis_map_get_coordinate (&viewport->y, line - 0.5) + 1.5;
  int height = gn_axis_map_get_coordinate (&viewport->y, line + 0.5) + 0.5 - top;
  int width = viewport->plot.width;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  cairo_t *cr = cairo_create (surface);
  double *shares = g_new0 (double, width);

  for (guint i = 0; i < scene->shapes->len; i++)
    if (!gn_mark_is_set (gn_scene_get_shape (scene, i)->mark))
      g_array_index (scene->shapes, GnShape, i).style = (GnStyle){ 0 };
  cairo_translate (cr, -viewport->plot.x, -top);
  gn_scene_paint_shapes (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      shares[x] +=
          cairo_image_surface_get_data (surface)[y * cairo_image_surface_get_stride (surface) + x] /
          255.0 / height;
  cairo_surface_destroy (surface);
  return shares;
}

/* Quarters that are busy for 50%, 0%, 1% and 100% of the time, on two streams that work at once. */
static void
test_merging_is_honest (void)
{
  static const gint64 lengths[] = { 50, 0, 1, 100 };
  static const double heights[] = { 0.5, 0, 0.25, 1 };
  const gint64 n = 200000;
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree double *shares = NULL;
  int width;

  for (int stream = 0; stream < 2; stream++)
    {
      GnTrackDraft *track = add_track (builder, "Stream", 0, 0);

      for (gint64 i = 0; i < n; i++)
        if (lengths[4 * i / n] > 0)
          add (builder, track, i % 3 ? "a" : "b", 100 * i, 100 * i + lengths[4 * i / n], GN_NONE);
    }
  chart = draw (builder, "GPU 0");
  scene = gn_chart_layout (chart, &screen, NULL);
  width = gn_scene_get_viewport (scene, 0)->plot.width;
  g_assert_cmpuint (scene->shapes->len, <, width / 2);
  g_assert_cmpuint (pick (scene, 12.5 * n, 0).group, ==, GN_SLICE_KERNEL + GN_GROUP_MERGED);

  shares = measure_paint (scene, 0);
  for (int x = 1; x + 1 < width; x++)
    if (4 * (x - 1) / width == 4 * (x + 1) / width)
      g_assert_cmpfloat (fabs (shares[x] - heights[4 * x / width]), <, 0.03);
}

/* Slices of all lengths: nothing is painted where none is, and something wherever one is. */
static void
test_paint_follows_slices (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  GnTrackDraft *track = add_track (builder, "Stream", 0, 0);
  g_autoptr (GArray) slices = g_array_new (FALSE, FALSE, sizeof (GnInterval));
  g_autoptr (GnChart) chart = NULL;

  for (gint64 time = 0; slices->len < 3000; time += exp (g_rand_double_range (chance, 0, 12)))
    {
      GnInterval own = { time, time + exp (g_rand_double_range (chance, 0, 11)) };

      add (builder, track, "a", own.start, own.end, GN_NONE);
      g_array_append_val (slices, own);
      time = own.end;
    }
  chart = draw (builder, NULL);
  for (int zoom = 0; zoom < 8; zoom++)
    {
      g_autoptr (GnFigure) figure = gn_figure_new ();
      g_autoptr (GnScene) scene = NULL;
      g_autofree double *shares = NULL;
      const GnAxisMap *axis;

      gn_figure_set_range (figure, "x-range", (GnAxisRange){ 0.01, 0.01 + 0.03 / pow (3, zoom) });
      scene = gn_chart_layout (chart, &screen, figure);
      axis = &gn_scene_get_viewport (scene, 0)->x;
      shares = measure_paint (scene, 1);
      for (int x = 0; x < axis->end - axis->start; x++)
        {
          double from = 1e9 * gn_axis_map_get_value (axis, axis->start + x);
          double to = 1e9 * gn_axis_map_get_value (axis, axis->start + x + 1), busy = 0;
          gboolean is_near = FALSE;

          for (guint i = 0; i < slices->len; i++)
            {
              GnInterval own = g_array_index (slices, GnInterval, i);

              busy += fmax (fmin (own.end, to) - fmax (own.start, from), 0) / (to - from);
              is_near |= own.end >= from - 1 && own.start <= to + 1;
            }
          /* The gap after a whole slice takes half a pixel. */
          g_assert_cmpfloat (shares[x], >=, busy - 0.57);
          g_assert_cmpfloat (shares[x], <=, is_near ? busy + 0.3 : 0);
        }
    }
}

static void
test_rows_against_brute_force (void)
{
  enum
  {
    LENGTH = 5000
  };
  g_autoptr (GRand) chance = g_rand_new_with_seed (2);
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  g_autoptr (GnTimeline) timeline = NULL;
  guint8 is_busy[LENGTH] = { 0 };
  GnTimelineIndex *index;

  for (int stream = 0; stream < 5; stream++)
    {
      GnTrackDraft *track = add_track (builder, "Stream", 0, 0);

      /* The first has more at once than there are rows that are all tried. */
      for (int i = 0; i < 200; i++)
        {
          int start = g_rand_int_range (chance, 0, stream == 0 ? 60 : LENGTH - 30);
          int length = g_rand_int_range (chance, 0, stream == 0 ? 30 : 8);

          add (builder, track, "a", start, start + length, GN_NONE);
          memset (is_busy + start, 1, length);
        }
    }
  timeline = gn_timeline_builder_finish (builder);
  index = gn_timeline_get_index (timeline, NULL);

  for (guint32 number = 0; number < 1000; number++)
    {
      GPtrArray *rows = gn_timeline_index_get_track (index, number / 200)->rows;
      guint n_found = 0;

      for (guint i = 0; i < rows->len; i++)
        {
          guint32 place = gn_slice_row_find (rows->pdata[i], number);

          n_found += place != GN_NONE;
          if (place != GN_NONE && place > 0)
            g_assert_cmpint (gn_slice_row_get (rows->pdata[i], place - 1)->end, <=,
                             gn_slice_row_get (rows->pdata[i], place)->start);
        }
      g_assert_cmpuint (n_found, ==, 1);
    }
  for (gint64 end = 17, busy = 0; end < LENGTH; busy += is_busy[end++])
    g_assert_cmpint (gn_slice_row_measure (gn_timeline_index_get_track (index, 0)->of_gpu,
                                           (GnInterval){ EPOCH + 17, EPOCH + end }),
                     ==, busy);
}

static void
test_nanosecond_after_hours (void)
{
  const gint64 late = 10 * HOUR + 123456789;
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();
  GnTrackDraft *track = add_track (builder, "main", 0, GN_NONE);
  g_autoptr (GnFigure) figure = gn_figure_new ();
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *text = NULL;
  GnViewport viewport;

  add (builder, track, "first", 0, 1, GN_NONE);
  add (builder, track, "blink", late, late + 1, GN_NONE);
  add (builder, track, "next", late + 1, late + 3, GN_NONE);
  add (builder, track, "last", 11 * HOUR, 12 * HOUR, GN_NONE);
  chart = draw (builder, NULL);
  scene = gn_chart_layout (chart, &screen, figure);
  viewport = *gn_scene_get_viewport (scene, 0);
  g_assert_true (gn_viewport_show (&viewport, late / 1e9, (late + 1) / 1e9));
  gn_viewport_store (&viewport, figure);
  gn_scene_free (scene);
  scene = gn_chart_layout (chart, &screen, figure);

  g_assert_cmpstr (name_of (chart, pick (scene, late - 0.2, 0)), ==, "");
  g_assert_cmpstr (name_of (chart, pick (scene, late + 0.5, 0)), ==, "blink");
  g_assert_cmpstr (name_of (chart, pick (scene, late + 1.2, 0)), ==, "next");
  text = gn_test_scene_text (scene);
  gn_assert_contains (text, "|8|9|10|");
  gn_assert_contains (text, "|Time after 36000.12345678");
  gn_assert_contains (text, "(ns)|");
  gn_test_check_labels (scene);
}

static GnChart *
draw_deep (guint n_ranks)
{
  g_autoptr (GnTimelineBuilder) builder = gn_timeline_builder_new ();

  for (guint rank = 0; rank < n_ranks; rank++)
    {
      GnTrackDraft *main = add_track (builder, "python", rank, GN_NONE);

      for (int depth = 0; depth < 60; depth++)
        add (builder, main, "a_function_with_a_long_name", depth, 1000 - depth, GN_NONE);
      add (builder, add_track (builder, "Stream 7", rank, 0), "gemm", 100, 900, GN_NONE);
    }
  return draw (builder, NULL);
}

static void
test_first_sight (void)
{
  g_autoptr (GnChart) one = draw_deep (1);
  g_autoptr (GnChart) two = draw_deep (2);
  g_autoptr (GnChart) many = draw_deep (64);
  g_autoptr (GnScene) scene = gn_chart_layout (one, &screen, NULL);
  g_autoptr (GnScene) of_two = gn_chart_layout (two, &screen, NULL);
  g_autoptr (GnScene) paper = gn_test_layout (many, 500, 300, NULL);
  g_autofree char *text = gn_test_scene_text (paper);

  g_assert_cmpuint (get_lanes (one)->n_lines, ==, 62);
  g_assert_true (gn_scene_get_viewport (scene, 0)->scrolls);
  g_assert_cmpstr (name_of (one, pick (scene, 500, 1)), ==, "gemm");
  g_assert_cmpuint (get_lanes (two)->n_lines, ==, 8);
  g_assert_cmpstr (name_of (two, pick (of_two, 500, 6)), ==, "gemm");
  g_assert_cmpuint (get_lanes (many)->n_lines, ==, 64);
  g_assert_false (
      gn_lanes_get (get_lanes (many), gn_lanes_find (get_lanes (many), "Rank 9/GPU 0"))->is_folded);
  g_assert_null (strstr (text, "gemm"));
  gn_assert_contains (text, " of 64|");
  gn_test_check_chart (many);
}

/* Such a log keeps fewer samples for its own chart than it has. */
static void
test_long_power_log (void)
{
  const guint n_samples = 2100000;
  g_autoptr (GnPowerSeries) series = gn_power_series_new ("");
  g_autoptr (GnPowerTrace) trace = NULL;
  GnTimeCurve *curve;

  for (guint i = 0; i < n_samples; i++)
    gn_power_series_add (series, i, i == n_samples - 2 ? 300 : 50);
  trace = gn_power_trace_new_whole (series, 50);
  curve = gn_time_curve_new_for_power (trace);

  g_assert_cmpfloat (curve->high, ==, 300);
  g_assert_cmpfloat (gn_time_curve_get (curve, curve->length - 1).x, ==, n_samples - 1);
  gn_time_curve_free (curve);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/timeline/picking", test_picking);
  g_test_add_func ("/timeline/keys", test_keys);
  g_test_add_func ("/timeline/short-kinds", test_short_kinds);
  g_test_add_func ("/timeline/link", test_link);
  g_test_add_func ("/timeline/merging-is-honest", test_merging_is_honest);
  g_test_add_func ("/timeline/paint-follows-slices", test_paint_follows_slices);
  g_test_add_func ("/timeline/rows-against-brute-force", test_rows_against_brute_force);
  g_test_add_func ("/timeline/nanosecond-after-hours", test_nanosecond_after_hours);
  g_test_add_func ("/timeline/first-sight", test_first_sight);
  g_test_add_func ("/timeline/long-power-log", test_long_power_log);
  return g_test_run ();
}
