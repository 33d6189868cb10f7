/* Tells the many JSON formats apart. */

#pragma once

#include "readers/gn-reader.h"

/* Returns: the first character of the head that is not blank, but '[' only if an object follows */
char gn_probe_get_opening (const GnProbe *probe);

/* Whether the head has @key, in quotes and followed by a colon, at any depth. */
gboolean gn_probe_has_key (const GnProbe *probe, const char *key);

/* Whether the outermost object has all of @keys, which end with NULL. Reads no further than it
 * must. A file that is cut or broken after one of them is a loose match. */
GnMatch gn_source_match_keys (GnSource *source, const char *const *keys);
