/* What a chart of a call tree says about a mark. */

#pragma once

#include "charts/gn-chart.h"
#include "model/tree/gn-tree-values.h"

/* The call path with each step's value and percent of @root, then what is known of the node.
 * Returns: (transfer full) (nullable) */
GnTooltip *gn_tree_tooltip_new (GnTreeValues *values, guint32 root, GnMark mark);

/* Returns: (transfer full): the number in the label of @node: its value, or its change */
char *gn_tree_format_node (GnTreeValues *values, guint32 node);

/* Return (transfer full) the name and the number in the label of the self value of @node. */
char *gn_tree_name_self (GnTreeValues *values, guint32 node);
char *gn_tree_format_self (GnTreeValues *values, guint32 node);

/* Returns: (transfer full) (nullable): @value as a percent of @whole's, if that has a meaning */
char *gn_tree_format_percent (GnTreeValues *values, double value, guint32 whole);
