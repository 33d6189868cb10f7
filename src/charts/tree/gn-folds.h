/* Fits a deep hot path into a flame chart: the levels at which least branches off are drawn thin.
 */

#pragma once

#include "model/tree/gn-tree-values.h"

typedef struct
{
  guint n_levels; /* from the root to the end of the hot path */
  guint n_thin;
  gboolean has_ends; /* the root and that end are not thin */
  double tops[];     /* by level, and then the foot of the last */
} GnFolds;

/* Returns: how many levels below @root its hot path ends, as far as any page could show */
guint gn_folds_measure_hot_path (GnTreeValues *values, guint32 root);

/* Returns: (transfer full) (nullable): for g_free(); NULL if rows of @row_height fit in @height */
GnFolds *gn_folds_new (GnTreeValues *values, guint32 root, double height, double row_height);
