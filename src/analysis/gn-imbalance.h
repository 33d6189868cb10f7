/* How evenly the ranks, or the threads, shared each node of a call tree. Its fields are read-only.
 *
 * A worker that lacks a node counts as 0, while one whose value is missing is left out. The cost
 * follows the samples: nothing here is as large as nodes times workers.
 */

#pragma once

#include <gio/gio.h>

#include "model/gn-call-tree.h"

typedef enum
{
  GN_OVER_RANKS,   /* the threads of a rank are summed */
  GN_OVER_THREADS, /* threads that the file stores as one sum are one worker, with their mean */
} GnOver;

typedef struct
{
  guint32 rank;
  guint32 thread; /* the first of its threads, or GN_NONE for a whole rank */
  guint32 first_location, end_location;
  guint32 n_merged; /* what its values are divided by */
} GnWorker;

typedef struct
{
  double mean, min, max;
  guint32 max_worker; /* the first with the maximum, or GN_NONE if no value is known */
} GnWorkerSpread;

#define GN_TYPE_IMBALANCE (gn_imbalance_get_type ())
G_DECLARE_FINAL_TYPE (GnImbalance, gn_imbalance, GN, IMBALANCE, GObject)

struct _GnImbalance
{
  GObject parent_instance;

  GnCallTree *tree;
  const GnMetric *metric;
  GnOver over;
  gboolean is_self; /* of exclusive values, rather than inclusive ones */

  GnWorker *workers; /* by rank, then by thread */
  guint32 n_workers;
  GnWorkerSpread *spreads; /* by node */

  guint32 *nodes; /* those that the metric has, largest saving first */
  guint32 n_nodes;
};

/* Threads for a metric that has several on its only rank, and otherwise ranks. */
GnOver gn_imbalance_get_usual_over (GnCallTree *tree, guint metric);
guint32 gn_imbalance_count_workers (GnCallTree *tree, guint metric, GnOver over);

/* @metric must be measured, not derived.
 * Returns: (transfer full): NULL if, and only if, it was cancelled */
GnImbalance *gn_imbalance_new (GnCallTree *tree, guint metric, GnOver over, gboolean is_self,
                               GCancellable *cancellable, GError **error);

/* Returns: (transfer full): the value of @node for each worker */
double *gn_imbalance_dup_values (GnImbalance *self, guint32 node);

/* What perfect balance would save. */
static inline double
gn_worker_spread_get_saving (const GnWorkerSpread *self)
{
  return self->max - self->mean;
}

static inline double
gn_worker_spread_get_ratio (const GnWorkerSpread *self)
{
  return self->mean != 0 ? self->max / self->mean : NAN;
}
