/* For a run that has only a call tree, a stage whose shares are its routines' self times. */

#pragma once

#include <gio/gio.h>

#include "model/breakdown/gn-breakdown.h"
#include "model/tree/gn-call-tree.h"

/* Returns: the first metric of @run's call tree that is a time with self values, or GN_NONE */
guint gn_run_find_time_metric (GnRun *run);

/* The stage is named after the metric, and has the slowest few dozen routines, slowest first,
 * averaged over ranks; its seconds are those of all routines. It is made once. Safe on any thread.
 * Returns: (transfer none) (nullable): NULL if @run has a breakdown or no times, or if cancelled */
const GnStage *gn_run_get_self_times (GnRun *run, GCancellable *cancellable);
