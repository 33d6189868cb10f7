#include "config.h"

#include "charts/tree/gn-sunburst-pair.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/tree/gn-sunburst.h"

#define N_SIDES 2
/* In font sizes. */
#define HEADING 1.8
#define GAP 1.2
#define MIN_DIAMETER 20 /* narrower circles stand one above the other, unless a size is stated */

struct _GnSunburstPair
{
  GnTreeChart parent_instance;

  char *names[N_SIDES];
  GnTreeValues *values[N_SIDES];
  guint n_sides;
};

G_DEFINE_TYPE (GnSunburstPair, gn_sunburst_pair, GN_TYPE_TREE_CHART)

/* Beside each other or, where that makes them larger, one above the other.
 * Returns: the square of the circle of @side */
static GnRect
place_side (GnRect area, guint side, double em)
{
  double heading = HEADING * em, gap = GAP * em;
  double beside = fmin ((area.width - gap) / N_SIDES, area.height - heading);
  double above = fmin (area.width, (area.height - gap) / N_SIDES - heading);
  double size = fmax (beside, above);
  double offset = side - 0.5;
  GnRect square = { area.x + (area.width - size) / 2, area.y + (area.height + heading - size) / 2,
                    size, size };

  if (beside >= above)
    square.x += offset * (area.width + gap) / N_SIDES;
  else
    square.y += offset * (size + heading + gap);
  return square;
}

static void
add_side (GnSunburstPair *self, guint side, GnScene *scene, GnRect square, GnTreeKey *key)
{
  GnTreeShown shown = *gn_tree_chart_get_shown (GN_CHART (self));

  gn_scene_add_label (
      scene, gn_label_new_fitted (scene, self->names[side], (GnFont){ .bold = TRUE }, square.width),
      (GnPoint){ square.x + square.width / 2, square.y - HEADING * gn_scene_get_em (scene) / 2 },
      0.5, 0);
  shown.values = self->values[side];
  if (!gn_tree_values_has_node (shown.values, shown.previous_root))
    shown.previous_root = GN_NONE;
  if (gn_tree_values_has_node (shown.values, shown.root))
    gn_sunburst_add (&shown, scene, square, key);
  else
    gn_scene_add_message (scene, square, _ ("Not in this run"));
}

static void
draw (gconstpointer chart, GnScene *scene, GnRect area, GnTreeKey *key)
{
  GnSunburstPair *self = (GnSunburstPair *) chart;

  for (guint side = 0; side < self->n_sides; side++)
    {
      GnRect square = place_side (area, side, gn_scene_get_em (scene));

      if (square.width > 0)
        add_side (self, side, scene, square, key);
      else
        gn_scene_set_incomplete (scene);
    }
}

static void
gn_sunburst_pair_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  gn_tree_key_lay_out (scene, area, GN_TREE_KEY_NO_SHARES, draw, chart);
}

static double
gn_sunburst_pair_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  double beside = (width - GAP * em) / N_SIDES;

  return beside >= MIN_DIAMETER * em
             ? beside + HEADING * em
             : N_SIDES * (fmin (width, MIN_DIAMETER * em) + HEADING * em) + GAP * em;
}

static gboolean
gn_sunburst_pair_is_wide (GnChart *chart, GnFigure *figure)
{
  return TRUE;
}

static void
gn_sunburst_pair_hand_over (GnTreeChart *chart, GnTreeChart *zoomed)
{
  GnSunburstPair *self = GN_SUNBURST_PAIR (chart);

  for (guint side = 0; side < self->n_sides; side++)
    gn_sunburst_pair_add_side (GN_SUNBURST_PAIR (zoomed), self->names[side], self->values[side]);
}

static void
gn_sunburst_pair_finalize (GObject *object)
{
  GnSunburstPair *self = GN_SUNBURST_PAIR (object);

  for (guint side = 0; side < self->n_sides; side++)
    {
      g_free (self->names[side]);
      g_object_unref (self->values[side]);
    }

  G_OBJECT_CLASS (gn_sunburst_pair_parent_class)->finalize (object);
}

static void
gn_sunburst_pair_class_init (GnSunburstPairClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_sunburst_pair_finalize;
  GN_CHART_CLASS (klass)->layout = gn_sunburst_pair_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_sunburst_pair_suggest_height;
  GN_CHART_CLASS (klass)->is_wide = gn_sunburst_pair_is_wide;
  GN_TREE_CHART_CLASS (klass)->hand_over = gn_sunburst_pair_hand_over;
}

static void
gn_sunburst_pair_init (GnSunburstPair *self)
{
}

void
gn_sunburst_pair_add_side (GnSunburstPair *self, const char *name, GnTreeValues *values)
{
  g_return_if_fail (self->n_sides < N_SIDES);
  g_return_if_fail (values->tree == gn_tree_chart_get_shown (GN_CHART (self))->values->tree);

  self->names[self->n_sides] = g_strdup (name);
  self->values[self->n_sides++] = g_object_ref (values);
}
