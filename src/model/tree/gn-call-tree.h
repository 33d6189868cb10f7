/* A call tree: nodes, and for each metric their values wherever they were measured.
 *
 * Nodes are numbered in preorder, siblings in file order. Node 0, GN_TREE_TOP, is no routine: it
 * is the parent of the real roots, so that a tree with several needs no special case.
 * Values are sparse, since 10,000 ranks by 100,000 nodes would take 16 GB a metric.
 */

#pragma once

#include <math.h>

#include "model/gn-run.h"

#define GN_TREE_TOP 0

typedef enum
{
  GN_TREE_MEASURED,
  GN_TREE_FROM_BREAKDOWN, /* made from a breakdown: its nodes are not routines */
  GN_TREE_ESTIMATED,      /* shared out from a call graph or a flat profile, which it carries */
} GnTreeKind;

/* How far the inclusive values of an estimated tree's routines can be trusted. */
typedef enum
{
  GN_TOTALS_BOUNDED, /* exact, but upper bounds for routines that call each other */
  GN_TOTALS_EXACT,
  GN_TOTALS_SHARED_BY_CALLS, /* the profiler took all calls of a routine to cost the same */
} GnTotals;

typedef struct
{
  guint32 parent;      /* GN_NONE for the top */
  guint32 end;         /* one past the last descendant, and so the next sibling if there is one */
  guint32 depth;       /* 0 for the top, 1 for real roots */
  guint32 name;        /* for gn_call_tree_get_string(); equal names have equal ids */
  guint32 file;        /* likewise, or GN_NONE */
  guint32 module;      /* the program or library; likewise, or GN_NONE */
  guint32 line : 31;   /* 0 if unknown */
  guint32 running : 1; /* had not returned when the profile was written */
} GnNode;

/* What is numbered as a thread need not be one. */
typedef enum
{
  GN_LOCATION_THREAD,
  GN_LOCATION_STREAM, /* a queue of a GPU or of a copy engine */
  GN_LOCATION_ASYNC,  /* operations that were under way side by side */
} GnLocationKind;

/* A rank, and the threads whose values were stored as one sum. */
typedef struct
{
  guint32 rank;
  guint32 n_threads;      /* 0 where the file does not tell threads apart */
  const guint32 *threads; /* ascending */
  GnLocationKind kind;
} GnLocation;

/* A GCompareFunc of two guint32, such as ranks or threads. */
int gn_compare_ids (gconstpointer a, gconstpointer b);

/* The spread of single calls. A count of 0 means unknown. */
typedef struct
{
  double count, mean, min, max, stddev;
} GnCallStats;

/* The sum of what is known: NaN only if both are missing. */
static inline double
gn_add_known (double a, double b)
{
  if (isnan (a))
    return b;
  return isnan (b) ? a : a + b;
}

/* Makes @self describe the calls of @other as well. Deviations are those of a sample (n - 1). */
void gn_call_stats_pool (GnCallStats *self, const GnCallStats *other);

/* A missing value is NaN. */
typedef struct
{
  guint32 location, node;
  double inclusive, exclusive, calls;
} GnSample;

typedef struct
{
  const char *name;
  const char *description; /* nullable */
  const char *unit;        /* as in gn-format.h */
  guint digits;            /* significant digits in the file, or 0 if exact */
  gboolean is_gauge;       /* does not add up, so exclusive values are missing */
  /* Only totals were recorded, and not which root ran inside which. Exclusive values are missing,
   * and the roots do not add up: see GnExtent. */
  gboolean overlaps;
  gboolean has_calls;
  const char *formula; /* if it is derived: its samples then only tell where it has values */

  guint32 n_ranks;
  const guint32 *ranks; /* ascending: the ranks that a mean is taken over */
  guint32 n_threads;    /* how many locations have it, streams and the like aside */

  gsize n_samples;
  const GnSample *samples;  /* by location, then node; no pair twice */
  const GnCallStats *stats; /* beside the samples, or NULL */
} GnMetric;

static inline gboolean
gn_metric_has_self_values (const GnMetric *metric)
{
  return !metric->is_gauge && !metric->overlaps;
}

gboolean gn_metric_is_time (const GnMetric *metric);

