/* Finds which Chrome traces are the ranks of one run: those that say so, or else those of different
 * processes that are named alike and ran at the same time.
 */

#pragma once

#include "readers/gn-reader.h"

/* The reader's group(). @files: (element-type GnEntry) */
void gn_group_traces (GnPlan *plan, GPtrArray *files);
