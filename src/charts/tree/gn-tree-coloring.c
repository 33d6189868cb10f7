#include "config.h"

#include "charts/tree/gn-tree-coloring.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/scene/gn-legend.h"
#include "charts/tree/gn-routine-color.h"
#include "model/gn-text.h"

#define MAX_LEGEND_ENTRIES 10
#define MIN_LEGEND_SHARE 0.004
#define MIN_TARGET_SHARE 0.005 /* a thinner span cannot be clicked */
#define SELF_FADING 0.72
#define TRUNK_WIDTH 0.5

struct _GnTreeColoring
{
  GObject parent_instance;

  GnColorBy by;
  GnTreeValues *basis; /* nullable */
  double *by_node;
  GnColorScale scale;
  const guint8 *strengths;
  GObject *strengths_owner;
};

G_DEFINE_TYPE (GnTreeColoring, gn_tree_coloring, G_TYPE_OBJECT)

static void
gn_tree_coloring_finalize (GObject *object)
{
  GnTreeColoring *self = GN_TREE_COLORING (object);

  g_clear_object (&self->basis);
  g_free (self->by_node);
  g_free ((char *) self->scale.quantity);
  g_free ((char *) self->scale.unit);
  g_clear_object (&self->strengths_owner);

  G_OBJECT_CLASS (gn_tree_coloring_parent_class)->finalize (object);
}

static void
gn_tree_coloring_class_init (GnTreeColoringClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_tree_coloring_finalize;
}

static void
gn_tree_coloring_init (GnTreeColoring *self)
{
}

GnTreeColoring *
gn_tree_coloring_new (GnColorBy by)
{
  GnTreeColoring *self = g_object_new (GN_TYPE_TREE_COLORING, NULL);

  self->by = by;
  return self;
}

GnTreeColoring *
gn_tree_coloring_new_for_values (double *by_node, const GnColorScale *scale)
{
  GnTreeColoring *self = gn_tree_coloring_new (GN_COLOR_BY_VALUE);

  self->by_node = by_node;
  self->scale = *scale;
  self->scale.quantity = g_strdup (scale->quantity);
  self->scale.unit = g_strdup (scale->unit);
  return self;
}

GnTreeColoring *
gn_tree_coloring_new_for_branches (GnTreeValues *basis)
{
  GnTreeColoring *self = gn_tree_coloring_new (GN_COLOR_BY_BRANCH);

  self->basis = g_object_ref (basis);
  return self;
}

void
gn_tree_coloring_set_emphasis (GnTreeColoring *self, const guint8 *strengths, gpointer owner)
{
  self->strengths = strengths;
  g_set_object (&self->strengths_owner, owner);
}

GnColorBy
gn_tree_coloring_get_by (GnTreeColoring *self)
{
  return self->by;
}

/* Returns: the id of the text that decides the colour of @node, or GN_NONE */
static guint32
key_of (GnTreeColoring *self, GnTreeValues *values, guint32 node)
{
  if (node == GN_TREE_TOP)
    return GN_NONE;
  return self->by == GN_COLOR_BY_FILE ? values->nodes[node].file : values->nodes[node].module;
}

/* In gray, both ends of a diverging scale would be dark. */
static GnColorScale
get_scale (GnTreeColoring *self, GnScene *scene)
{
  GnColorScale scale = self->scale;

  scale.is_diverging &= !gn_scene_get_canvas (scene)->is_gray;
  return scale;
}

static GnColor
map_value (GnTreeColoring *self, double value, GnScene *scene)
{
  GnColorScale scale = get_scale (self, scene);

  return gn_color_scale_map (&scale, value, gn_scene_get_canvas (scene)->dark);
}

static GnColor
color_of (GnTreeColoring *self, GnTreeValues *values, const GnSpan *span, GnScene *scene)
{
  gboolean dark = gn_scene_get_canvas (scene)->dark;
  GnColor color = { 0 };
  guint32 key;

  if (span->is_tail)
    return gn_theme_get (dark)->neutral;
  if (self->by == GN_COLOR_BY_VALUE)
    {
      color = map_value (self, self->by_node[span->node], scene);
    }
  else if (self->by == GN_COLOR_BY_NAME)
    {
      if (span->node != GN_TREE_TOP && !gn_node_is_unknown_part (values, span->node))
        color = gn_routine_color (gn_tree_values_get_name (values, span->node), dark);
    }
  else if ((key = key_of (self, values, span->node)) != GN_NONE)
    {
      guint32 hash = gn_palette_hash (gn_call_tree_get_string (values->tree, key));

      /* A legend of files needs more than seven colours. */
      color = gn_color_mix (gn_palette_color (hash % GN_PALETTE_SIZE), (GnColor){ 1, 1, 1, 1 },
                            0.22 * (hash / GN_PALETTE_SIZE % 3));
    }
  return color.alpha > 0 ? color : gn_theme_get (dark)->neutral;
}

