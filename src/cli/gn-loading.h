/* Opens what a command names, and says what there is to say of it. */

#pragma once

#include "document/gn-load.h"

/* Whether @argument is such as sftp://host/path, and not a path. */
gboolean gn_is_address (const char *argument);

/* Returns: (transfer full) (element-type GFile) */
GPtrArray *gn_files_for_paths (const char *const *paths);

/* @inputs: (element-type GFile)
 * Returns: (transfer full) (nullable): NULL if that failed as a whole; it may hold no run */
GnLoad *gn_load_inputs (GPtrArray *inputs, GnLoadOptions *options, gboolean shows_skipped);
