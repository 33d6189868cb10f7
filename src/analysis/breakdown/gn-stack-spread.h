/* How the stack of a group of repeats varies among them. */

#pragma once

#include "analysis/breakdown/gn-stacks.h"

/* Sample standard deviations in seconds, for stack @index of @stacks as it is merged and hidden.
 * Returns: (transfer full) (nullable): one for each part, and then that of all that are shown;
 * NULL unless the run is a group */
double *gn_stacks_measure_spread (GnStacks *stacks, guint index, GCancellable *cancellable);
