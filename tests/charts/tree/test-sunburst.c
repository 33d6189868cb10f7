/* All trees here are synthetic. */

#include "config.h"

#include "analysis/tree/gn-reduce.h"
#include "charts/scene/gn-scene-private.h"
#include "charts/tree/gn-clearance.h"
#include "charts/tree/gn-rank-strip.h"
#include "charts/tree/gn-spans.h"
#include "charts/tree/gn-sunburst-pair.h"
#include "charts/tree/gn-sunburst.h"
#include "model/tree/gn-tree-builder.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"

typedef struct
{
  guint parent; /* 0 for the top, or one more than the index of an earlier row */
  const char *name;
  double seconds;
} Row;

static GnChart *
sunburst_new (GnTreeValues *values, guint32 root, guint max_rings)
{
  return gn_tree_chart_new (GN_TYPE_SUNBURST, values, root, max_rings, NULL);
}

static GnChart *
frame_new (GnTreeValues *values, guint32 from, guint32 to, double progress)
{
  g_autoptr (GnChart) chart = sunburst_new (values, to, 0);

  return gn_tree_chart_get_frame (chart, from, progress);
}

static const Row simple[] = {
  { 0, "main", 100 }, { 1, "solve", 45 }, { 2, "fft", 30 }, { 1, "read", 25 }, { 4, "parse", 5 },
};

static GnTreeValues *
make_values (const Row *rows, guint n_rows)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  g_autofree guint32 *ids = g_new0 (guint32, n_rows + 1);
  g_autoptr (GnCallTree) tree = NULL;
  GnMetricInfo info = { .name = "time", .unit = "s", .given = GN_GIVEN_INCLUSIVE };
  guint metric = gn_tree_builder_metric (builder, &info);
  guint32 location = gn_tree_builder_location (builder, 0, NULL, 0);

  for (guint i = 0; i < n_rows; i++)
    {
      g_autofree char *numbered = g_strdup_printf ("routine_number_%u", i);
      guint32 name = gn_tree_builder_intern (builder, rows[i].name ? rows[i].name : numbered, -1);

      ids[i + 1] = gn_tree_builder_child (builder, ids[rows[i].parent], name);
      gn_tree_builder_add (builder, metric,
                           &(GnSample){ location, ids[i + 1], rows[i].seconds, NAN, 3 }, NULL);
    }
  tree = gn_tree_builder_finish (builder);
  return gn_reduce (tree, &GN_SELECTION_DEFAULT, NULL, NULL);
}

/* Each node takes a part of what its parent has left. */
static GnTreeValues *
make_random_values (guint32 seed, guint n_rows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree Row *rows = g_new0 (Row, n_rows);
  g_autofree double *left = g_new0 (double, n_rows + 1);

  left[0] = 1000;
  for (guint i = 0; i < n_rows; i++)
    {
      rows[i].parent = g_rand_int_range (random, 0, i / 2 + 1);
      rows[i].seconds = left[i + 1] = left[rows[i].parent] * g_rand_double_range (random, 0.2, 0.9);
      left[rows[i].parent] -= rows[i].seconds;
    }
  return make_values (rows, n_rows);
}

static guint32
node_at (GnTreeValues *values, const char *path)
{
  return gn_call_tree_find_path (values->tree, path);
}

/* Takes over @chart. */
static GnScene *
lay_out (GnChart *chart)
{
  g_autoptr (GnChart) owned = chart;

  return gn_chart_layout (owned, &(GnCanvas){ 800, 800, 12, .on_screen = TRUE }, NULL);
}

static const GnShape *
shape_of (const GnScene *scene, guint32 node)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (gn_scene_get_shape (scene, i)->mark.item == node)
      return gn_scene_get_shape (scene, i);
  g_error ("Node %u is not drawn", node);
}

/* Returns: (nullable) */
static const GnShape *
self_of (const GnScene *scene, guint32 node)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (gn_mark_equal (gn_scene_get_shape (scene, i)->mark, (GnMark){ node, GN_GROUP_SELF }))
      return gn_scene_get_shape (scene, i);
  return NULL;
}

