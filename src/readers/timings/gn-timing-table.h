/* The cells of a table of timings, and what each column is for. The fields are read-only. */

#pragma once

#include "io/parsers/gn-csv.h"
#include "readers/timings/gn-timing-heading.h"

typedef struct
{
  const char *text;
  double value;      /* a count, a size or seconds; NaN if the cell has none */
  gboolean has_unit; /* it says itself that it is a time */
} GnTimingCell;

typedef struct
{
  GnTimingHeading *columns;
  guint n_columns;
  GArray *cells; /* GnTimingCell, row by row */
  GArray *lines; /* guint64, by row */
  guint64 header_line;
  GError *cut; /* (nullable) */

  /* Set by gn_timing_table_settle(). */
  const char *unitless;  /* (nullable): a column whose numbers were taken for seconds */
  gboolean has_excess;   /* the parts take longer than the total, and so are ignored */
  gboolean has_unsummed; /* its times may be parts, but were taken for series */

  /*< private >*/
  GStringChunk *texts;
} GnTimingTable;

/* A GnCsvHeaderFunc: whether @row names a count of cores and a time, and no energy. */
gboolean gn_timing_is_header (const GnCsvRow *row, gpointer data);

/* Reads up to @max_rows rows. Returns: (transfer full) (nullable) */
GnTimingTable *gn_timing_table_read (GnSource *source, guint max_rows, GError **error);
void gn_timing_table_free (GnTimingTable *self);

/* Lets the cells decide what the headings left open, and turns all times into seconds. Afterwards
 * no column is a statistic, and at most one is the total.
 * @unit: the seconds in a number for which the table gives no unit, or NaN */
void gn_timing_table_settle (GnTimingTable *self, double unit);

/* Returns: the first column in that role, or -1 */
int gn_timing_table_find (const GnTimingTable *self, GnTimingRole role);

static inline GnTimingCell *
gn_timing_table_get_row (const GnTimingTable *self, guint row)
{
  return &g_array_index (self->cells, GnTimingCell, (gsize) row * self->n_columns);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnTimingTable, gn_timing_table_free)
