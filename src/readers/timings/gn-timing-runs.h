/* Makes runs of a table of timings: one for each setting, which is the mean of its repeats. */

#pragma once

#include "readers/gn-reader.h"
#include "readers/timings/gn-timing-table.h"

/* @table: settled. A row that is left out becomes one of the job's failures. */
gboolean gn_timing_add_runs (GnJob *job, const GnTimingTable *table, GError **error);
