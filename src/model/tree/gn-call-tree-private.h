/* The inside of a call tree, for the builder that fills it. The tree owns all that it points to. */

#pragma once

#include "model/gn-string-pool.h"
#include "model/tree/gn-call-tree.h"

struct _GnCallTree
{
  GnPart parent_instance;

  GnTreeKind kind;
  GnTotals totals;
  GnStringPool *strings;
  GnNode *nodes;
  guint32 n_nodes;
  GnLocation *locations;
  guint32 n_locations;
  GnMetric *metrics;
  guint n_metrics;
  GnCallTree *routines, *edges; /* owned, also by a variant */

  /* A variant (gn-tree-variant.h) borrows all of the above from its base, but for what it owns. */
  GnCallTree *base;
  GPtrArray *owned;
  const char **aliases; /* nullable: by string id, a text to use instead, or NULL */
};
