/* Makes a run of what perf has recorded. */

#pragma once

#include "readers/common/gn-tree-draft.h"
#include "readers/perf/gn-perf-recording.h"

/* Adds the samples, the warnings and, the first time, the facts of @recording.
 * @rank: that of all its samples, or GN_NONE if the recording is the whole run */
void gn_perf_add_to_run (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 rank);
