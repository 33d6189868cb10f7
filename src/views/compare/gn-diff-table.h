/* A difference as a table and as tooltips. */

#pragma once

#include "analysis/compare/gn-difference.h"
#include "charts/gn-chart.h"
#include "model/gn-table.h"

typedef struct
{
  GnDifference *difference;
  GnMeasure measure; /* what orders the rows, and what people see */
  guint32 root;
  const char *change_unit;
} GnDiffListing;

/* The unit of the values, except that percents differ by points. */
const char *gn_difference_get_change_unit (GnDifference *difference);

/* Returns: (transfer full): a row for each of @nodes, from gn_difference_rank() */
GnTable *gn_diff_table_new (const GnDiffListing *listing, GArray *nodes);

/* A GnDescribeFunc for a GnDifference, whose items are nodes. */
GnTooltip *gn_difference_describe (gpointer data, GnMark mark);
