/* How long a run and its routines took. A sum over threads is thread time, which grows with their
 * number, so each rank counts with its longest thread instead. Threads that the file stores as one
 * sum count with their mean. Metrics that are no times are summed as usual.
 */

#pragma once

#include "analysis/tree/gn-flat-profile.h"

/* Whether it is a duration or cycles, or has no unit to say that it is not. */
gboolean gn_metric_may_be_time (const GnMetric *metric);

typedef struct
{
  GnFlatProfile *routines;
  GHashTable *ids; /* private: of the routines, by name */
  double total;
  gboolean has_threads; /* taking the longest made a difference */
} GnElapsed;

/* @selection: of a measured metric. Returns: (transfer full): NULL if, and only if, cancelled */
GnElapsed *gn_elapsed_new (GnCallTree *tree, const GnSelection *selection,
                           GCancellable *cancellable, GError **error);
void gn_elapsed_free (GnElapsed *self);

/* Returns: NaN if the run has no routine @name */
double gn_elapsed_get (const GnElapsed *self, const char *name, gboolean is_self);

/* The time of the longest rank over the mean of all. */
double gn_elapsed_get_rank_ratio (GnCallTree *tree, guint metric, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnElapsed, gn_elapsed_free)
