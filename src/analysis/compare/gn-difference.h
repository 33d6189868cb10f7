/* Two sides, each one run or several repeats, matched node by node on the union of their trees.
 * Nodes match by their whole path. The fields are read-only.
 */

#pragma once

#include <gio/gio.h>

#include "analysis/compare/gn-gate.h"
#include "model/tree/gn-tree-builder.h"
#include "model/tree/gn-tree-values.h"

typedef enum
{
  GN_SIDE_BASE,
  GN_SIDE_OTHER,
  GN_N_SIDES,
} GnSide;

typedef enum
{
  GN_MEASURE_TOTAL,
  GN_MEASURE_SELF,
  GN_N_MEASURES,
} GnMeasure;

/* One run's part in a difference. */
typedef struct
{
  GnSide side;
  GnTreeValues *values;
  double total;  /* of the run, which need not be the sum of its roots */
  double factor; /* into the unit of the difference */
} GnOperand;

/* Returns: what brings @values into the unit of @metric or, with NULL, into percent of their total;
 * NaN if nothing does */
double gn_operand_find_factor (GnTreeValues *values, const GnMetric *metric);

#define GN_TYPE_DIFFERENCE (gn_difference_get_type ())
G_DECLARE_FINAL_TYPE (GnDifference, gn_difference, GN, DIFFERENCE, GObject)

struct _GnDifference
{
  GObject parent_instance;

  /* The union. A node is as large as its children and its larger self value together, so that a
   * chart has room for whatever grew or shrank, and never smaller than on either side. */
  GnTreeValues *sizes;
  guint32 n_nodes;
  guint n_runs[GN_N_SIDES];

  /* By node. A run that lacks a node counts as 0 there; one that has it without a value, not. */
  GnMoments *spreads[GN_N_SIDES][GN_N_MEASURES];
  guint8 *has_node[GN_N_SIDES];
};

/* Each side needs an operand. @metric describes the result.
 * Returns: (transfer full): the difference, or NULL if, and only if, it was cancelled */
GnDifference *gn_difference_new (const GnOperand *operands, guint n_operands,
                                 const GnMetricInfo *metric, GCancellable *cancellable,
                                 GError **error);

/* Returns: the mean over the side's runs; NaN where the side lacks the node or its value */
double gn_difference_get_value (GnDifference *self, GnSide side, GnMeasure measure, guint32 node);
/* Other less base, where a side that lacks the node counts as 0. */
double gn_difference_get_change (GnDifference *self, GnMeasure measure, guint32 node);
/* Of the base. Returns: NaN where that is missing or 0 */
double gn_difference_get_percent (GnDifference *self, GnMeasure measure, guint32 node);

/* Returns: (transfer full): the means of @side, as values of the union */
GnTreeValues *gn_difference_dup_side (GnDifference *self, GnSide side);

/* Returns: the percent of @side's self values that lies on paths which both sides have, or NaN */
double gn_difference_get_matched (GnDifference *self, GnSide side);

gboolean gn_difference_has_common_path (GnDifference *self);
/* Whether under half of either side is on common paths, as in runs of different programs. */
gboolean gn_difference_has_little_in_common (GnDifference *self);

/* Returns: (transfer full) (element-type guint32): @root and the nodes below it, but never the top,
 * by the size of their change, largest first */
GArray *gn_difference_rank (GnDifference *self, GnMeasure measure, guint32 root);

/* When one rank slows down, the others wait as much longer. So waiting is blamed only for what the
 * work leaves unexplained. @waiting: patterns, as in gn-waiting.h
 * Returns: (transfer full) (element-type guint32): the few nodes at or below @root whose self
 * values account for most of its change, work first and largest first */
GArray *gn_difference_find_causes (GnDifference *self, guint32 root, const char *const *waiting);
