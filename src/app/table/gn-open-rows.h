/* Which rows of a tree are open. It knows them by their call paths, so they stay open in another
 * run, and in a tree that is made anew.
 */

#pragma once

#include "model/tree/gn-tree-values.h"

typedef struct _GnOpenRows GnOpenRows;

GnOpenRows *gn_open_rows_new (void);
void gn_open_rows_free (GnOpenRows *self);

/* Goes over to @values (nullable). A @root that is another routine than before is opened, with the
 * heaviest path below it as far as nobody has closed that. Returns: whether it is another */
gboolean gn_open_rows_set_tree (GnOpenRows *self, GnTreeValues *values, guint32 root);

gboolean gn_open_rows_get (const GnOpenRows *self, guint32 node);
void gn_open_rows_set (GnOpenRows *self, guint32 node, gboolean is_open);
