/* How evenly the ranks, or the threads, shared each node of a call tree. Its fields are read-only.
 *
 * The threads of a rank are summed. Threads reach one routine by different paths, so they are
 * compared by name, on a tree with a root for each routine.
 *
 * A worker that lacks a node counts as 0, while one whose value is missing is left out. The cost
 * follows the samples: nothing here is as large as nodes times workers.
 */

#pragma once

#include <gio/gio.h>

#include "analysis/balance/gn-workers.h"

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
  gboolean is_self; /* of exclusive values, rather than inclusive ones */

  GnWorkers workers;
  GnWorkerSpread *spreads; /* by node */
  double *waiting;         /* by node, once measured: the share of its value that is waiting */

  guint32 *nodes; /* those that the metric has, largest saving first */
  guint32 n_nodes;

  guint32 *roots; /* private: by name, where threads are compared */
};

/* @metric must be measured, not derived.
 * Returns: (transfer full): NULL if, and only if, it was cancelled */
GnImbalance *gn_imbalance_new (GnCallTree *tree, guint metric, GnOver over, gboolean is_self,
                               GCancellable *cancellable, GError **error);

/* Returns: what stands for @node of @tree, from which @self was made, or GN_NONE */
guint32 gn_imbalance_find_node (GnImbalance *self, GnCallTree *tree, guint32 node);

/* Returns: (transfer full): the value of @node for each worker */
double *gn_imbalance_dup_values (GnImbalance *self, guint32 node);

/* Call it once, with what @self was made from. @patterns: as in gn-waiting.h */
void gn_imbalance_measure_waiting (GnImbalance *self, GnCallTree *tree, const GnMetric *metric,
                                   const char *const *patterns);
/* Whether @node holds enough to account for its spread, so that its highest is no culprit. */
gboolean gn_imbalance_holds_waiting (GnImbalance *self, guint32 node);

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
