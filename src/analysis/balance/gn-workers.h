/* The ranks, or the threads, among which a run's work is shared. A GPU's streams and asynchronous
 * operations do other work than threads, so they count only within their rank.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

typedef enum
{
  GN_OVER_RANKS,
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
  GnOver over;
  guint32 n_ranks;
  GnWorker *items; /* by rank, then by thread */
  guint32 n_items;
} GnWorkers;

/* Those that have @metric. */
GnWorkers gn_workers_list (GnCallTree *tree, const GnMetric *metric, GnOver over);
/* Ranks from 0, which have no locations. */
GnWorkers gn_workers_list_ranks (guint32 n_ranks);
void gn_workers_clear (GnWorkers *self);

guint32 gn_workers_count_threads (GnCallTree *tree, const GnMetric *metric);
/* Threads for a metric that has several on its only rank, and otherwise ranks. */
GnOver gn_workers_get_usual_over (const GnMetric *metric);
/* Whether it was measured on more than one rank or thread. Cheaper than counting. */
gboolean gn_metric_has_workers (const GnMetric *metric);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnWorkers, gn_workers_clear)
