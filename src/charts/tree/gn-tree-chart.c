#include "config.h"

#include "charts/tree/gn-tree-chart.h"

#include <math.h>

#include "charts/tree/gn-tree-tooltip.h"

typedef GnTreeShown GnTreeChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GnTreeChart, gn_tree_chart, GN_TYPE_CHART)

static GnTreeShown *
shown_of (gpointer chart)
{
  return gn_tree_chart_get_instance_private (GN_TREE_CHART (chart));
}

static GnTooltip *
gn_tree_chart_describe (GnChart *chart, GnMark mark)
{
  const GnTreeShown *shown = shown_of (chart);
  GnTooltip *tooltip = gn_tree_tooltip_new (shown->values, shown->root, mark);

  if (tooltip != NULL && mark.item != GN_NONE && mark.group != GN_GROUP_TAIL)
    gn_tree_coloring_describe (shown->coloring, mark.item, tooltip);
  return tooltip;
}

/* A self value belongs with the namesakes of its routine. */
static guint32
group_of (const GnTreeShown *shown, GnMark mark)
{
  return mark.group == GN_GROUP_SELF ? shown->values->nodes[mark.item].name : mark.group;
}

static gboolean
gn_tree_chart_lights (GnChart *chart, GnMark focus, GnMark other)
{
  const GnTreeShown *shown = shown_of (chart);

  if (focus.item == GN_NONE || other.item == GN_NONE)
    return group_of (shown, focus) == group_of (shown, other) ||
           (other.item == shown->root && other.group != GN_GROUP_SELF);
  if (other.group == GN_GROUP_SELF)
    return focus.item == other.item || (focus.item == shown->root && focus.group != GN_GROUP_SELF);
  return (focus.item == shown->root && focus.group != GN_GROUP_SELF) ||
         gn_node_is_within (shown->values->nodes, focus.item, other.item);
}

/* The shapes of @scene must have been added in the order of its spans. */
static GnMark
gn_tree_chart_step (GnChart *chart, const GnScene *scene, GnMark from, GnStep step)
{
  g_autoptr (GArray) marks = gn_scene_list_marks (scene);
  const GnNode *nodes = shown_of (chart)->values->nodes;
  guint n_marks = marks->len;
  guint at = 0;

  while (at < n_marks && g_array_index (marks, GnMark, at).item != from.item)
    at++;
  if (from.item == GN_NONE || at == n_marks)
    return n_marks > 0 ? g_array_index (marks, GnMark, 0) : from;

  for (guint i = 1; i < n_marks; i++)
    {
      GnMark other = g_array_index (marks, GnMark,
                                    (step == GN_STEP_LEFT ? at + n_marks - i : at + i) % n_marks);

      if (other.item == GN_NONE || other.item == from.item)
        continue;
      if (step == GN_STEP_UP     ? other.item == nodes[from.item].parent
          : step == GN_STEP_DOWN ? nodes[other.item].parent == from.item
                                 : nodes[other.item].depth == nodes[from.item].depth)
        return other;
    }
  return from;
}

static void
gn_tree_chart_finalize (GObject *object)
{
  g_clear_object (&shown_of (object)->values);
  g_clear_object (&shown_of (object)->coloring);

  G_OBJECT_CLASS (gn_tree_chart_parent_class)->finalize (object);
}

static void
gn_tree_chart_class_init (GnTreeChartClass *klass)
{
  GnChartClass *chart_class = GN_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gn_tree_chart_finalize;
  chart_class->describe = gn_tree_chart_describe;
  chart_class->lights = gn_tree_chart_lights;
  chart_class->step = gn_tree_chart_step;
}

static void
gn_tree_chart_init (GnTreeChart *self)
{
}

GnChart *
gn_tree_chart_new (GType type, GnTreeValues *values, guint32 root, guint max_levels,
                   GnTreeColoring *coloring)
{
  GnChart *chart;

  g_return_val_if_fail (root < gn_call_tree_get_n_nodes (values->tree), NULL);

  chart = g_object_new (type, NULL);
  *shown_of (chart) = (GnTreeShown){ g_object_ref (values),
                                     root,
                                     max_levels,
                                     coloring != NULL ? g_object_ref (coloring)
                                                      : gn_tree_coloring_new (GN_COLOR_BY_NAME),
                                     GN_NONE,
                                     1 };
  return chart;
}

GnChart *
gn_tree_chart_zoom (GnChart *chart, guint32 root)
{
  const GnTreeShown *shown = shown_of (chart);
  GnChart *zoomed = gn_tree_chart_new (G_OBJECT_TYPE (chart), shown->values, root,
                                       shown->max_levels, shown->coloring);

  gn_chart_set_titles (zoomed, gn_chart_get_title (chart), gn_chart_get_subtitle (chart));
  if (GN_TREE_CHART_GET_CLASS (chart)->hand_over != NULL)
    GN_TREE_CHART_GET_CLASS (chart)->hand_over (GN_TREE_CHART (chart), GN_TREE_CHART (zoomed));
  return zoomed;
}

GnChart *
gn_tree_chart_get_frame (GnChart *chart, guint32 from, double progress)
{
  GnChart *frame = gn_tree_chart_zoom (chart, shown_of (chart)->root);

  shown_of (frame)->previous_root = from;
  shown_of (frame)->progress = CLAMP (progress, 0, 1);
  return frame;
}

const GnTreeShown *
gn_tree_chart_get_shown (GnChart *chart)
{
  return shown_of (chart);
}

GnTreeWindow
gn_tree_shown_locate (const GnTreeShown *self, guint32 root)
{
  GnTreeWindow window = { .depth = self->values->nodes[root].depth };
  guint32 ancestor = self->root;

  while (!gn_node_is_within (self->values->nodes, self->previous_root, ancestor))
    ancestor = self->values->nodes[ancestor].parent;
  gn_spans_locate (self->values, ancestor, root, &window.start, &window.width);
  window.width = fmax (window.width, 1e-12);
  return window;
}
