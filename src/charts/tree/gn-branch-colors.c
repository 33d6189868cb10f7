#include "config.h"

#include "charts/tree/gn-branch-colors.h"

#include <math.h>
#include <string.h>

#include "model/breakdown/gn-breakdown.h"

#define TRUNK_SHARE 0.5
#define TRUNK_PERIOD 7 /* levels from its darkest shade to its lightest */
#define MAX_TRUNK_SCAN 64
#define HUE_STEP 44 /* the most that a child's hue differs from its parent's */

/* Close to Okabe and Ito's colours, with violet for the blue that the trunk has. Hues wander far
 * enough for one family to fill a zoomed chart. */
static const struct
{
  GnTone tone;
  double min_hue, max_hue;
} families[GN_PALETTE_SIZE] = {
  { { 0.78, 0.145, 72 }, 25, 112 },   { { 0.76, 0.105, 226 }, 176, 280 },
  { { 0.71, 0.125, 165 }, 118, 215 }, { { 0.87, 0.140, 100 }, 58, 150 },
  { { 0.71, 0.115, 298 }, 246, 350 }, { { 0.70, 0.150, 40 }, -5, 88 },
  { { 0.73, 0.120, 350 }, 296, 405 },
};

typedef struct
{
  guint32 node;
  double share;
  guint family;
} Branch;

/* The largest branches, which get a family each even if their names ask for the same. */
typedef struct
{
  GnTreeValues *values;
  Branch largest[GN_PALETTE_SIZE];
  guint n_largest;
} Scheme;

typedef struct
{
  gboolean on_trunk;
  double share; /* of the whole tree */
  guint family;
  guint level; /* below the top for the trunk, and below its first node for a branch */
  double hue;
  double variation; /* of the lightness, from -1 to 1 */
} Shade;

static guint32
hash_of (GnTreeValues *values, guint32 node)
{
  return gn_palette_hash (gn_call_tree_get_name (values->tree, node));
}

gboolean
gn_node_is_unknown_part (GnTreeValues *values, guint32 node)
{
  return gn_call_tree_get_kind (values->tree) == GN_TREE_FROM_BREAKDOWN && node != GN_TREE_TOP &&
         strcmp (gn_call_tree_get_name (values->tree, node), GN_UNKNOWN_PART) == 0;
}

static void
rank_branch (Scheme *scheme, Branch branch)
{
  guint at = scheme->n_largest;

  for (; at > 0 && scheme->largest[at - 1].share < branch.share; at--)
    if (at < GN_PALETTE_SIZE)
      scheme->largest[at] = scheme->largest[at - 1];
  if (at < GN_PALETTE_SIZE)
    scheme->largest[at] = branch;
  scheme->n_largest = MIN (scheme->n_largest + 1, GN_PALETTE_SIZE);
}

static void
find_largest_branches (Scheme *scheme)
{
  Branch trunk = { GN_TREE_TOP, 1 };

  for (guint level = 0; level < MAX_TRUNK_SCAN && trunk.node != GN_NONE; level++)
    {
      guint32 n_children;
      const guint32 *children =
          gn_tree_values_get_children (scheme->values, trunk.node, &n_children);
      double share = trunk.share;

      trunk.node = GN_NONE;
      for (guint32 i = 0; i < MIN (n_children, GN_PALETTE_SIZE + 1); i++)
        {
          Branch child = { children[i], share * gn_spans_get_share (scheme->values, children[i]) };

          if (child.share > TRUNK_SHARE)
            trunk = child;
          else if (!gn_node_is_unknown_part (scheme->values, child.node))
            rank_branch (scheme, child);
        }
    }
}

/* Returns: the family of the first of the @n_searched largest that is named as @node, or GN_NONE */
static guint32
find_family (const Scheme *scheme, guint n_searched, guint32 node)
{
  const GnNode *nodes = scheme->values->nodes;

  for (guint i = 0; i < n_searched; i++)
    if (nodes[scheme->largest[i].node].name == nodes[node].name)
      return scheme->largest[i].family;
  return GN_NONE;
}

static gboolean
is_clear_of (guint family, const gboolean *taken, double min_distance)
{
  for (guint other = 0; other < GN_PALETTE_SIZE; other++)
    if (taken[other] &&
        fabs (remainder (families[family].tone.hue - families[other].tone.hue, 360)) < min_distance)
      return FALSE;
  return TRUE;
}

/* The name's own family or the next that is free, and far from the taken ones while any is:
 * the shades of orange and of vermilion run into each other. */
static guint
choose_family (guint32 hash, const gboolean *taken)
{
  guint own = hash % GN_PALETTE_SIZE;

  for (guint i = 0; i < 2 * GN_PALETTE_SIZE; i++)
    if (is_clear_of ((own + i) % GN_PALETTE_SIZE, taken, i < GN_PALETTE_SIZE ? 55 : 1))
      return (own + i) % GN_PALETTE_SIZE;
  return own;
}

static Scheme
make_scheme (GnTreeValues *values)
{
  Scheme scheme = { values };
  gboolean taken[GN_PALETTE_SIZE] = { FALSE };

  find_largest_branches (&scheme);
  for (guint i = 0; i < scheme.n_largest; i++)
    {
      Branch *branch = &scheme.largest[i];

      branch->family = find_family (&scheme, i, branch->node);
      if (branch->family != GN_NONE)
        continue;
      branch->family = choose_family (hash_of (values, branch->node), taken);
      taken[branch->family] = TRUE;
    }
  return scheme;
}

