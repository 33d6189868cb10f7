/* perf knows processes and threads, but no ranks. Where one program did most of the work, in
 * processes that ran side by side, those are the ranks. Its launcher and whatever else ran are kept
 * apart, so that they count in sums but not as workers.
 */

#pragma once

#include "readers/perf/gn-perf-recording.h"

typedef struct
{
  guint32 rank;
  guint32 thread; /* from 0 in its rank, or GN_NONE if the threads are not told apart */
  GnLocationKind kind;
  gboolean is_busy; /* it stands for a core, as the helper threads of MPI or of a runtime do not */
} GnPerfPlace;

/* @event: the one that measures the work. @may_have_ranks: FALSE for the file of one rank
 * Returns: (transfer full): one for each thread of @recording */
GnPerfPlace *gn_perf_place_threads (const GnPerfRecording *recording, guint32 event,
                                    gboolean may_have_ranks);
