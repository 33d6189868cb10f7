/* The numbers of a Cube archive: for each metric, an index of rows and their values. */

#pragma once

#include "readers/cube/gn-cube-anchor.h"

/* @members: (element-type utf8 GBytes): those of the archive */
gboolean gn_cube_add_metrics (GnTreeDraft *draft, GHashTable *members, GnCubeAnchor *anchor,
                              GError **error);

/* Appends to @out. Returns: FALSE if the data is damaged, or @out grows beyond @limit */
gboolean gn_cube_decompress (GZlibCompressorFormat format, gconstpointer data, gsize size,
                             gsize limit, GString *out);
