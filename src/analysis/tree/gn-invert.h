/* The bottom-up tree: each node's self value, added along its reversed path. Its roots are the
 * routines by self value, and below each are its callers.
 *
 * It can be many times larger than the tree, so only what is asked for is built.
 */

#pragma once

#include <gio/gio.h>

#include "model/tree/gn-tree-values.h"

typedef struct
{
  const char *root; /* nullable: a path in the result; only what lies along and below it is built */
  guint32 levels;   /* below that */
  guint32 max_nodes; /* no further level is begun once there are this many */
} GnInvertExtent;

/* @is_cut: (out): whether levels that were asked for are missing
 * Returns: (transfer full) (nullable) */
GnTreeValues *gn_invert (GnTreeValues *values, const GnInvertExtent *extent, gboolean *is_cut,
                         GCancellable *cancellable, GError **error);
