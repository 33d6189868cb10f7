/* One metric of a call tree, reduced to one value per node: what charts and tables show.
 * analysis/tree/gn-reduce.h makes it. Its fields are public for speed, and read-only.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

typedef enum
{
  GN_REDUCE_MEAN,
  GN_REDUCE_SUM,
  GN_REDUCE_MIN,
  GN_REDUCE_MAX,
} GnReduce;

/* A mean is a sum until the end. */
static inline double
gn_reduce_combine (GnReduce reduce, double a, double b)
{
  if (reduce == GN_REDUCE_MIN)
    return MIN (a, b);
  return reduce == GN_REDUCE_MAX ? MAX (a, b) : a + b;
}

typedef struct
{
  guint metric;
  guint32 rank;   /* or GN_NONE for all, reduced */
  guint32 thread; /* or GN_NONE for all, summed */
  GnReduce reduce;
  /* A rank counts with its largest thread in place of their sum, and threads that are stored as one
   * sum with their mean. */
  gboolean takes_longest;
} GnSelection;

/* A thread selects every location whose set of threads holds it. */
gboolean gn_selection_has_location (const GnSelection *selection, const GnLocation *location);

typedef enum
{
  GN_NODE_ABSENT,  /* its values are 0 */
  GN_NODE_ON_PATH, /* measured only elsewhere, such as on the thread that started this one; its
                    * inclusive value is the sum of its children */
  GN_NODE_MEASURED,
} GnPresence;

#define GN_TYPE_TREE_VALUES (gn_tree_values_get_type ())
G_DECLARE_FINAL_TYPE (GnTreeValues, gn_tree_values, GN, TREE_VALUES, GObject)

struct _GnTreeValues
{
  GObject parent_instance;

  GnCallTree *tree;
  const GnNode *nodes;
  const GnMetric *metric;
  GnSelection selection;
  char *caption; /* what the numbers are: "wall_clock, mean of 4 ranks, threads summed" */

  /* By node. The top's inclusive value is the sum of the roots, or if those overlap, their extent.
   */
  guint8 *presence; /* GnPresence */
  double *inclusive;
  double *exclusive;
  double *calls;      /* NULL if the metric has none */
  GnCallStats *stats; /* pooled over the selection; NULL if the metric has none */

  /* The children that the selection has, largest first and in file order where equal: those of
   * node n are children[first_child[n]] up to children[first_child[n + 1]]. */
  guint32 *first_child;
  guint32 *children;
  double *children_sum;  /* by node: of the children's positive, finite inclusive values */
  guint32 *levels_below; /* by node: 0 for a leaf */

  /* Of a comparison, else NULL: by node, what its label says in place of its size. */
  double *changes, *self_changes;
  const char *change_unit;
};

/* For whoever computes the values: set the caption, the values by node and which nodes are
 * measured, then let gn_tree_values_link() work out the rest. */
GnTreeValues *gn_tree_values_new (GnCallTree *tree, const GnSelection *selection);
void gn_tree_values_link (GnTreeValues *self);
/* @changes, @self_changes: (transfer full). @unit must outlive the values. */
void gn_tree_values_take_changes (GnTreeValues *self, double *changes, double *self_changes,
                                  const char *unit);

/* Sorts @ids by their @values, largest first and missing last; equal ones keep their order. */
void gn_sort_largest_first (guint32 *ids, guint32 n_ids, const double *values);

static inline const guint32 *
gn_tree_values_get_children (GnTreeValues *self, guint32 node, guint32 *n_children)
{
  *n_children = self->first_child[node + 1] - self->first_child[node];
  return self->children + self->first_child[node];
}

/* Whether the selection has @node, or something below it. */
gboolean gn_tree_values_has_node (GnTreeValues *self, guint32 node);

/* What all routines take. That is more than the roots' total where threads hang under the region
 * that started them, as their time is not in its own. */
double gn_tree_values_sum_routines (GnTreeValues *self);

/* Where an unzoomed chart starts: the only root, or the top if there are several. */
guint32 gn_tree_values_get_home (GnTreeValues *self);

/* The name to show for @node; for the top, a word for "all of it". */
const char *gn_tree_values_get_name (GnTreeValues *self, guint32 node);
