/* The regular files of a tar archive. Checksums are not verified. */

#pragma once

#include "io/gn-source.h"

#define GN_TAR_BLOCK_SIZE 512

/* Whether these first bytes of a file are those of an archive. */
gboolean gn_tar_has_signature (const char *head, gsize length);

/* Returns: (transfer full) (nullable): the members' GBytes, by base name */
GHashTable *gn_tar_read (GnSource *source, GError **error);
