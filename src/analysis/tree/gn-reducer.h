/* The arithmetic shared by everything that reduces a metric over threads and ranks.
 *
 * Threads are summed within a rank; then each quantity is reduced over the ranks on its own.
 * A rank that lacks a node counts as 0, while one whose value is missing (NaN) is left out.
 */

#pragma once

#include <gio/gio.h>

#include "model/tree/gn-tree-values.h"

typedef enum
{
  GN_QUANTITY_INCLUSIVE,
  GN_QUANTITY_EXCLUSIVE,
  GN_QUANTITY_CALLS,
} GnQuantity;

typedef enum
{
  GN_KEY_NODE,
  GN_KEY_NAME,  /* an inclusive value counts only for the outermost occurrence on a path */
  GN_KEY_WHOLE, /* likewise, as if all nodes had one name: the only key is 0 */
} GnKey;

typedef struct _GnReducer GnReducer;

/* @tree must outlive it. */
GnReducer *gn_reducer_new (GnCallTree *tree, const GnSelection *selection, GnKey key);
void gn_reducer_free (GnReducer *self);

/* Each gives a new array by key, that is by node or by string id. */

/* Returns: (nullable): NULL if cancelled, or if calls are asked of a metric without any */
double *gn_reducer_compute (GnReducer *self, GnQuantity quantity, GCancellable *cancellable);
/* Returns: (nullable): NULL if the metric has no statistics */
GnCallStats *gn_reducer_pool_stats (GnReducer *self);

/* Sets the entry in @presence of each key that the selection has to GN_NODE_MEASURED. */
void gn_reducer_mark_measured (GnReducer *self, guint8 *presence);

/* Whether some rank has more than one of the selected threads. */
gboolean gn_reducer_has_threads (GnReducer *self);

/* Returns: (transfer full): "wall_clock, mean of 4 ranks, threads summed" */
char *gn_reducer_describe (GnReducer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnReducer, gn_reducer_free)
