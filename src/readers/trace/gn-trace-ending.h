/* Tells a trace whose job was killed from one that was stopped in good order. Either may lack its
 * closing bracket, and either may have slices that never end. */

#pragma once

#include "readers/trace/gn-trace.h"

/* Warns of what is left open, and marks @run unfinished if that shows a kill. The tracks of @trace
 * must be nested, and ordered by process with its threads first. */
void gn_trace_judge_ending (const GnTrace *trace, GnRun *run);
