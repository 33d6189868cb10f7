/* A comparison of two inputs, each of which may hold many runs. */

#pragma once

#include "views/gn-view.h"

/* Reduces the @runs (element-type GnRun) of one side's input, called @name, to a single run. A file
 * that was appended to stands for its last run, and a folder for the group of those of its files.
 * Unfinished runs are passed over, unless @view judges: a job may have been killed because it was
 * slow. Returns: (transfer full) (nullable) */
GnRun *gn_make_side (GPtrArray *runs, const char *name, GnView *view, GError **error);
