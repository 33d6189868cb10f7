/* Which of the open runs a command is about. */

#pragma once

#include "cli/gn-common-options.h"
#include "document/gn-load.h"

/* Fills in what the command line leaves open, in @self and @view, from the analysis of @load. */
void gn_follow_analysis (GnCommonOptions *self, GnView *view, GnLoad *load);

/* Applies --repeats to @document, and then --run, --only-last, --sort, --label, --baseline and
 * --select. Without --run, a view of one run gets the one that the window would show first, and a
 * note says so if there are others. Returns: (transfer full) (nullable) */
GnRunSet *gn_pick_runs (GnCommonOptions *self, GnDocument *document, GnView *view, GError **error);
