#include "config.h"

#include "charts/tree/gn-folds.h"

#include "charts/tree/gn-spans.h"

#define MAX_LEVELS 250
#define HOT_SHARE 0.5  /* of its caller */
#define THIN_ROW 0.2   /* of a full one */
#define THIN_SHARE 0.3 /* of the height, the most that all levels would take if they were thin */

/* @shares: (out): of the root, by level. Returns: the last level */
static guint
follow_hot_path (GnTreeValues *values, guint32 node, double *shares)
{
  guint level = 0;

  for (shares[0] = 1; level + 1 < MAX_LEVELS; level++)
    {
      guint32 n_children;
      const guint32 *children = gn_tree_values_get_children (values, node, &n_children);
      double share = n_children > 0 ? gn_spans_get_share (values, children[0]) : 0;

      /* Of several roots, the path starts at the heaviest. */
      if (share == 0 || (share < HOT_SHARE && node != GN_TREE_TOP))
        break;
      node = children[0];
      shares[level + 1] = shares[level] * share;
    }
  return level;
}

guint
gn_folds_measure_hot_path (GnTreeValues *values, guint32 root)
{
  double shares[MAX_LEVELS];

  return follow_hot_path (values, root, shares);
}

GnFolds *
gn_folds_new (GnTreeValues *values, guint32 root, double height, double row_height)
{
  double shares[MAX_LEVELS], losses[MAX_LEVELS], heights[MAX_LEVELS];
  guint32 ranking[MAX_LEVELS];
  guint n_levels = 1 + follow_hot_path (values, root, shares), n_full;
  double thin = fmin (THIN_ROW * row_height, THIN_SHARE * height / n_levels);
  GnFolds *self;

  if (n_levels * row_height <= height || n_levels <= 2 || !(height > 0))
    return NULL;

  /* A level shows what left the path above it, and names the routine that loses some next. Among
   * equals, the deeper is nearer to the work. */
  for (guint level = 0; level < n_levels; level++)
    {
      gboolean is_end = level == 0 || level + 1 == n_levels;

      losses[level] = is_end ? 2 : shares[level - 1] - shares[level + 1];
      ranking[level] = n_levels - 1 - level;
    }
  gn_sort_largest_first (ranking, n_levels, losses);
  n_full = (height - n_levels * thin) / (row_height - thin);
  for (guint i = 0; i < n_levels; i++)
    heights[ranking[i]] = i < n_full ? row_height : thin;

  self = g_malloc0 (sizeof (GnFolds) + (n_levels + 1) * sizeof (double));
  self->n_levels = n_levels;
  self->n_thin = n_levels - n_full;
  self->has_ends = n_full >= 2;
  for (guint level = 0; level < n_levels; level++)
    self->tops[level + 1] = self->tops[level] + heights[level];
  return self;
}
