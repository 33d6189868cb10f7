#include "config.h"

#include "charts/tree/gn-sunburst.h"

#include <math.h>

#include "charts/tree/gn-rings.h"

#define MIN_SIGN 0.004  /* in turns */
#define MAX_DIAMETER 38 /* in font sizes, unless a size is stated */
/* In hairlines. */
#define GAP 1.25
#define WIDE_GAP 4

struct _GnSunburst
{
  GnTreeChart parent_instance;
};

G_DEFINE_TYPE (GnSunburst, gn_sunburst, GN_TYPE_TREE_CHART)

static GnArc
arc_of (const GnRings *rings, guint index)
{
  return rings->seats[index].arc;
}

static GnMark
mark_of (const GnRings *rings, guint index)
{
  return gn_span_get_mark (gn_rings_get_span (rings, index), rings->values);
}

static gboolean
has_same_color (const GnRings *rings, guint index, guint other)
{
  GnColor a = rings->colors[index].fill, b = rings->colors[other].fill;

  return other > 0 && a.red == b.red && a.green == b.green && a.blue == b.blue;
}

/* Now and then two names have one colour. Neither may give it up, so they stand further apart. */
static double
gap_of (const GnRings *rings, guint index)
{
  const GnSpan *span = gn_rings_get_span (rings, index);
  gboolean blends = index > 0 && !span->is_self && !span->is_tail &&
                    (has_same_color (rings, index, span->parent) ||
                     (gn_rings_get_span (rings, index - 1)->parent == span->parent &&
                      has_same_color (rings, index, index - 1)));

  return blends && rings->has_named_colors ? WIDE_GAP : GAP;
}

/* The centre has only a tint of its colour, to carry the theme's text. */
static GnStyle
style_of (const GnRings *rings, const GnScene *scene, guint index)
{
  GnStyle style = { .fill = rings->colors[index].fill,
                    .hatch = index > 0 ? rings->colors[index].hatch : GN_HATCH_NONE,
                    .gap = gap_of (rings, index) * gn_scene_get_hairline (scene),
                    .is_accessory = gn_rings_get_span (rings, index)->is_self };

  if (index == 0)
    style.fill = gn_color_mix (gn_scene_get_theme (scene)->background, style.fill,
                               gn_scene_get_canvas (scene)->dark ? 0.24 : 0.12);
  return style;
}

/* A thin arc outside those that have more inside, as long as that is. */
static void
add_depth_signs (const GnRings *rings, GnScene *scene, double opacity)
{
  for (guint i = 1; i < rings->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (rings, i);
      GnStyle style = style_of (rings, scene, i);
      GnArc arc = arc_of (rings, i);

      if (!gn_rings_is_cut (rings, i))
        continue;

      arc.end =
          fmin (arc.end, arc.start + fmax (gn_span_get_filled (span, rings->values), MIN_SIGN));
      arc.inner = arc.outer + 0.15 * rings->rim;
      arc.outer += rings->rim;
      style.is_accessory = TRUE;
      style.fill.alpha = opacity;
      gn_scene_add_arc (scene, mark_of (rings, i), arc, &style);
    }
}

static void
add_still (const GnRings *rings, GnScene *scene, GnTreeKey *key)
{
  for (guint i = 0; i < rings->spans->len; i++)
    {
      GnStyle style = style_of (rings, scene, i);

      gn_scene_add_arc (scene, mark_of (rings, i), arc_of (rings, i), &style);
    }
  add_depth_signs (rings, scene, 1);
  gn_rings_add_labels (rings, scene, key);
}

/* One end of a zoom. */
typedef struct
{
  const GnRings *rings;
  GnTreeWindow window;
  double weight; /* of this end in the frame */
} End;

/* Where a span of @own would lie at the @other end, squeezed to nothing if that is out of sight. */
static GnArc
project (const End *own, const End *other, const GnSpan *span)
{
  double offset = own->window.start - other->window.start;
  gint64 ring = span->level + own->window.depth - other->window.depth;

  return gn_rings_get_arc (other->rings, ring,
                           (offset + span->start * own->window.width) / other->window.width,
                           (offset + span->end * own->window.width) / other->window.width);
}

