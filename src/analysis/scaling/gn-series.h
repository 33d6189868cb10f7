/* Runs on equal cores are no repeats unless the user has grouped them: they belong to different
 * series, such as those of two compilers. This tells which.
 *
 * A key is "folder", "threads", a fact of the runs, or "name": the path without its number of
 * cores.
 */

#pragma once

#include "analysis/scaling/gn-scaling.h"

typedef struct
{
  char *name; /* NULL if it is the only one */
  /* Nothing tells its runs on equal cores apart, so no line or fit may go through them. */
  gboolean is_mixed;
} GnSeriesInfo;

/* @points: (element-type GnScalingPoint)
 * Returns: (transfer full) (element-type utf8): the keys in which the runs differ */
GPtrArray *gn_series_list_keys (GArray *points);

/* Sets the series of each of @points: by @key (nullable), and then, where runs still have equal x,
 * by the first key that parts them.
 * Returns: (transfer full) (element-type GnSeriesInfo): in the order of their first runs */
GArray *gn_series_split (GArray *points, const char *key);