/* A pale form of the colour of its routine, unless the colours are changes, where it has its own.
 */
static GnColor
color_self (GnTreeColoring *self, GnTreeValues *values, guint32 node, GnColor routine,
            GnScene *scene)
{
  if (self->by == GN_COLOR_BY_VALUE && values->self_changes != NULL)
    return map_value (self, values->self_changes[node], scene);
  /* On a scale, a paler colour would be another value. */
  if (self->by == GN_COLOR_BY_VALUE)
    return routine;
  return gn_color_mix (routine, gn_scene_get_theme (scene)->background, SELF_FADING);
}

/* The parts into which the trunk splits, or its end, which make up the whole between them. */
static void
mark_keys (GArray *spans, GnSpanColor *colors)
{
  for (guint i = 1; i < spans->len; i++)
    {
      const GnSpan *span = &g_array_index (spans, GnSpan, i);
      const GnSpan *parent = &g_array_index (spans, GnSpan, span->parent);

      if (parent->end - parent->start > TRUNK_WIDTH)
        {
          colors[i].is_key = !span->is_tail;
          colors[span->parent].is_key = FALSE;
        }
    }
}

static gboolean
is_by_origin (GnTreeColoring *self)
{
  return self->by == GN_COLOR_BY_FILE || self->by == GN_COLOR_BY_MODULE;
}

/* The look of the file or module of @span. */
static GnLook
dress_origin (GnTreeColoring *self, GnTreeValues *values, const GnSpan *span, GnScene *scene)
{
  guint32 key = key_of (self, values, span->node);
  const char *name = key != GN_NONE ? gn_call_tree_get_string (values->tree, key) : _ ("Not known");
  GnLook look = { strrchr (name, '/') != NULL ? strrchr (name, '/') + 1 : name,
                  color_of (self, values, span, scene) };

  return gn_scene_dress_series (scene, GN_NONE, look, GN_HAS_AREA);
}

/* Routines are too many for a gray and a hatching each, and carry their names or letters. */
static void
dress_routine (GnTreeValues *values, const GnSpan *span, GnScene *scene, GnSpanColor *color)
{
  g_autofree char *name = gn_text_readable (gn_tree_values_get_name (values, span->node));
  GnTarget *target;
  GnLook look;

  if (span->end - span->start < MIN_TARGET_SHARE && !gn_scene_is_dressed (scene, name))
    return;
  look = gn_scene_dress_series (scene, values->nodes[span->node].name,
                                (GnLook){ name, color->fill }, GN_HAS_AREA);
  if (gn_figure_get_for (gn_scene_get_figure (scene), "color", name) != NULL)
    color->fill = look.color;
  target = gn_scene_add_target (scene, GN_TARGET_SERIES, name, NULL, NULL);
  target->look.color = color->fill;
  target->look.hatch = GN_HATCH_NONE;
}

static void
dress (GnTreeColoring *self, GnTreeValues *values, const GnSpan *span, GnScene *scene,
       GnSpanColor *color)
{
  if (is_by_origin (self) && span->node != GN_TREE_TOP)
    {
      GnLook look = dress_origin (self, values, span, scene);

      color->fill = look.color;
      color->hatch = look.hatch;
    }
  else
    dress_routine (values, span, scene, color);
}

GnSpanColor *
gn_tree_coloring_paint (GnTreeColoring *self, GnTreeValues *values, GArray *spans, GnScene *scene)
{
  static const double fading[] = { 0.86, 0.62, 0 };
  gboolean dark = gn_scene_get_canvas (scene)->dark;
  GnTreeValues *basis = self->basis != NULL ? self->basis : values;
  GnSpanColor *colors = self->by == GN_COLOR_BY_BRANCH ? gn_branch_colors_new (basis, spans, dark)
                                                       : g_new0 (GnSpanColor, spans->len);

  for (guint i = 0; i < spans->len; i++)
    {
      const GnSpan *span = &g_array_index (spans, GnSpan, i);

      if (span->is_self)
        colors[i].fill = color_self (self, values, span->node, colors[span->parent].fill, scene);
      else if (self->by != GN_COLOR_BY_BRANCH)
        colors[i].fill = color_of (self, values, span, scene);
      if (!gn_scene_get_canvas (scene)->on_screen && !span->is_self && !span->is_tail)
        dress (self, values, span, scene, &colors[i]);
    }
  if (self->by == GN_COLOR_BY_NAME)
    mark_keys (spans, colors);
  for (guint i = 0; i < spans->len && self->strengths != NULL; i++)
    {
      const GnSpan *span = &g_array_index (spans, GnSpan, i);

      colors[i].fill = gn_color_mix (colors[i].fill, gn_theme_get (dark)->background,
                                     fading[span->is_tail ? 0 : self->strengths[span->node]]);
    }
  return colors;
}

