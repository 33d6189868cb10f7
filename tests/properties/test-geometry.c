/* Where the charts of seeded random trees put their shapes, at random sizes and zooms. */

#include "config.h"

#include "analysis/tree/gn-reduce.h"
#include "charts/scene/gn-scene-private.h"
#include "charts/tree/gn-flame-chart.h"
#include "charts/tree/gn-spans.h"
#include "charts/tree/gn-sunburst.h"
#include "properties/gn-random-tree.h"
#include "support/gn-test.h"

#define N_SEEDS 30
#define N_POINTS 400
#define SLACK 1e-9
/* What a box leaves blank after itself; a very thin child leaves less than its parent. */
#define FLAME_GAP 1.25
/* In pixels: nearer to an edge, there are gaps and blended colours. */
#define MARGIN 2.5

/* A shape of either chart: @start to @end along its level, and @near to @far from the root. */
typedef struct
{
  double start, end, near, far;
} Extent;

static Extent
extent_of (const GnShape *shape)
{
  const GnRect *rect = &shape->rect;

  if (shape->kind == GN_SHAPE_ARC)
    return (Extent){ shape->arc.start, shape->arc.end, shape->arc.inner, shape->arc.outer };
  return (Extent){ rect->x, rect->x + rect->width, rect->y, rect->y + rect->height };
}

static gboolean
is_node (const GnShape *shape)
{
  return shape->mark.item != GN_NONE && !shape->style.is_accessory;
}

/* Returns: (nullable) */
static const GnShape *
find_shape (const GnScene *scene, guint32 node)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (is_node (gn_scene_get_shape (scene, i)) && gn_scene_get_shape (scene, i)->mark.item == node)
      return gn_scene_get_shape (scene, i);
  return NULL;
}

static void
check_nesting (const GnScene *scene, GnTreeValues *values, guint32 root)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (scene, i);
      Extent extent = extent_of (shape), parent;

      if (!is_node (shape) || shape->mark.item == root)
        continue;
      g_assert_nonnull (find_shape (scene, values->nodes[shape->mark.item].parent));
      parent = extent_of (find_shape (scene, values->nodes[shape->mark.item].parent));
      g_assert_cmpfloat (extent.start, >=, parent.start - SLACK);
      g_assert_cmpfloat (extent.end, <=,
                         parent.end + (shape->kind == GN_SHAPE_ARC ? 0 : FLAME_GAP) + SLACK);
      g_assert_cmpfloat (extent.near, >=, parent.far - SLACK);

      for (guint j = 0; j < i; j++)
        {
          Extent other = extent_of (gn_scene_get_shape (scene, j));

          if (is_node (gn_scene_get_shape (scene, j)) && other.near == extent.near)
            g_assert_cmpfloat (fmin (other.end, extent.end), <=,
                               fmax (other.start, extent.start) + SLACK);
        }
    }
}

static void
check_angles (const GnScene *scene, GnRandomTree *model, guint root_row)
{
  double whole = gn_random_tree_get_total (model, root_row, &GN_SELECTION_DEFAULT);

  for (guint i = 0; i < model->n_rows; i++)
    {
      const GnShape *shape =
          find_shape (scene, gn_call_tree_find_path (model->tree, model->rows[i].path));

      if (shape != NULL && shape->mark.group != GN_GROUP_TAIL)
        gn_assert_close (shape->arc.end - shape->arc.start,
                         gn_random_tree_get_total (model, i, &GN_SELECTION_DEFAULT) / whole);
    }
}

/* Returns: how far the point lies inside @shape, in pixels; negative outside */
static double
measure_depth (const GnShape *shape, double x, double y)
{
  Extent extent = extent_of (shape);
  double along = x, away = y, scale = 1;

  if (shape->kind == GN_SHAPE_ARC)
    {
      x -= shape->arc.centre.x;
      y -= shape->arc.centre.y;
      along = fmod (atan2 (x, -y) / (2 * G_PI) + 1, 1);
      away = hypot (x, y);
      scale = 2 * G_PI * away;
    }
  return fmin (scale * fmin (along - extent.start, extent.end - along),
               fmin (away - extent.near, extent.far - away));
}

