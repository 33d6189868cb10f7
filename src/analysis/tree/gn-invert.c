#include "config.h"

#include "analysis/tree/gn-invert.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/tree/gn-reduce.h"
#include "analysis/tree/gn-tree-copy.h"
#include "model/gn-options.h"
#include "model/tree/gn-tree-builder.h"

/* A long chain has few nodes on each level, but still walks all its paths through each. */
#define STEPS_PER_NODE 40

/* One node's self value, on its way up through the node's callers. */
typedef struct
{
  guint32 origin;
  guint32 next;     /* the caller that it comes to next */
  guint32 inverted; /* where it stands in the new tree */
  guint32 offset;   /* how much of the root's path it has followed */
} Walker;

typedef struct
{
  GnTreeValues *values;
  GnTreeBuilder *builder;
  guint32 *names; /* the builder's, by the id of the tree's; GN_NONE until needed */
  const char *root;
  guint32 root_level; /* GN_NONE until a walker has come to the end of that path */
} Inverter;

/* Returns: whether the walker is still on, or below, the root's path */
static gboolean
follow_root (Inverter *self, Walker *walker, const char *name, guint32 level)
{
  const char *rest = self->root + walker->offset;
  gsize length = strlen (name);

  if (*rest == '\0')
    return TRUE;
  if (strncmp (rest, name, length) != 0 || (rest[length] != ';' && rest[length] != '\0'))
    return FALSE;
  walker->offset += length + (rest[length] == ';');
  if (rest[length] == '\0')
    self->root_level = level;
  return TRUE;
}

/* Returns: whether the walker goes on */
static gboolean
step (Inverter *self, Walker *walker, guint32 level)
{
  GnTreeValues *values = self->values;
  const GnNode *node = &values->nodes[walker->next];
  const char *name = gn_call_tree_get_name (values->tree, walker->next);
  double value = values->exclusive[walker->origin];

  if (self->names[node->name] == GN_NONE)
    self->names[node->name] = gn_tree_builder_intern (self->builder, name, -1);
  walker->inverted =
      gn_tree_builder_child (self->builder, walker->inverted, self->names[node->name]);
  gn_copy_node_origin (self->builder, walker->inverted, values->tree, walker->next);
  walker->next = node->parent;
  gn_tree_builder_add (self->builder, 0,
                       &(GnSample){ 0, walker->inverted, value,
                                    node->parent == GN_TREE_TOP ? value : 0,
                                    values->calls != NULL ? values->calls[walker->origin] : NAN },
                       NULL);
  return follow_root (self, walker, name, level) && node->parent != GN_TREE_TOP;
}

static GnCallTree *
build (GnTreeValues *values, const GnInvertExtent *extent, gboolean *is_cut,
       GCancellable *cancellable)
{
  const GnMetric *metric = values->metric;
  gsize names_size = gn_call_tree_get_n_strings (values->tree) * sizeof (guint32);
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (gn_call_tree_get_kind (values->tree));
  g_autofree guint32 *names = memset (g_malloc (names_size), 0xff, names_size);
  g_autofree Walker *walkers = g_new (Walker, gn_call_tree_get_n_nodes (values->tree));
  Inverter self = { values, builder, names, extent->root != NULL ? extent->root : "", GN_NONE };
  gint64 steps_left = (gint64) STEPS_PER_NODE * extent->max_nodes;
  guint32 n_walkers = 0;

  gn_tree_builder_metric (builder, &(GnMetricInfo){ metric->name, metric->description, metric->unit,
                                                    metric->digits, FALSE, GN_GIVEN_BOTH });
  gn_tree_builder_location (builder, 0, NULL, 0);
  if (*self.root == '\0')
    self.root_level = 0;
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree); node++)
    if (values->presence[node] == GN_NODE_MEASURED && values->exclusive[node] != 0 &&
        !isnan (values->exclusive[node]))
      walkers[n_walkers++] = (Walker){ node, node, GN_TREE_TOP };

  *is_cut = FALSE;
  for (guint32 level = 1; n_walkers > 0 && !g_cancellable_is_cancelled (cancellable); level++)
    {
      guint32 n_going = 0;

      if (self.root_level != GN_NONE && level - self.root_level > extent->levels)
        break;
      *is_cut = self.root_level != GN_NONE && level > self.root_level + 1 &&
                (steps_left < 0 || gn_tree_builder_get_n_nodes (builder) > extent->max_nodes);
      if (*is_cut)
        break;
      steps_left -= n_walkers;
      for (guint32 i = 0; i < n_walkers; i++)
        if (step (&self, &walkers[i], level))
          walkers[n_going++] = walkers[i];
      n_walkers = n_going;
    }
  return gn_tree_builder_finish (builder);
}

GnTreeValues *
gn_invert (GnTreeValues *values, const GnInvertExtent *extent, gboolean *is_cut,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GnCallTree) tree = NULL;
  GnTreeValues *inverted;

  if (!gn_metric_check_nested (values->metric, error))
    return NULL;
  tree = values->metric->is_gauge ? NULL : build (values, extent, is_cut, cancellable);
  if (tree == NULL)
    {
      if (!g_cancellable_set_error_if_cancelled (cancellable, error))
        gn_refuse_value (error,
                         _ ("%s has no self values that add up, so it has no bottom-up tree"),
                         values->metric->name);
      return NULL;
    }

  inverted = gn_reduce (tree, &GN_SELECTION_DEFAULT, cancellable, error);
  if (inverted != NULL)
    {
      g_free (inverted->caption);
      /* Translators: %s says what was measured */
      inverted->caption = g_strdup_printf (_ ("%s, bottom-up"), values->caption);
    }
  return inverted;
}
