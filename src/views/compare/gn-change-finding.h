/* What changed between two runs, by the time that the user waits for. */

#pragma once

#include "views/gn-view.h"

/* The find_across_runs() of the check view, which has made sure that the two can be judged. */
void gn_change_find (GnView *view, GnResult *result, GnFindings *findings);
