/* Holds the call tree of any format to the limits of io/gn-limits.h. */

#pragma once

#include "model/tree/gn-tree-builder.h"

/* Returns: (transfer full): a builder for what a file has measured */
GnTreeBuilder *gn_limited_builder_new (void);

/* Fails, naming the file @name, if @builder went past a limit. Ask after finishing. */
gboolean gn_limited_builder_check (GnTreeBuilder *builder, const char *name, GError **error);