static void
assert_turns (const GnScene *scene, guint32 node, double start, double end)
{
  g_assert_cmpfloat (fabs (shape_of (scene, node)->arc.start - start), <, 1e-9);
  g_assert_cmpfloat (fabs (shape_of (scene, node)->arc.end - end), <, 1e-9);
}

static GnPoint
middle_of (const GnArc *arc)
{
  return gn_point_on_circle (arc->centre, (arc->inner + arc->outer) / 2,
                             (arc->start + arc->end) / 2);
}

static void
test_angles (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnScene) scene = lay_out (sunburst_new (values, node_at (values, "main"), 0));
  g_autoptr (GnScene) zoomed = lay_out (sunburst_new (values, node_at (values, "main;read"), 0));
  g_autofree char *text = gn_test_scene_text (zoomed);
  guint32 parse = node_at (values, "main;read;parse");

  assert_turns (scene, node_at (values, "main;solve"), 0, 0.45);
  assert_turns (scene, node_at (values, "main;read"), 0.45, 0.7);
  assert_turns (scene, parse, 0.45, 0.5);
  assert_turns (zoomed, parse, 0, 0.2);
  g_assert_cmpstr (text, ==, "|read|25 s|25.0%|parse|5 s|read (self)|20 s|");
  g_assert_cmpmem (&shape_of (scene, parse)->style.fill, sizeof (GnColor),
                   &shape_of (zoomed, parse)->style.fill, sizeof (GnColor));

  g_assert_cmpuint (gn_scene_pick (scene, 400, 400).item, ==, node_at (values, "main"));
  g_assert_cmpuint (gn_scene_pick (scene, 740, 400).item, ==, node_at (values, "main;solve;fft"));
  g_assert_false (gn_mark_is_set (gn_scene_pick (scene, 60, 400)));
}

static void
test_roots_and_excess (void)
{
  static const Row rows[] = { { 0, "a", 30 }, { 0, "b", 10 }, { 2, "x", 30 }, { 2, "y", 10 } };
  g_autoptr (GnTreeValues) values = make_values (rows, G_N_ELEMENTS (rows));
  g_autoptr (GnChart) chart = sunburst_new (values, GN_TREE_TOP, 0);
  g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));
  g_autofree char *text =
      gn_test_tooltip_text (chart, shape_of (scene, node_at (values, "b"))->mark);

  assert_turns (scene, node_at (values, "b"), 0.75, 1);
  assert_turns (scene, node_at (values, "b;y"), 0.9375, 1);
  gn_assert_contains (text, "scaled to fit");
}

static void
test_random_trees (void)
{
  for (guint32 seed = 1; seed <= 6; seed++)
    {
      g_autoptr (GnTreeValues) values = make_random_values (seed, 40 * seed * seed);
      g_autoptr (GnChart) chart = sunburst_new (values, GN_TREE_TOP, 0);
      g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));

      g_assert_cmpuint (scene->shapes->len, >, 20);
      for (guint i = 1; i < scene->shapes->len; i++)
        {
          const GnShape *shape = gn_scene_get_shape (scene, i);
          guint32 node = shape->mark.item;
          const GnArc *parent =
              &shape_of (scene,
                         shape->mark.group == GN_GROUP_SELF ? node : values->nodes[node].parent)
                   ->arc;
          GnPoint middle = middle_of (&shape->arc);

          g_assert_cmpfloat (shape->arc.start, >=, parent->start);
          g_assert_cmpfloat (shape->arc.end, <=, parent->end);
          g_assert_cmpfloat (shape->arc.inner, >=, parent->outer);
          g_assert_true (gn_mark_equal (gn_scene_pick (scene, middle.x, middle.y), shape->mark));
          g_assert_cmpfloat (
              gn_color_contrast (shape->style.fill, gn_color_for_text_on (shape->style.fill)), >,
              4.3);
        }
      gn_chart_set_titles (chart, "A title that is long enough to wrap in one column", "time (s)");
      gn_test_check_chart (chart);
    }
}

