/* The lazy tables of call-tree views: each picks its columns, and says what stands in a row. */

#pragma once

#include "model/gn-table.h"

typedef enum
{
  GN_FIELD_END,
  GN_FIELD_PATH,
  GN_FIELD_LOOSE_PATH, /* in rows that do not form a tree */
  GN_FIELD_ID,
  GN_FIELD_PARENT,
  GN_FIELD_NAME,
  GN_FIELD_RANK,
  GN_FIELD_THREAD,
  GN_FIELD_METRIC,
  GN_FIELD_CALLS,
  GN_FIELD_INCLUSIVE,
  GN_FIELD_EXCLUSIVE,
  GN_FIELD_TOTAL_SHARE,   /* the percent, for people, who want it beside the total... */
  GN_FIELD_TOTAL_PERCENT, /* ...and for programs, after the columns that they count on */
  GN_FIELD_SELF_PERCENT,
  GN_FIELD_MIN,
  GN_FIELD_MAX,
  GN_FIELD_STDDEV,
  GN_FIELD_MEAN,
  GN_FIELD_FILE,
  GN_FIELD_LINE,
  GN_FIELD_UNIT,
  GN_FIELD_MORE_METRICS, /* the columns of all of them */
} GnField;

/* Arrives with everything missing, and the table's metric. */
typedef struct
{
  guint32 node;
  guint32 name; /* where there is no node */
  const GnMetric *metric;
  double inclusive, exclusive, calls, percent;
  const GnCallStats *stats;
  const GnLocation *location;
  const char *threads; /* in words, where the location has several */
} GnRoutineRow;

typedef struct
{
  GnCallTree *tree;
  const GnMetric
      *metric; /* NULL if each row has its own; without statistics, it gets no such columns */
  const GnField *fields; /* ends with GN_FIELD_END */
  gboolean use_ids;      /* id, parent and name in place of the path */

  gsize n_rows;
  void (*get_row) (gpointer data, gsize index, GnRoutineRow *row);
  gpointer data;
  GDestroyNotify destroy;

  GArray *more_metrics; /* (nullable) (element-type GnMoreMetric) */
} GnRoutineSource;

/* Returns: (transfer full) */
GnTable *gn_routine_table_new (const GnRoutineSource *source);

/* Returns: @part in percent of @whole, or NaN where that means nothing */
double gn_metric_get_percent (const GnMetric *metric, double part, double whole);
