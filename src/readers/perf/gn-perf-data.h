/* perf.data has addresses, and only perf can name them, so this has "perf script" print it. */

#pragma once

#include "readers/perf/gn-perf-recording.h"

/* The hint of such a file. */
#define GN_HINT_PERF_DATA "perf.data"

gboolean gn_perf_data_has_signature (const char *head, gsize length);

/* Cancelling @source ends perf. @size: of its file, for the progress
 * Returns: FALSE, with perf's own words if it failed */
gboolean gn_perf_data_read (GnPerfRecording *recording, GnSource *source, guint64 size,
                            GnPerfExtent extent, GError **error);