static void
test_hostile_values (void)
{
  static const double numbers[] = { 0, -5, NAN, INFINITY, G_MAXDOUBLE, 5e-324 };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      Row rows[] = { { 0, "<b>%s\n", numbers[i] },
                     { 1, "odd", numbers[i] },
                     { 1, "also", numbers[i] },
                     { 1, "sound", 2 } };
      g_autoptr (GnTreeValues) values = make_values (rows, G_N_ELEMENTS (rows));
      g_autoptr (GnChart) chart = sunburst_new (values, 1, 0);
      g_autoptr (GnChart) frame = frame_new (values, 1, 2, 0.5);
      g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));

      if (numbers[i] != G_MAXDOUBLE)
        assert_turns (scene, 4, 0, 1);
      gn_test_check_chart (chart);
      gn_test_check_chart (frame);
    }
}

static void
test_tail (void)
{
  enum
  {
    N_ROWS = 20002
  };
  g_autofree Row *rows = g_new0 (Row, N_ROWS);
  g_autoptr (GnTreeValues) values = NULL;
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autoptr (GArray) finest = NULL;
  g_autofree char *text = NULL;

  rows[0] = (Row){ 0, "main", 40 };
  rows[1] = (Row){ 1, "big", 10 };
  for (guint i = 2; i < N_ROWS; i++)
    rows[i] = (Row){ 1, NULL, 0.001 };
  values = make_values (rows, N_ROWS);
  chart = sunburst_new (values, 1, 0);
  scene = lay_out (g_object_ref (chart));
  text = gn_test_tooltip_text (chart, shape_of (scene, 3)->mark);
  finest = gn_spans_new (values, 1, 8, 0);

  /* The centre, the large child, the tail, and the self time. */
  g_assert_cmpuint (scene->shapes->len, ==, 4);
  assert_turns (scene, 3, 0.25, 0.75);
  gn_assert_contains (text, "20000 smaller parts|20 s|50.0%");
  g_assert_cmpuint (finest->len, <=, GN_MAX_SPANS);
}

static void
test_deep_chain (void)
{
  enum
  {
    DEPTH = 50000
  };
  g_autofree Row *rows = g_new0 (Row, DEPTH);
  g_autoptr (GnTreeValues) values = NULL;
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *text = NULL;

  for (guint i = 0; i < DEPTH; i++)
    rows[i] = (Row){ i, "f", 1 };
  values = make_values (rows, DEPTH);
  chart = sunburst_new (values, DEPTH - 10, 3);
  scene = lay_out (g_object_ref (chart));
  text = gn_test_tooltip_text (chart, (GnMark){ DEPTH, GN_NONE });

  /* The centre, three rings, and the sign that there are more. */
  g_assert_cmpuint (scene->shapes->len, ==, 5);
  g_assert_true (gn_scene_get_shape (scene, 4)->style.is_accessory);
  gn_assert_contains (text, "… 49984 more levels");
}

static void
test_tooltip_and_keys (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) zoomed = sunburst_new (values, node_at (values, "main;read"), 0);
  g_autoptr (GnChart) chart = sunburst_new (values, node_at (values, "main"), 0);
  g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));
  g_autofree char *text =
      gn_test_tooltip_text (zoomed, (GnMark){ node_at (values, "main;read;parse"), GN_NONE });
  static const struct
  {
    GnStep step;
    const char *path;
  } walk[] = {
    { GN_STEP_DOWN, "main" },           { GN_STEP_UP, "main" },
    { GN_STEP_DOWN, "main;solve" },     { GN_STEP_DOWN, "main;solve;fft" },
    { GN_STEP_DOWN, "main;solve;fft" }, { GN_STEP_RIGHT, "main;read;parse" },
    { GN_STEP_UP, "main;read" },        { GN_STEP_LEFT, "main;solve" },
  };
  GnMark mark = GN_NO_MARK;

  g_assert_cmpstr (text, ==,
                   "main|100 s|\nread|25 s|100%\nparse|5 s|20.0%\nCalls|3|\nSelf time|5 s|20.0%\n");
  for (gsize i = 0; i < G_N_ELEMENTS (walk); i++)
    {
      mark = gn_chart_step (chart, scene, mark, walk[i].step);
      g_assert_cmpuint (mark.item, ==, node_at (values, walk[i].path));
    }
}

