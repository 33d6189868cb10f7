/* A call tree with routines hidden or merged, or its recursion folded. Totals stay what they were,
 * on every rank and thread.
 */

#pragma once

#include <gio/gio.h>

#include "model/tree/gn-call-tree.h"

/* Patterns are those of gn-pattern.h. */
typedef struct
{
  /* A hidden routine's self value goes to its caller, and its callees hang there too. */
  const char *const *hide;
  /* "NEW=PATTERN": the matches take that name; one called by another becomes part of it. */
  const char *const *merge;
  /* A call to a routine that is already on the path counts as that routine. */
  gboolean fold_recursion;
} GnReshape;

/* For a GnOption's check. */
gboolean gn_reshape_check_merge (const char *text, GError **error);

/* Returns: (transfer full) (nullable) */
GnCallTree *gn_reshape (GnCallTree *tree, const GnReshape *reshape, GCancellable *cancellable,
                        GError **error);