/* For what cannot do without the calls between routines. Fails, and says what to record instead, if
 * the totals of @metric overlap. */
gboolean gn_metric_check_nested (const GnMetric *metric, GError **error);

/* What roots that overlap are sure to cover together. Those with callees were recorded as a tree,
 * so they follow one another; any other may lie inside the rest. Starts zeroed. */
typedef struct
{
  double nested, longest;
} GnExtent;

static inline void
gn_extent_add (GnExtent *self, const GnNode *nodes, guint32 root, double inclusive)
{
  if (isfinite (inclusive) && nodes[root].end > root + 1)
    self->nested += inclusive;
  else if (isfinite (inclusive))
    self->longest = MAX (self->longest, inclusive);
}

static inline double
gn_extent_get (const GnExtent *self)
{
  return MAX (self->nested, self->longest);
}

#define GN_TYPE_CALL_TREE (gn_call_tree_get_type ())
G_DECLARE_FINAL_TYPE (GnCallTree, gn_call_tree, GN, CALL_TREE, GnPart)

GnTreeKind gn_call_tree_get_kind (GnCallTree *self);

/* What an estimated tree was made from. Both are exact, and have the string ids, metrics and
 * locations of @self, so a selection of @self applies to them and they reduce like any tree.
 * Returns: (transfer none) (nullable): NULL unless @self is GN_TREE_ESTIMATED, and not reshaped */

/* One root for each routine, and nothing below. */
GnCallTree *gn_call_tree_get_routines (GnCallTree *self);
/* The roots are callers, without values. Their children are their callees, with the calls and the
 * inclusive value of that pair (NaN where the file does not tell). NULL for a flat profile. */
GnCallTree *gn_call_tree_get_edges (GnCallTree *self);

GnTotals gn_call_tree_get_totals (GnCallTree *self);
/* For a reader, before the tree is shared. */
void gn_call_tree_set_totals (GnCallTree *self, GnTotals totals);

/* The top included. */
guint32 gn_call_tree_get_n_nodes (GnCallTree *self);
const GnNode *gn_call_tree_get_nodes (GnCallTree *self);
const char *gn_call_tree_get_name (GnCallTree *self, guint32 node);

guint32 gn_call_tree_get_n_strings (GnCallTree *self);
const char *gn_call_tree_get_string (GnCallTree *self, guint32 id);
/* Returns: the id, or GN_NONE */
guint32 gn_call_tree_find_string (GnCallTree *self, const char *text);

/* Ordered by rank, then by threads. */
const GnLocation *gn_call_tree_get_locations (GnCallTree *self, guint32 *n_locations);
/* Whether it was recorded on GPUs alone, so that it is little more than a list of kernels. */
gboolean gn_call_tree_has_only_streams (GnCallTree *self);

/* There is at least one metric, and the first is the one to show by default. */
guint gn_call_tree_get_n_metrics (GnCallTree *self);
const GnMetric *gn_call_tree_get_metric (GnCallTree *self, guint index);
/* Returns: the index, or GN_NONE */
guint gn_call_tree_find_metric (GnCallTree *self, const char *name);

/* Returns: (transfer full): the names from the root down to @node, joined by ";" */
char *gn_call_tree_dup_path (GnCallTree *self, guint32 node);
/* Replaces the contents of @path (element-type guint32) with the nodes from the root to @node. */
void gn_call_tree_trace_path (GnCallTree *self, guint32 node, GArray *path);
/* The reverse of gn_call_tree_dup_path(); names may hold ";" themselves. Returns: the node, or
 * GN_NONE */
guint32 gn_call_tree_find_path (GnCallTree *self, const char *path);

/* Returns: the samples of @metric at @location, ordered by node */
const GnSample *gn_metric_get_samples_at (const GnMetric *metric, guint32 location,
                                          gsize *n_samples);

/* Whether @node is @ancestor or lies below it. */
static inline gboolean
gn_node_is_within (const GnNode *nodes, guint32 node, guint32 ancestor)
{
  return node >= ancestor && node < nodes[ancestor].end;
}

/* Returns: (transfer none) (nullable) */
static inline GnCallTree *
gn_run_get_call_tree (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_CALL_TREE);
}
