#include "config.h"

#include "analysis/tree/gn-reshape.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/tree/gn-pattern.h"
#include "analysis/tree/gn-tree-copy.h"
#include "model/gn-options.h"
#include "model/tree/gn-tree-builder.h"

typedef enum
{
  FATE_KEPT,
  FATE_HIDDEN,   /* part of its caller */
  FATE_FOLDED,   /* part of a namesake above it */
  FATE_ORPHANED, /* hidden, but without a caller */
} Fate;

typedef struct
{
  GnCallTree *tree;
  const GnNode *nodes;
  guint32 n_nodes;
  GnTreeBuilder *builder;

  /* By the node of the old tree. */
  guint8 *fates;
  guint32 *names;   /* in the builder; GN_NONE until known */
  guint32 *targets; /* where its callees go, in the builder */

  GArray *parents; /* guint32, by the builder's node */
  guint32 orphans; /* the root that takes the self values of hidden roots, or GN_NONE */
} Reshaper;

gboolean
gn_reshape_check_merge (const char *text, GError **error)
{
  const char *equals = strchr (text, '=');

  if (equals != NULL && equals > text)
    return gn_pattern_check (equals + 1, error);
  return gn_refuse_value (error, _ ("“%s” is not of the form NEW=PATTERN"), text);
}

static guint8 *
match (Reshaper *self, const char *text, GError **error)
{
  g_autoptr (GnPattern) pattern = gn_pattern_new (text, GN_PATTERN_WHOLE_NAMES, error);

  return pattern != NULL ? gn_pattern_match (pattern, self->tree) : NULL;
}

static gboolean
apply_patterns (Reshaper *self, const GnReshape *reshape, GError **error)
{
  for (const char *const *text = reshape->hide; *text != NULL; text++)
    {
      g_autofree guint8 *matches = match (self, *text, error);

      if (matches == NULL)
        return FALSE;
      for (guint32 node = 1; node < self->n_nodes; node++)
        if (matches[node])
          self->fates[node] = FATE_HIDDEN;
    }

  for (const char *const *text = reshape->merge; *text != NULL; text++)
    {
      g_autofree guint8 *matches = gn_reshape_check_merge (*text, error)
                                       ? match (self, strchr (*text, '=') + 1, error)
                                       : NULL;
      guint32 name = gn_tree_builder_intern (self->builder, *text, strcspn (*text, "="));

      if (matches == NULL)
        return FALSE;
      for (guint32 node = 1; node < self->n_nodes; node++)
        if (matches[node] && self->names[node] == GN_NONE)
          self->names[node] = name;
    }
  return TRUE;
}

static guint32
add_child (Reshaper *self, guint32 parent, guint32 name)
{
  guint32 child = gn_tree_builder_child (self->builder, parent, name);

  if (child == self->parents->len)
    g_array_append_val (self->parents, parent);
  return child;
}

static guint32
intern (Reshaper *self, guint32 id)
{
  return gn_tree_builder_intern (self->builder, gn_call_tree_get_string (self->tree, id), -1);
}

/* The path of the new tree that the walk is on, and where each name stands on it. */
typedef struct
{
  GArray *nodes;   /* guint32, from the top */
  GArray *names;   /* guint32, by the builder's node */
  GArray *levels;  /* guint32, likewise */
  GArray *by_name; /* guint32: the level at which a name was put last */
} Trail;

#define AT(array, index) g_array_index ((array), guint32, (index))

/* Rewrites the trail as far as it differs from the path to @node, which is seldom far. */
static void
walk_to (Trail *trail, Reshaper *self, guint32 node)
{
  guint n_valid = MIN (trail->nodes->len, AT (trail->levels, node) + 1);

  g_array_set_size (trail->nodes, AT (trail->levels, node) + 1);
  for (; node != GN_TREE_TOP; node = AT (self->parents, node))
    {
      guint32 level = AT (trail->levels, node);

      if (level < n_valid && AT (trail->nodes, level) == node &&
          AT (trail->by_name, AT (trail->names, node)) == level)
        break;
      AT (trail->nodes, level) = node;
      AT (trail->by_name, AT (trail->names, node)) = level;
    }
}

/* Returns: the node called @name among @parent and its callers, or GN_NONE */
static guint32
find_above (Trail *trail, Reshaper *self, guint32 parent, guint32 name)
{
  guint32 level;

  walk_to (trail, self, parent);
  level = name < trail->by_name->len ? AT (trail->by_name, name) : 0;
  if (level == 0 || level >= trail->nodes->len ||
      AT (trail->names, AT (trail->nodes, level)) != name)
    return GN_NONE;
  return AT (trail->nodes, level);
}