/* From -1 to 1. Multiplying spreads names that differ only in their last letter. */
static double
scatter (guint32 hash, guint32 multiplier)
{
  return (guint32) ((hash ^ (hash >> 15)) * multiplier) / (G_MAXUINT32 / 2.0) - 1;
}

/* A child that is most of its parent looks much like it; the others step clearly aside. */
static double
vary_hue (Shade parent, double share, guint32 hash)
{
  double random = scatter (hash, 0x85ebca6b);
  double step =
      HUE_STEP * (share > TRUNK_SHARE ? 0.25 : 1) * copysign (0.3 + 0.7 * fabs (random), random);
  gboolean fits = parent.hue + step >= families[parent.family].min_hue &&
                  parent.hue + step <= families[parent.family].max_hue;

  return parent.hue + (fits ? step : -step);
}

static Shade
shade_child (const Scheme *scheme, Shade parent, guint32 node)
{
  double share = gn_spans_get_share (scheme->values, node);
  Shade shade = parent;
  guint32 hash;

  shade.level++;
  shade.share *= share;
  if (shade.share > TRUNK_SHARE)
    return shade;

  hash = hash_of (scheme->values, node);
  if (parent.on_trunk)
    {
      guint32 family = find_family (scheme, scheme->n_largest, node);

      shade = (Shade){ .family = family != GN_NONE ? family : hash % GN_PALETTE_SIZE };
      shade.hue = families[shade.family].tone.hue;
      return shade;
    }

  shade.variation = scatter (hash, 0x9e3779b1);
  shade.hue = vary_hue (parent, share, hash);
  return shade;
}

static Shade
shade_node (const Scheme *scheme, guint32 node)
{
  const GnNode *nodes = scheme->values->nodes;
  guint32 depth = nodes[node].depth;
  g_autofree guint32 *path = g_new0 (guint32, depth + 1);
  Shade shade = { .on_trunk = TRUE, .share = 1 };

  for (guint32 i = depth; i > 0; i--, node = nodes[node].parent)
    path[i] = node;
  for (guint32 i = 1; i <= depth; i++)
    shade = shade_child (scheme, shade, path[i]);
  return shade;
}

static GnColor
color_of (Shade shade, gboolean dark)
{
  GnTone tone = families[shade.family].tone;

  if (shade.on_trunk)
    {
      /* There and back, so that a trunk of any length keeps changing. */
      double phase = (shade.level + 2 * TRUNK_PERIOD - 1) % (2 * TRUNK_PERIOD);
      double along = 1 - fabs (phase / TRUNK_PERIOD - 1);

      /* It brightens as branches leave it, but always carries white text. */
      double lost = sqrt (fmin (1, (1 - shade.share) / (1 - TRUNK_SHARE)));

      return gn_color_from_tone ((GnTone){
          .lightness = 0.385 + 0.165 * (1 - (1 - 0.8 * along) * (1 - 0.85 * lost)),
          .chroma = 0.07 + 0.02 * along + 0.05 * lost,
          .hue = 272 - 24 * along - 12 * lost,
      });
    }

  /* Lighter outward, towards a limit that still stands out from white. */
  tone.lightness += (0.85 - tone.lightness) * (1 - pow (0.76, shade.level));
  tone.lightness += 0.04 * shade.variation - (dark ? 0.035 : 0);
  tone.chroma *= 0.75 + 0.25 * pow (0.7, shade.level);
  tone.hue = shade.hue;
  /* A yellow that is not light is mud. */
  tone.lightness += fmax (0, 0.88 - tone.lightness) * exp (-pow ((tone.hue - 105) / 25, 2));
  return gn_color_from_tone (tone);
}

/* A legend names the trunk once, at the step where it stops being nearly everything. */
static gboolean
is_whole (const GnSpan *span)
{
  return span->end - span->start > 0.93;
}

GnSpanColor *
gn_branch_colors_new (GnTreeValues *values, GArray *spans, gboolean dark)
{
  Scheme scheme = make_scheme (values);
  g_autofree Shade *shades = g_new0 (Shade, spans->len);
  GnSpanColor *colors = g_new0 (GnSpanColor, spans->len);

  for (guint i = 0; i < spans->len; i++)
    {
      const GnSpan *span = &g_array_index (spans, GnSpan, i);

      if (span->is_self)
        continue;
      if (span->is_tail)
        {
          colors[i].fill = gn_color_mix (gn_theme_get (dark)->neutral, colors[span->parent].fill,
                                         shades[span->parent].on_trunk ? 0 : 0.5);
          continue;
        }

      shades[i] = i == 0 ? shade_node (&scheme, span->node)
                         : shade_child (&scheme, shades[span->parent], span->node);
      colors[i].fill = color_of (shades[i], dark);
      if (gn_node_is_unknown_part (values, span->node))
        colors[i].fill = gn_theme_get (dark)->neutral;
      else if (shades[i].on_trunk)
        colors[i].is_key =
            i > 0 && !is_whole (span) && is_whole (&g_array_index (spans, GnSpan, span->parent));
      else
        colors[i].is_key = i > 0 && (shades[i].level == 0 || span->level == 1);
    }
  return colors;
}
