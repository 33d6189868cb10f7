/* Questions about a reduced call tree: what matches, what is hot, and what is too small to matter.
 */

#pragma once

#include "analysis/tree/gn-pattern.h"
#include "model/tree/gn-tree-values.h"

#define GN_TYPE_MATCHES (gn_matches_get_type ())
G_DECLARE_FINAL_TYPE (GnMatches, gn_matches, GN, MATCHES, GObject)

typedef enum
{
  GN_MATCH_NOTHING,
  GN_MATCH_BELOW, /* it leads to a match */
  GN_MATCH_HERE,
} GnMatchKind;

/* Some nodes of a tree. Its fields are read-only. */
struct _GnMatches
{
  GObject parent_instance;

  guint8 *kinds; /* GnMatchKind, by node */
  GArray *nodes; /* guint32: the largest first */
  double total;  /* a match inside another counts once; NaN for a metric that does not add up */
};

/* Each returns (transfer full). */
GnMatches *gn_search (GnTreeValues *values, const GnPattern *pattern);

/* "17 matches, 2.1 s (4.2%)" */
char *gn_matches_describe (GnMatches *self, GnTreeValues *values);

/* From the heaviest root, or from @root, down the largest child while that holds at least half. */
GnMatches *gn_find_hot_path (GnTreeValues *values, guint32 root);

/* Without the nodes below @percent of the total, whose values become their callers' own. */
GnTreeValues *gn_prune (GnTreeValues *values, double percent);
