/* Finds which Chrome traces are the ranks of one run: those of different processes that overlap in
 * time.
 */

#pragma once

#include "readers/gn-reader.h"

/* The reader's group(). @files: (element-type GnEntry) */
void gn_group_traces (GnPlan *plan, GPtrArray *files);
