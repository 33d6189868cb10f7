/* Which of a folder's recordings are one job, and which only repeat another. */

#pragma once

#include "readers/gn-reader.h"
#include "readers/perf/gn-perf-recording.h"

extern const GnReader gn_perf_reader;

/* Reads @file, which is text or perf.data, through its @source. Returns: (transfer full) (nullable)
 */
GnPerfRecording *gn_perf_read_file (const GnEntry *file, GnSource *source, GnPerfExtent extent,
                                    GError **error);

/* The reader's group(). The files of a job are in the order of their ranks. */
void gn_perf_group_files (GnPlan *plan, GPtrArray *files);
