/* Reads the files of a timemory job, and makes runs of them. */

#pragma once

#include "readers/gn-reader.h"

#define GN_TIMEMORY_NO_NUMBER G_MAXUINT64

/* Returns: the N of "wall_clock-N.json", a rank or a process id; or GN_TIMEMORY_NO_NUMBER */
guint64 gn_timemory_get_file_number (const GnEntry *file);

/* Returns: (transfer full) (nullable): what stands before the metric in the name of @file, if it
 * is named after its metric */
char *gn_timemory_dup_file_prefix (const GnEntry *file);

gboolean gn_timemory_read_job (GnJob *job, GError **error);
