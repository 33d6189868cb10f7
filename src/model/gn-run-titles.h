/* Titles for runs whose files have long names, much of which they share. */

#pragma once

#include <glib.h>

/* Keeps the words that tell similar @names (element-type utf8), which all differ, apart:
 * "lulesh-annotation-profile-27cores.json" beside others of its series is "27 cores".
 * Returns: (transfer full) (element-type utf8 utf8): titles, for the names that have one */
GHashTable *gn_shorten_file_names (GPtrArray *names);
