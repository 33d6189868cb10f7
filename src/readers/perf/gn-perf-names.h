/* What the numbers in the names of files say about their ranks. */

#pragma once

#include "readers/gn-entry.h"

/* @files: (element-type GnEntry)
 * Returns: (transfer full) (element-type GPtrArray): those that may be one job, by rising number */
GPtrArray *gn_perf_list_families (GPtrArray *files);

/* Whether the files of @family are called ranks. */
gboolean gn_perf_family_says_rank (GPtrArray *family);

/* Returns: (transfer full): for each file of @family, the number after "rank", or else the last one
 * in which the names differ */
guint64 *gn_perf_number_family (GPtrArray *family);