/* How far a hover changes the blue of one pixel. */
static guint
measure_dimming (GnChart *chart, const GnScene *scene, GnMark hovered, int x, int y)
{
  g_autoptr (GArray) lit = gn_chart_list_lit (chart, scene, hovered);
  cairo_surface_t *pictures[2];
  int blues[2];

  for (int is_hovered = 0; is_hovered < 2; is_hovered++)
    {
      cairo_t *cr;

      pictures[is_hovered] = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 800, 800);
      cr = cairo_create (pictures[is_hovered]);
      gn_scene_paint (scene, cr);
      if (is_hovered)
        gn_scene_paint_veil (scene, cr);
      for (guint i = 0; is_hovered && i < lit->len; i++)
        gn_scene_paint_lit (scene, g_array_index (lit, guint, i), pictures[0], cr);
      cairo_destroy (cr);
      blues[is_hovered] = cairo_image_surface_get_data (pictures[is_hovered])[4 * (800 * y + x)];
    }
  cairo_surface_destroy (pictures[0]);
  cairo_surface_destroy (pictures[1]);
  return ABS (blues[1] - blues[0]);
}

static void
test_hover_lights_path (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) chart = sunburst_new (values, node_at (values, "main"), 0);
  g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));
  GnMark fft = gn_scene_find_item (scene, node_at (values, "main;solve;fft"), NULL);
  GnRect on_path, off_path;

  gn_scene_find_item (scene, node_at (values, "main;solve"), &on_path);
  gn_scene_find_item (scene, node_at (values, "main;read"), &off_path);
  g_assert_cmpuint (measure_dimming (chart, scene, fft, on_path.x, on_path.y), ==, 0);
  g_assert_cmpuint (measure_dimming (chart, scene, fft, off_path.x, off_path.y), >, 10);
  g_assert_cmpuint (measure_dimming (chart, scene, fft, 5, 5), ==, 0);
}

static void
assert_same_picture (GnChart *frame, GnChart *still, guint n_headings)
{
  g_autoptr (GnScene) moving = lay_out (frame);
  g_autoptr (GnScene) resting = lay_out (still);

  /* Only the names of the runs stay while the arcs move. */
  g_assert_cmpuint (moving->labels->len, ==, n_headings);
  for (int x = 3; x < 800; x += 23)
    for (int y = 3; y < 800; y += 23)
      g_assert_cmpuint (gn_scene_pick (moving, x, y).item, ==, gn_scene_pick (resting, x, y).item);
}

static void
test_zoom (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  guint32 roots[] = { 1, node_at (values, "main;read"), node_at (values, "main;solve;fft") };
  g_autoptr (GnScene) halfway = lay_out (frame_new (values, 1, roots[1], 0.5));

  assert_turns (halfway, roots[1], 0.225, 0.85);
  for (int from = 0; from < 3; from++)
    for (int to = 0; to < 3; to++)
      for (int end = 0; end <= 1; end++)
        assert_same_picture (frame_new (values, roots[from], roots[to], end),
                             sunburst_new (values, roots[end ? to : from], 0), 0);
}

static void
test_legend (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) chart = sunburst_new (values, 1, 0);
  g_autoptr (GnFigure) figure = gn_figure_new ();
  g_autoptr (GnScene) with = gn_test_layout (chart, 500, 300, figure);
  g_autoptr (GnScene) without = NULL;
  g_autofree char *text = gn_test_scene_text (with);

  gn_assert_contains (text, "|solve|45.0%|main (self)|30.0%|read|25.0%|main|");
  g_object_set (figure, "legend", "none", NULL);
  without = gn_test_layout (chart, 500, 300, figure);
  g_assert_cmpuint (without->labels->len, ==, with->labels->len - 6);
}

