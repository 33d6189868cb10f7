/* One timemory file, boiled down to rows. Members come in any order, and which of two layouts to
 * use is known only at the end, so the tree is built afterwards.
 */

#pragma once

#include "io/parsers/gn-json.h"
#include "model/gn-string-pool.h"
#include "model/tree/gn-tree-builder.h"
#include "readers/gn-reader.h"

#define GN_TIMEMORY_NO_DEPTH G_MAXINT32

typedef struct
{
  double total;
  GnCallStats stats;
} GnTimemoryValue;

typedef struct
{
  guint32 parent; /* an earlier row, or GN_NONE */
  guint32 label;  /* in the file's labels; GN_NONE for a placeholder, which is left out */
  guint32 depth;
  guint32 rank;
  guint32 first_thread, n_threads; /* in the layout's threads; ascending */
  guint32 first_value, n_values;   /* in the layout's values: one for each part of the metric */
  double calls;
} GnTimemoryRow;

typedef struct
{
  GArray *rows;        /* GnTimemoryRow */
  GArray *values;      /* GnTimemoryValue */
  GArray *threads;     /* guint32 */
  GArray *ranks;       /* guint32: those that the layout holds, with or without rows */
  double raw_per_unit; /* "accum" over "repr_data" in the first row that tells, else 0 */
  gboolean is_whole;
  gboolean has_flat_scope; /* some regions were recorded without their callers */
  gboolean has_ids, has_ranks_in_ids, has_rank_ranges; /* in the flat layout's prefixes */
} GnTimemoryLayout;

typedef struct
{
  char *name;
  GPtrArray *types, *descriptions, *units; /* utf8, by part */
  gboolean is_vector;
  guint mpi_size, thread_count;
  GnTimemoryLayout *tree, *flat; /* (nullable) */
  GnStringPool *labels;          /* (unowned): the file's */
  const char *file_name;         /* (unowned) */
} GnTimemoryMetric;

typedef struct
{
  GPtrArray *metrics;  /* GnTimemoryMetric */
  GPtrArray *unwanted; /* utf8: the names of metrics that the options left out */
  GnStringPool *labels;
  GError *error; /* if the file is only cut, the metrics hold what was complete */
} GnTimemoryFile;

GnTimemoryFile *gn_timemory_file_read (GnJob *job, GnEntry *entry);
void gn_timemory_file_free (GnTimemoryFile *self);

/* Returns: (transfer full): the name of the metric stored under @key */
char *gn_timemory_metric_name (const char *key);
/* Whether the current key is that of a tree layout. */
gboolean gn_timemory_at_tree_key (GnJson *json);

/* For gn-timemory-file.c: each reads the value that is due. Returns: (transfer full) */
GnTimemoryLayout *gn_timemory_read_tree_layout (GnJson *json, GnStringPool *labels);
GnTimemoryLayout *gn_timemory_read_flat_layout (GnJson *json, GnStringPool *labels);
void gn_timemory_layout_free (GnTimemoryLayout *self);

/* A metric as one process, or all of them, measured it. */
typedef struct
{
  const GnTimemoryMetric *metric;
  guint32 process; /* the rank of a per-process file, or GN_NONE if the rows tell */
} GnTimemoryPiece;

/* Gives @run its call tree, its size and its warnings.
 * Returns: FALSE if there is no region or, with @error, if the tree is too large */
gboolean gn_timemory_fill_run (GnRun *run, GArray *pieces, GnJob *job, GError **error);