static void
place_nodes (Reshaper *self, gboolean fold_recursion)
{
  g_autoptr (GArray) path = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) names = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) levels = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) by_name = g_array_new (FALSE, TRUE, sizeof (guint32));
  Trail trail = { path, g_array_set_size (names, 1), g_array_set_size (levels, 1), by_name };

  for (guint32 node = 1; node < self->n_nodes; node++)
    {
      const GnNode *old = &self->nodes[node];
      guint32 parent = self->targets[old->parent];
      gboolean is_merged = self->names[node] != GN_NONE;
      guint32 name = is_merged ? self->names[node] : intern (self, old->name);
      guint32 target = GN_NONE;

      if (is_merged && parent != GN_TREE_TOP && AT (names, parent) == name)
        self->fates[node] = FATE_HIDDEN;
      if (self->fates[node] == FATE_HIDDEN)
        {
          self->fates[node] = parent == GN_TREE_TOP ? FATE_ORPHANED : FATE_HIDDEN;
          self->targets[node] = parent;
          continue;
        }

      if (fold_recursion && (target = find_above (&trail, self, parent, name)) != GN_NONE)
        {
          self->fates[node] = FATE_FOLDED;
          self->targets[node] = target;
          continue;
        }

      target = self->targets[node] = add_child (self, parent, name);
      AT (g_array_set_size (names, self->parents->len), target) = name;
      AT (g_array_set_size (levels, self->parents->len), target) = AT (levels, parent) + 1;
      g_array_set_size (by_name, MAX (by_name->len, name + 1));
      if (!is_merged)
        gn_copy_node_origin (self->builder, target, self->tree, node);
      if (old->running)
        gn_tree_builder_set_running (self->builder, target);
    }
}

static void
move_sample (Reshaper *self, guint metric, GnSample sample, const GnCallStats *stats)
{
  guint32 old = sample.node;
  double no_calls = isnan (sample.calls) ? NAN : 0;

  sample.node = self->targets[old];
  switch ((Fate) self->fates[old])
    {
    case FATE_ORPHANED:
      if (!(sample.exclusive > 0))
        return;
      if (self->orphans == GN_NONE)
        self->orphans =
            add_child (self, GN_TREE_TOP, gn_tree_builder_intern (self->builder, "(hidden)", -1));
      sample = (GnSample){ sample.location, self->orphans, sample.exclusive, sample.exclusive,
                           no_calls };
      break;

    case FATE_HIDDEN:
      sample = (GnSample){ sample.location, sample.node, 0, sample.exclusive, no_calls };
      break;

    case FATE_FOLDED:
      /* Its time leaves the routines between it and its namesake. */
      for (guint32 between = self->targets[self->nodes[old].parent]; between != sample.node;
           between = AT (self->parents, between))
        gn_tree_builder_add (
            self->builder, metric,
            &(GnSample){ sample.location, between, -sample.inclusive, 0, no_calls }, NULL);
      sample.inclusive = 0;
      break;

    case FATE_KEPT:
    default:
      break;
    }
  gn_tree_builder_add (self->builder, metric, &sample,
                       self->fates[old] == FATE_KEPT ? stats : NULL);
}

static void
move_metric (Reshaper *self, const GnMetric *metric, const guint32 *locations)
{
  GnMetricInfo info = { metric->name,   metric->description, metric->unit,
                        metric->digits, metric->is_gauge,    GN_GIVEN_BOTH };
  guint index = gn_tree_builder_metric (self->builder, &info);

  for (guint32 i = 0; i < metric->n_ranks; i++)
    gn_tree_builder_declare_rank (self->builder, index, metric->ranks[i]);
  for (gsize i = 0; i < metric->n_samples; i++)
    {
      GnSample sample = metric->samples[i];

      sample.location = locations[sample.location];
      /* A gauge has nothing to hand on. */
      if (!metric->is_gauge || self->fates[sample.node] == FATE_KEPT)
        move_sample (self, index, sample, metric->stats != NULL ? &metric->stats[i] : NULL);
    }
}

GnCallTree *
gn_reshape (GnCallTree *tree, const GnReshape *reshape, GCancellable *cancellable, GError **error)
{
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (gn_call_tree_get_kind (tree));
  g_autoptr (GArray) parents = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  g_autofree guint8 *fates = g_new0 (guint8, n_nodes);
  g_autofree guint32 *names = memset (g_new (guint32, n_nodes), 0xff, n_nodes * sizeof (guint32));
  g_autofree guint32 *targets = g_new0 (guint32, n_nodes);
  g_autofree guint32 *new_locations = g_new0 (guint32, n_locations);
  Reshaper self = {
    tree, gn_call_tree_get_nodes (tree), n_nodes, builder, fates, names, targets, parents, GN_NONE
  };
  GnCallTree *result;

  if (!apply_patterns (&self, reshape, error))
    return NULL;
  place_nodes (&self, reshape->fold_recursion);

  for (guint32 i = 0; i < n_locations; i++)
    new_locations[i] = gn_tree_builder_copy_location (builder, &locations[i]);
  for (guint i = 0; i < gn_call_tree_get_n_metrics (tree); i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      move_metric (&self, gn_call_tree_get_metric (tree, i), new_locations);
    }

  result = gn_tree_builder_finish (builder);
  if (result == NULL)
    gn_refuse_value (error, _ ("Every routine is hidden"));
  return result;
}