static void
test_legend_counts_nothing_twice (void)
{
  static const Row rows[] = {
    { 0, "main", 100 }, { 1, "step", 80 }, { 2, "push", 40 }, { 2, "pull", 30 }
  };
  g_autoptr (GnTreeValues) values = make_values (rows, G_N_ELEMENTS (rows));
  g_autoptr (GnChart) chart = sunburst_new (values, 1, 0);
  g_autoptr (GnScene) scene = gn_test_layout (chart, 500, 300, NULL);
  g_autofree char *text = gn_test_scene_text (scene);

  g_assert_true (
      g_str_has_prefix (text, "|push|40.0%|pull|30.0%|main (self)|20.0%|step (self)|10.0%|main|"));
}

static gboolean
is_lit (GnChart *chart, const GnScene *scene, GnMark hovered, const GnShape *shape)
{
  g_autoptr (GArray) lit = gn_chart_list_lit (chart, scene, hovered);

  for (guint i = 0; i < lit->len; i++)
    if (gn_scene_get_shape (scene, g_array_index (lit, guint, i)) == shape)
      return TRUE;
  return FALSE;
}

static void
test_self_time (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) chart = sunburst_new (values, 1, 0);
  g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));
  g_autofree char *text = gn_test_scene_text (scene);
  const GnShape *own = self_of (scene, 1);
  const GnShape *of_solve = self_of (scene, node_at (values, "main;solve"));
  GnPoint on_own = middle_of (&own->arc);
  g_autofree char *hover = gn_test_tooltip_text (chart, gn_scene_pick (scene, on_own.x, on_own.y));

  gn_assert_close (own->arc.start, 0.7);
  gn_assert_close (own->arc.end, 1);
  gn_assert_close (of_solve->arc.start, 0.3);
  gn_assert_close (of_solve->arc.end, 0.45);
  g_assert_null (self_of (scene, node_at (values, "main;solve;fft")));
  gn_assert_contains (text, "|main (self)|30 s|");
  gn_assert_contains (hover, "main|100 s|100%\nSelf time|30 s|30.0%\n");

  g_assert_true (is_lit (chart, scene, own->mark, own));
  g_assert_false (is_lit (chart, scene, own->mark, shape_of (scene, 2)));
  g_assert_false (is_lit (chart, scene, shape_of (scene, 2)->mark, own));
}

static double
thickness_of (const GnScene *scene, guint32 node)
{
  return shape_of (scene, node)->arc.outer - shape_of (scene, node)->arc.inner;
}

/* Twenty only children, on the trunk, in a wide branch and in a narrow one. */
static void
test_chains_leave_room (void)
{
  enum
  {
    LENGTH = 20
  };
  static const double shares[] = { 100, 40, 10 };

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      Row rows[LENGTH + 4] = { { 0, "main", 100 } };
      g_autoptr (GnTreeValues) values = NULL;
      g_autoptr (GnChart) chart = NULL;
      g_autoptr (GnScene) scene = NULL;

      for (guint link = 1; link <= LENGTH; link++)
        rows[link] = (Row){ link, NULL, shares[i] };
      rows[LENGTH + 1] = (Row){ LENGTH + 1, "left", 0.6 * shares[i] };
      rows[LENGTH + 2] = (Row){ LENGTH + 1, "right", 0.4 * shares[i] };
      rows[LENGTH + 3] = (Row){ 1, "other", 100 - shares[i] };
      values = make_values (rows, G_N_ELEMENTS (rows));
      chart = sunburst_new (values, 1, 0);
      scene = lay_out (g_object_ref (chart));

      /* Equal rings would have 14 pixels each. */
      g_assert_cmpfloat (thickness_of (scene, LENGTH + 2), >, 80);
      for (guint32 node = 3; node <= LENGTH; node++)
        {
          g_assert_cmpfloat (thickness_of (scene, node), <, 6);
          g_assert_cmpfloat (thickness_of (scene, node), >, 2);
          gn_assert_close (shape_of (scene, node)->arc.outer,
                           shape_of (scene, node + 1)->arc.inner);
        }
      gn_test_check_chart (chart);
    }
}

