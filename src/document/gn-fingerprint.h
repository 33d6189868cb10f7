/* What tells whether profiles have changed since an analysis was saved: their sizes and their
 * beginnings. Copying them changes neither.
 */

#pragma once

#include <gio/gio.h>

/* Takes those of @files (element-type GFile), the claimed ones of a GnOpened, that are in @input.
 * Returns: (transfer full) */
char *gn_fingerprint_input (GFile *input, GPtrArray *files, GCancellable *cancellable);
