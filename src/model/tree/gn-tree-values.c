#include "config.h"

#include "model/tree/gn-tree-values.h"

#include <glib/gi18n.h>

G_DEFINE_TYPE (GnTreeValues, gn_tree_values, G_TYPE_OBJECT)

gboolean
gn_selection_has_location (const GnSelection *selection, const GnLocation *location)
{
  if (selection->rank != GN_NONE && selection->rank != location->rank)
    return FALSE;
  for (guint32 i = 0; i < location->n_threads; i++)
    if (location->threads[i] == selection->thread)
      return TRUE;
  return selection->thread == GN_NONE;
}

static void
gn_tree_values_finalize (GObject *object)
{
  GnTreeValues *self = GN_TREE_VALUES (object);

  g_clear_object (&self->tree);
  g_free (self->caption);
  g_free (self->presence);
  g_free (self->inclusive);
  g_free (self->exclusive);
  g_free (self->calls);
  g_free (self->stats);
  g_free (self->first_child);
  g_free (self->children);
  g_free (self->children_sum);
  g_free (self->levels_below);
  g_free (self->changes);
  g_free (self->self_changes);

  G_OBJECT_CLASS (gn_tree_values_parent_class)->finalize (object);
}

static void
gn_tree_values_class_init (GnTreeValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_tree_values_finalize;
}

static void
gn_tree_values_init (GnTreeValues *self)
{
}

GnTreeValues *
gn_tree_values_new (GnCallTree *tree, const GnSelection *selection)
{
  GnTreeValues *self = g_object_new (GN_TYPE_TREE_VALUES, NULL);

  self->tree = g_object_ref (tree);
  self->nodes = gn_call_tree_get_nodes (tree);
  self->metric = gn_call_tree_get_metric (tree, selection->metric);
  self->selection = *selection;
  self->presence = g_new0 (guint8, gn_call_tree_get_n_nodes (tree));
  return self;
}

static int
compare_largest_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *values = data;
  double left = values[*(const guint32 *) a], right = values[*(const guint32 *) b];

  if (isnan (left) || isnan (right))
    return !!isnan (left) - !!isnan (right);
  return GN_COMPARE (right, left);
}

void
gn_sort_largest_first (guint32 *ids, guint32 n_ids, const double *values)
{
  guint32 n_sorted = 1;

  while (n_sorted < n_ids &&
         compare_largest_first (&ids[n_sorted - 1], &ids[n_sorted], (gpointer) values) <= 0)
    n_sorted++;
  if (n_sorted < n_ids)
    g_qsort_with_data (ids, (int) n_ids, sizeof *ids, compare_largest_first, (gpointer) values);
}

static void
mark_on_path (GnTreeValues *self, guint32 node)
{
  self->presence[node] = GN_NODE_ON_PATH;
  self->inclusive[node] = 0;
  self->exclusive[node] = gn_metric_has_self_values (self->metric) ? 0 : NAN;
  if (self->calls != NULL)
    self->calls[node] = NAN;
}

/* Children come after their parents, so one pass from the end sees each subtree complete.
 * Leaves the number of each node's children in first_child. */
static void
gather_upward (GnTreeValues *self, guint32 n_nodes)
{
  mark_on_path (self, GN_TREE_TOP);
  for (guint32 node = n_nodes - 1; node > GN_TREE_TOP; node--)
    {
      guint32 parent = self->nodes[node].parent;
      double value = self->inclusive[node];

      if (self->presence[node] == GN_NODE_ABSENT)
        continue;
      if (self->presence[parent] == GN_NODE_ABSENT)
        mark_on_path (self, parent);
      if (self->presence[parent] == GN_NODE_ON_PATH && isfinite (value))
        self->inclusive[parent] += value;
      if (value > 0 && isfinite (value))
        self->children_sum[parent] += value;
      self->levels_below[parent] = MAX (self->levels_below[parent], self->levels_below[node] + 1);
      self->first_child[parent]++;
    }
}

static double
measure_extent (GnTreeValues *self, guint32 n_nodes)
{
  GnExtent extent = { 0 };

  for (guint32 root = 1; root < n_nodes; root = self->nodes[root].end)
    if (self->presence[root] != GN_NODE_ABSENT)
      gn_extent_add (&extent, self->nodes, root, self->inclusive[root]);
  return gn_extent_get (&extent);
}

void
gn_tree_values_link (GnTreeValues *self)
{
  guint32 n_nodes = gn_call_tree_get_n_nodes (self->tree);

  self->first_child = g_new0 (guint32, (gsize) n_nodes + 1);
  self->children = g_new0 (guint32, n_nodes);
  self->children_sum = g_new0 (double, n_nodes);
  self->levels_below = g_new0 (guint32, n_nodes);
  gather_upward (self, n_nodes);
  if (self->metric->overlaps)
    self->inclusive[GN_TREE_TOP] = measure_extent (self, n_nodes);

  /* Counts become ends, and filling each list from its end turns those into starts. */
  for (guint32 node = 0; node < n_nodes; node++)
    self->first_child[node + 1] += self->first_child[node];
  for (guint32 node = n_nodes - 1; node > GN_TREE_TOP; node--)
    if (self->presence[node] != GN_NODE_ABSENT)
      self->children[--self->first_child[self->nodes[node].parent]] = node;

  for (guint32 node = 0; node < n_nodes; node++)
    gn_sort_largest_first (self->children + self->first_child[node],
                           self->first_child[node + 1] - self->first_child[node], self->inclusive);
}

void
gn_tree_values_take_changes (GnTreeValues *self, double *changes, double *self_changes,
                             const char *unit)
{
  g_free (self->changes);
  g_free (self->self_changes);
  self->changes = changes;
  self->self_changes = self_changes;
  self->change_unit = unit;
}

gboolean
gn_tree_values_has_node (GnTreeValues *self, guint32 node)
{
  return node < gn_call_tree_get_n_nodes (self->tree) && self->presence[node] != GN_NODE_ABSENT;
}

double
gn_tree_values_sum_routines (GnTreeValues *self)
{
  double sum = 0;

  for (guint32 node = GN_TREE_TOP + 1; node < gn_call_tree_get_n_nodes (self->tree); node++)
    sum = gn_add_known (sum, self->exclusive[node]);
  return MAX (sum, self->inclusive[GN_TREE_TOP]);
}

guint32
gn_tree_values_get_home (GnTreeValues *self)
{
  guint32 n_roots;
  const guint32 *roots = gn_tree_values_get_children (self, GN_TREE_TOP, &n_roots);

  return n_roots == 1 ? roots[0] : GN_TREE_TOP;
}

const char *
gn_tree_values_get_name (GnTreeValues *self, guint32 node)
{
  /* Translators: the centre of a chart of a call tree that has several roots */
  return node == GN_TREE_TOP ? _ ("Total") : gn_call_tree_get_name (self->tree, node);
}