static void
test_colors_stay (void)
{
  /* Another order, another trunk, another caller, and the name of another job. */
  static const Row first[] = {
    { 0, "main(id=\"a\")", 100 }, { 1, "solve", 80 }, { 2, "fft", 60 }, { 1, "read", 10 }
  };
  static const Row second[] = {
    { 0, "main(id=\"b\")", 100 }, { 1, "read", 70 }, { 2, "fft", 20 }, { 1, "solve", 10 }
  };
  static const guint32 twins[][2] = { { 1, 1 }, { 2, 4 }, { 3, 3 }, { 4, 2 } };
  g_autoptr (GnTreeValues) before = make_values (first, G_N_ELEMENTS (first));
  g_autoptr (GnTreeValues) after = make_values (second, G_N_ELEMENTS (second));
  g_autoptr (GnScene) one = lay_out (sunburst_new (before, GN_TREE_TOP, 0));
  g_autoptr (GnScene) other = lay_out (sunburst_new (after, GN_TREE_TOP, 0));

  for (gsize i = 0; i < G_N_ELEMENTS (twins); i++)
    g_assert_cmpmem (&shape_of (one, twins[i][0])->style.fill, sizeof (GnColor),
                     &shape_of (other, twins[i][1])->style.fill, sizeof (GnColor));
}

static double
color_distance (GnColor a, GnColor b)
{
  return 255 * hypot (hypot (a.red - b.red, a.green - b.green), a.blue - b.blue);
}

/* Even where names differ only in a digit, two arcs that touch differ in colour or stand apart. */
static void
test_neighbours_differ (void)
{
  enum
  {
    N_ROWS = 300
  };
  Row rows[N_ROWS];
  g_autoptr (GnTreeValues) values = NULL;
  g_autoptr (GnScene) scene = NULL;
  guint n_same = 0;

  for (guint i = 0; i < N_ROWS; i++)
    rows[i] = (Row){ 0, NULL, 1 };
  values = make_values (rows, N_ROWS);
  scene = lay_out (sunburst_new (values, GN_TREE_TOP, 0));
  for (guint32 node = 2; node <= N_ROWS; node++)
    {
      const GnStyle *style = &shape_of (scene, node)->style;
      double distance = color_distance (style->fill, shape_of (scene, node - 1)->style.fill);

      n_same += distance == 0;
      g_assert_true (distance == 0 ? style->gap > 3 : distance > 15);
    }
  g_assert_cmpuint (n_same, >, 0);
  g_assert_cmpuint (n_same, <, N_ROWS / 25);
}

static guint
count_hidden (GnChart *chart, const GnScene *scene, GnMark mark, GnRect card)
{
  guint count = 0;

  for (int x = 0; x <= card.width; x += 5)
    for (int y = 0; y <= card.height; y += 5)
      {
        GnMark under = gn_scene_pick (scene, card.x + x, card.y + y);

        count += gn_mark_is_set (under) && GN_CHART_GET_CLASS (chart)->lights (chart, mark, under);
      }
  return count;
}

static void
test_card_keeps_off (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) chart = sunburst_new (values, 1, 0);
  g_autoptr (GnScene) scene = lay_out (g_object_ref (chart));

  for (guint i = 1; i < scene->shapes->len; i++)
    for (int width = 800; width <= 1200; width += 400)
      {
        GnMark mark = gn_scene_get_shape (scene, i)->mark;
        g_autoptr (GnClearance) clearance = gn_clearance_new (chart, scene, mark);
        GnRect card = gn_clearance_place (clearance, (GnRect){ 0, 0, width, 800 }, 220, 150);

        g_assert_cmpuint (count_hidden (chart, scene, mark, card), ==, 0);
        g_assert_true (card.x >= 0 && card.x + 220 <= width && card.y >= 0 && card.y + 150 <= 800);
      }
  g_assert_null (gn_clearance_new (chart, scene, GN_NO_MARK));
}

