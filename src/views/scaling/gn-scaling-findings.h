/* What a scaling study shows: where each series stops scaling, and what its efficiency is lost to.
 */

#pragma once

#include "views/gn-view.h"

/* The scaling view's find_across_runs(). */
void gn_scaling_find (GnView *view, GnResult *result, GnFindings *findings);