static cairo_surface_t *
paint_without_labels (GnScene *scene)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, scene->canvas.width, scene->canvas.height);
  cairo_t *cr = cairo_create (surface);

  g_ptr_array_set_size (scene->labels, 0);
  gn_scene_paint (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static void
check_pixel (cairo_surface_t *surface, int x, int y, GnColor fill)
{
  const guchar *line =
      cairo_image_surface_get_data (surface) + (gsize) y * cairo_image_surface_get_stride (surface);
  guint32 pixel = ((const guint32 *) (gconstpointer) line)[x];
  const double channels[] = { fill.blue, fill.green, fill.red };

  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat (fabs ((pixel >> 8 * i & 0xff) - 255 * channels[i] * fill.alpha), <, 1.5);
}

/* Returns: how many of the random points were well inside a shape */
static guint
check_picking (GnScene *scene, GRand *random)
{
  cairo_surface_t *surface = paint_without_labels (scene);
  guint n_hits = 0;

  for (guint n = 0; n < N_POINTS; n++)
    {
      int x = g_rand_int_range (random, 0, scene->canvas.width);
      int y = g_rand_int_range (random, 0, scene->canvas.height);
      GnMark picked = gn_scene_pick (scene, x + 0.5, y + 0.5);
      const GnShape *deepest = NULL;
      double depth = -INFINITY;

      for (guint i = 0; i < scene->shapes->len; i++)
        if ((is_node (gn_scene_get_shape (scene, i)) ||
             gn_scene_get_shape (scene, i)->mark.group == GN_GROUP_SELF) &&
            measure_depth (gn_scene_get_shape (scene, i), x + 0.5, y + 0.5) > depth)
          {
            deepest = gn_scene_get_shape (scene, i);
            depth = measure_depth (deepest, x + 0.5, y + 0.5);
          }
      if (depth < -4 * MARGIN)
        g_assert_cmpuint (picked.item, ==, GN_NONE);
      if (deepest == NULL || depth < MARGIN)
        continue;
      g_assert_true (gn_mark_equal (picked, deepest->mark));
      check_pixel (surface, x, y, deepest->style.fill);
      n_hits++;
    }
  cairo_surface_destroy (surface);
  return n_hits;
}

static void
check_charts (GType type)
{
  guint n_hits = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GnRandomTree) model = gn_random_tree_new (seed);
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GnTreeValues) values = gn_reduce (model->tree, &GN_SELECTION_DEFAULT, NULL, NULL);
      guint row = seed % 2 ? GN_NONE : (guint) g_rand_int_range (random, 0, model->n_rows / 8 + 1);
      guint32 root = row != GN_NONE ? gn_call_tree_find_path (model->tree, model->rows[row].path)
                                    : GN_TREE_TOP;
      g_autoptr (GnChart) chart = gn_tree_chart_new (type, values, root, 0, NULL);
      GnCanvas canvas = { g_rand_int_range (random, 150, 900), 0, 12, .on_screen = TRUE };
      g_autoptr (GnScene) scene = NULL;

      canvas.height = g_rand_int_range (random, 150, 900);
      scene = gn_chart_layout (chart, &canvas, NULL);
      check_nesting (scene, values, root);
      if (type == GN_TYPE_SUNBURST)
        check_angles (scene, model, row);
      n_hits += check_picking (scene, random);
    }
  g_assert_cmpuint (n_hits, >, N_SEEDS * N_POINTS / 20);
}

static void
test_sunburst (void)
{
  check_charts (GN_TYPE_SUNBURST);
}

static void
test_flame (void)
{
  check_charts (GN_TYPE_FLAME_CHART);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/geometry/sunburst", test_sunburst);
  g_test_add_func ("/geometry/flame", test_flame);
  return g_test_run ();
}
