/* Synthetic call trees and runs, written down as rows. */

#pragma once

#include "model/gn-table.h"
#include "model/tree/gn-tree-builder.h"
#include "writers/tables/gn-table-writer.h"

typedef struct
{
  const char *path; /* names joined by "/"; NULL ends a list of rows */
  guint32 rank;
  guint32 threads; /* bit n stands for thread n */
  double value, calls;
} GnTestRow;

/* One metric, "time" in seconds, of which @given says what the values are. */
GnCallTree *gn_test_profile_new (GnGiven given, const GnTestRow *rows);

/* @part: (transfer full) (nullable) */
GnRun *gn_test_run_new (const char *source, const char *title, gpointer part);

/* @style, @terminal: (nullable). Returns: (transfer full): what a writer makes of @table */
char *gn_test_write_table (GnTable *table, GnTableFormat format, GnTableStyle *style,
                           const GnTerminal *terminal);
