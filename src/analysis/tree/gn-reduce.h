/* From a call tree and a selection to one value per node. The rules are in gn-reducer.h.
 * A thread selects every location whose set of threads holds it.
 */

#pragma once

#include <gio/gio.h>

#include "model/tree/gn-tree-values.h"

/* The first metric, averaged over all ranks, with threads summed. */
#define GN_SELECTION_DEFAULT ((GnSelection){ 0, GN_NONE, GN_NONE, GN_REDUCE_MEAN })

/* Returns: (transfer full): the values, or NULL if, and only if, it was cancelled */
GnTreeValues *gn_reduce (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable,
                         GError **error);

/* The total of each rank, reduced over the ranks. Unlike the sum of the reduced roots, it never
 * adds up roots that ran side by side. Returns: NaN if it was cancelled */
double gn_reduce_total (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable);