static void
test_pair (void)
{
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autoptr (GnChart) chart = gn_tree_chart_new (GN_TYPE_SUNBURST_PAIR, values, 1, 0, NULL);
  g_autoptr (GnScene) scene = NULL;
  GnMark fft = GN_NO_MARK;
  guint n_lit = 0, n_dimmed = 0;

  gn_sunburst_pair_add_side (GN_SUNBURST_PAIR (chart), "before", values);
  gn_sunburst_pair_add_side (GN_SUNBURST_PAIR (chart), "after", values);
  scene = gn_test_layout (chart, 800, 400, NULL);
  fft = shape_of (scene, node_at (values, "main;solve;fft"))->mark;
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (scene, i);

      if (gn_mark_equal (shape->mark, fft))
        n_lit += is_lit (chart, scene, fft, shape);
      if (shape->mark.item == node_at (values, "main;read;parse"))
        n_dimmed += !is_lit (chart, scene, fft, shape);
    }
  g_assert_cmpuint (n_lit, ==, 2);
  g_assert_cmpuint (n_dimmed, ==, 2);
  assert_same_picture (gn_tree_chart_get_frame (chart, fft.item, 0),
                       gn_tree_chart_zoom (chart, fft.item), 2);
  gn_test_check_chart (chart);
}

/* Among more ranks than pixels, the one slow rank can still be seen and picked. */
static void
test_rank_strip (void)
{
  enum
  {
    N_RANKS = 5000,
    SLOW = 1234
  };
  g_autoptr (GnTreeValues) values = make_values (simple, G_N_ELEMENTS (simple));
  g_autofree guint32 *ranks = g_new (guint32, N_RANKS);
  double *totals = g_new (double, N_RANKS);
  GnMetric metric = { "time", .unit = "s", .n_ranks = N_RANKS, .ranks = ranks };
  g_autoptr (GnChart) chart = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *text = NULL;
  GnRect box;

  for (guint32 i = 0; i < N_RANKS; i++)
    {
      ranks[i] = i;
      totals[i] = i == SLOW ? 9 : i % 7 == 0 ? NAN : 1;
    }
  chart = gn_rank_strip_new (values->tree, &metric, "fft", totals, 1);
  scene = lay_out (g_object_ref (chart));
  g_assert_cmpuint (gn_scene_find_item (scene, SLOW, &box).item, ==, SLOW);
  text = gn_test_tooltip_text (chart, gn_scene_pick (scene, box.x + 1, box.y + 1));
  g_assert_cmpstr (text, ==, "Total|9 s|\n");
  gn_test_check_chart (chart);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sunburst/angles", test_angles);
  g_test_add_func ("/sunburst/roots-and-excess", test_roots_and_excess);
  g_test_add_func ("/sunburst/random-trees", test_random_trees);
  g_test_add_func ("/sunburst/hostile-values", test_hostile_values);
  g_test_add_func ("/sunburst/tail", test_tail);
  g_test_add_func ("/sunburst/deep-chain", test_deep_chain);
  g_test_add_func ("/sunburst/tooltip-and-keys", test_tooltip_and_keys);
  g_test_add_func ("/sunburst/hover-lights-path", test_hover_lights_path);
  g_test_add_func ("/sunburst/zoom", test_zoom);
  g_test_add_func ("/sunburst/legend", test_legend);
  g_test_add_func ("/sunburst/legend-counts-nothing-twice", test_legend_counts_nothing_twice);
  g_test_add_func ("/sunburst/self-time", test_self_time);
  g_test_add_func ("/sunburst/chains-leave-room", test_chains_leave_room);
  g_test_add_func ("/sunburst/colors-stay", test_colors_stay);
  g_test_add_func ("/sunburst/neighbours-differ", test_neighbours_differ);
  g_test_add_func ("/sunburst/card-keeps-off", test_card_keeps_off);
  g_test_add_func ("/sunburst/pair", test_pair);
  g_test_add_func ("/sunburst/rank-strip", test_rank_strip);
  return g_test_run ();
}
