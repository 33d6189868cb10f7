/* The option "also-metric": other metrics of the same routines, as further columns of a table. */

#pragma once

#include "model/tree/gn-tree-values.h"
#include "views/gn-view.h"

extern const GnOption gn_also_metric_option;

typedef struct
{
  const GnMetric *metric;
  double *totals, *selves; /* by node or by name; @selves is nullable */
} GnMoreMetric;

/* Resolves the option. Each metric is reduced as @selection is, and where it lacks a routine has
 * NaN.
 * @by_name: whether the rows are the names of routines, which have self values too, or nodes
 * Returns: (transfer full) (nullable) (element-type GnMoreMetric): valid while @tree lives */
GArray *gn_choose_more_metrics (GnView *view, GnRequest *request, GnCallTree *tree,
                                const GnSelection *selection, gboolean by_name, GError **error);
