/* Takes apart the text that timemory stores for a region. */

#pragma once

#include <glib.h>

/* What comes before the label in the flat layout: "|0|2>>>   |_forces". */
typedef struct
{
  guint n_ids; /* 0, 1 or 2 */
  guint32 ids[2];
  gboolean has_range; /* the first id was "A:B", ranks that were summed; it holds A */
} GnTimemoryIds;

/* Returns: the label, which is the end of @prefix */
const char *gn_timemory_split_prefix (const char *prefix, GnTimemoryIds *ids);

/* @file: (out) (transfer full) (nullable). @line: (out): 0 if unknown
 * Returns: (transfer full): the name of the region */
char *gn_timemory_split_label (const char *label, char **file, guint32 *line);
