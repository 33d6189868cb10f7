/* Colours a call tree by branch.
 *
 * Real trees have a trunk: the chain of calls that each hold over half of the whole. It is a calm
 * blue, and every branch that leaves it starts a family of shades, chosen by its name. Within a
 * family, names vary the shade. Nothing depends on the zoom, and runs of one program agree as far
 * as they have the same trunk and the same large branches.
 */

#pragma once

#include "charts/scene/gn-shapes.h"
#include "charts/tree/gn-spans.h"

typedef struct
{
  GnColor fill;
  gboolean is_key; /* a legend of these spans explains the rest */
  GnHatch hatch;
} GnSpanColor;

/* @values decide the trunk and the branches; they need not be those that sized the @spans.
 * Returns: (transfer full): one for each span */
GnSpanColor *gn_branch_colors_new (GnTreeValues *values, GArray *spans, gboolean dark);

/* Whether @node is the time that a breakdown does not account for, which is grey. */
gboolean gn_node_is_unknown_part (GnTreeValues *values, guint32 node);