gboolean
gn_tree_coloring_needs_legend (GnTreeColoring *self)
{
  return self->by > GN_COLOR_BY_BRANCH;
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  const GnSpan *first = *(const GnSpan *const *) a;
  const GnSpan *second = *(const GnSpan *const *) b;
  double difference = (second->end - second->start) - (first->end - first->start);

  return GN_COMPARE (difference, 0);
}

/* A key says nothing new if a larger one has its colour, and its percent would be counted twice if
 * much of it is listed in parts. */
static gboolean
is_redundant (GnTreeColoring *self, GnTreeValues *values, const GnSpan *first,
              const GnSpanColor *colors, GPtrArray *keys, guint index)
{
  const GnSpan *key = keys->pdata[index];
  GnColor fill = colors[key - first].fill;
  double listed = 0;

  for (guint i = 0; i < keys->len; i++)
    {
      const GnSpan *other = keys->pdata[i];
      GnColor taken = colors[other - first].fill;

      if (i < index && taken.red == fill.red && taken.green == fill.green &&
          taken.blue == fill.blue &&
          (self->by == GN_COLOR_BY_BRANCH ||
           values->nodes[other->node].name == values->nodes[key->node].name))
        return TRUE;
      if (i != index && !key->is_self && gn_node_is_within (values->nodes, other->node, key->node))
        listed += other->end - other->start;
    }
  return listed > (key->end - key->start) / 4;
}

void
gn_tree_coloring_prune_keys (GnTreeColoring *self, GnTreeValues *values, GArray *spans,
                             GnSpanColor *colors)
{
  const GnSpan *root = &g_array_index (spans, GnSpan, 0);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (const GnSpan *span = root; span < root + spans->len; span++)
    {
      if (colors[span - root].is_key && span->end - span->start >= MIN_LEGEND_SHARE)
        g_ptr_array_add (keys, (gpointer) span);
      colors[span - root].is_key = FALSE;
    }
  g_ptr_array_sort (keys, compare_widths);
  for (guint i = 0; i < keys->len; i++)
    colors[(const GnSpan *) keys->pdata[i] - root].is_key =
        !is_redundant (self, values, root, colors, keys, i);
}

/* The files or modules of the widest spans. */
static guint
list_keys (GnTreeColoring *self, GnTreeValues *values, GArray *spans, GnScene *scene,
           GnLegendEntry *entries)
{
  g_autoptr (GPtrArray) widest = g_ptr_array_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  guint n_entries = 0;

  for (guint i = 0; i < spans->len; i++)
    if (!g_array_index (spans, GnSpan, i).is_tail &&
        g_array_index (spans, GnSpan, i).node != GN_TREE_TOP)
      g_ptr_array_add (widest, &g_array_index (spans, GnSpan, i));
  g_ptr_array_sort (widest, compare_widths);

  for (guint i = 0; i < widest->len && n_entries < MAX_LEGEND_ENTRIES; i++)
    {
      const GnSpan *span = widest->pdata[i];
      GnLook look = dress_origin (self, values, span, scene);

      if (g_hash_table_add (listed, GUINT_TO_POINTER (key_of (self, values, span->node))))
        entries[n_entries++] = gn_legend_entry_for (scene, GN_NONE, &look, GN_SWATCH_BOX);
    }
  return n_entries;
}

static void
add_bar (GnTreeColoring *self, GnScene *scene, GnRect *area)
{
  double em = gn_scene_get_em (scene);
  GnColorScale scale = get_scale (self, scene);
  double height = fmin (area->height, 20 * em);
  double width = gn_color_scale_measure_bar (&scale, scene, height);

  if (width > area->width / 2 || height < 4 * em)
    {
      gn_scene_set_incomplete (scene);
      return;
    }
  area->width -= width;
  gn_color_scale_add_bar (
      &scale, scene,
      (GnRect){ area->x + area->width, area->y + (area->height - height) / 2, width, height },
      self->scale.min, self->scale.max);
}

void
gn_tree_coloring_add_legend (GnTreeColoring *self, GnTreeValues *values, GArray *spans,
                             GnScene *scene, double max_width, GnRect *area)
{
  GnLegendPlace place = gn_figure_get_legend (gn_scene_get_figure (scene));
  GnLegendEntry entries[MAX_LEGEND_ENTRIES];

  if (place != GN_LEGEND_NONE && self->by == GN_COLOR_BY_VALUE)
    add_bar (self, scene, area);
  else if (is_by_origin (self))
    gn_legend_add (scene, place, entries, list_keys (self, values, spans, scene, entries),
                   max_width, area);
}

void
gn_tree_coloring_describe (GnTreeColoring *self, guint32 node, GnTooltip *tooltip)
{
  if (self->by == GN_COLOR_BY_VALUE)
    gn_tooltip_add_quantity (tooltip, self->scale.quantity, self->by_node[node], self->scale.unit,
                             self->scale.digits);
}