static GnArc
mix_arcs (GnArc from, GnArc to, double amount)
{
  from.inner += (to.inner - from.inner) * amount;
  from.outer += (to.outer - from.outer) * amount;
  from.start += (to.start - from.start) * amount;
  from.end += (to.end - from.end) * amount;
  return from;
}

static gpointer
key_of (const GnSpan *span)
{
  return GSIZE_TO_POINTER (2 * (gsize) span->node + span->is_self);
}

/* Returns: (transfer full): from a key to one more than the index of its span */
static GHashTable *
index_spans (const GnRings *rings)
{
  GHashTable *indices = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rings->spans->len; i++)
    if (!gn_rings_get_span (rings, i)->is_tail)
      g_hash_table_insert (indices, key_of (gn_rings_get_span (rings, i)),
                           GUINT_TO_POINTER (i + 1));
  return indices;
}

/* Spans that both ends have move from one to the other; the rest fade as they move. */
static void
add_moving (GnScene *scene, const End *own, const End *other, gboolean with_shared)
{
  g_autoptr (GHashTable) twins = index_spans (other->rings);

  for (guint i = 0; i < own->rings->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (own->rings, i);
      guint twin = GPOINTER_TO_UINT (g_hash_table_lookup (twins, key_of (span)));
      gboolean shared = twin > 0 && !span->is_tail;
      GnStyle style = style_of (own->rings, scene, i);
      GnArc target = shared ? arc_of (other->rings, twin - 1) : project (own, other, span);

      if (shared)
        style.fill =
            gn_color_mix (style.fill, style_of (other->rings, scene, twin - 1).fill, other->weight);
      else
        style.fill.alpha = 1 - other->weight * other->weight;
      if (shared ? with_shared : style.fill.alpha > 0)
        gn_scene_add_arc (scene, mark_of (own->rings, i),
                          mix_arcs (arc_of (own->rings, i), target, other->weight), &style);
    }
  if (own->weight > 0.9)
    add_depth_signs (own->rings, scene, (own->weight - 0.9) * 10);
}

static void
add_frame (const GnTreeShown *shown, const GnRings *rings, GnScene *scene, GnRect area)
{
  g_autoptr (GnRings) previous =
      gn_rings_new (shown, shown->previous_root, shown->max_levels, scene, area);
  End from = { previous, gn_tree_shown_locate (shown, shown->previous_root), 1 - shown->progress };
  End to = { rings, gn_tree_shown_locate (shown, shown->root), shown->progress };

  add_moving (scene, &from, &to, FALSE);
  add_moving (scene, &to, &from, TRUE);
}

void
gn_sunburst_add (const GnTreeShown *shown, GnScene *scene, GnRect area, GnTreeKey *key)
{
  g_autoptr (GnRings) rings = gn_rings_new (shown, shown->root, shown->max_levels, scene, area);

  if (shown->previous_root != GN_NONE)
    add_frame (shown, rings, scene, area);
  else
    add_still (rings, scene, key);
}

static void
draw (gconstpointer shown, GnScene *scene, GnRect area, GnTreeKey *key)
{
  gn_sunburst_add (shown, scene, area, key);
}

static void
gn_sunburst_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  const GnTreeShown *shown = gn_tree_chart_get_shown (chart);

  if (gn_tree_coloring_needs_legend (shown->coloring))
    {
      g_autoptr (GnRings) rings = gn_rings_new (shown, shown->root, shown->max_levels, scene, area);
      double spare = area.width - area.height - 1.2 * gn_scene_get_em (scene);

      gn_tree_coloring_add_legend (shown->coloring, shown->values, rings->spans, scene,
                                   fmax (spare, 0.4 * area.width), &area);
    }
  gn_tree_key_lay_out (scene, area, GN_TREE_KEY_ROUND, draw, shown);
}

static double
gn_sunburst_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  return fmin (0.88 * width, MAX_DIAMETER * em);
}

static void
gn_sunburst_class_init (GnSunburstClass *klass)
{
  GN_CHART_CLASS (klass)->layout = gn_sunburst_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_sunburst_suggest_height;
}

static void
gn_sunburst_init (GnSunburst *self)
{
}
