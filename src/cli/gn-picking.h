/* Which of the open runs a command is about. */

#pragma once

#include "cli/gn-common-options.h"
#include "views/gn-view.h"

/* Applies --repeats, --run, --only-last, --sort, --label, --baseline and --select to @runs
 * (element-type GnRun). Without --run, a view of one run gets the one that the window would show
 * first, and a note says so if there are others. Returns: (transfer full) (nullable) */
GnRunSet *gn_pick_runs (GnCommonOptions *self, GPtrArray *runs, GnView *view, GError **error);
