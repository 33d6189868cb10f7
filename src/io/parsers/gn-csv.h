/* Tables of separated values, as programs and spreadsheets write them: commas, semicolons or tabs,
 * quotes, decimal commas, empty rows, and titles or log lines above the header.
 */

#pragma once

#include "io/parsers/gn-lines.h"

/* Valid until the next row is read. */
typedef struct
{
  char **cells; /* unquoted, without blanks around them; empty ones at the end are kept */
  guint32 *lengths;
  guint n_cells;
  guint64 line;         /* on which it starts */
  gboolean ended;       /* FALSE if the file stops without ending it */
  gboolean follows_gap; /* an empty row came just before */
} GnCsvRow;

typedef struct
{
  double value;
  guint tail; /* the length of its point and decimals */
} GnPlainNumber;

/* Says whether @row, split with some separator, is the header that a reader looks for. */
typedef gboolean (*GnCsvHeaderFunc) (const GnCsvRow *row, gpointer data);

typedef struct _GnCsv GnCsv;

/* Starts from the beginning of @source, which must outlive the reader. */
GnCsv *gn_csv_new (GnSource *source);
void gn_csv_free (GnCsv *self);

/* Skips lines up to the next header, which settles the separator. It may be called again, for a
 * further table. Returns: (nullable): the header, or NULL at the end or after a failure */
const GnCsvRow *gn_csv_find_header (GnCsv *self, GnCsvHeaderFunc is_header, gpointer data);

/* For a header that came as one cell: splits it, and the rows of its table, as columns that are
 * aligned with two or more blanks between them. A rule of dashes below the header tells where
 * cells are empty. Returns: the header */
const GnCsvRow *gn_csv_align (GnCsv *self);

/* Returns: (nullable): the next row that is not empty, or NULL at the end or after a failure */
const GnCsvRow *gn_csv_next (GnCsv *self);

/* A short cut for long tables: reads on while the rows are just @n_columns unsigned decimals.
 * It may stop at any row, which is then for gn_csv_next(). Returns: the rows put into @numbers */
guint gn_csv_read_plain_rows (GnCsv *self, guint n_columns, GnPlainNumber *numbers, guint max_rows);

/* Returns: FALSE if reading failed. A file that ends inside quotes gives GN_INPUT_ERROR_CUT. */
gboolean gn_csv_check (GnCsv *self, GError **error);

/* Converts a cell of the current row; an empty or absent one gives NaN. Decimal commas and
 * thousands marks are understood. The error names the file, the line and the cell. */
gboolean gn_csv_get_number (GnCsv *self, guint column, double *value, GError **error);

/* Likewise for many cells, and faster. */
gboolean gn_csv_get_numbers (GnCsv *self, const guint *columns, guint n_columns, double *values,
                             GError **error);

/* Likewise for a part of a cell, such as the number before a unit. */
gboolean gn_csv_parse_number (GnCsv *self, const char *text, gsize length, double *value,
                              GError **error);

/* For sniffing: whether a line of @text is a header. */
gboolean gn_csv_text_has_header (const char *text, gsize length, GnCsvHeaderFunc is_header,
                                 gpointer data);

/* Returns: the cell, or "" if the row is shorter or @column is -1 */
const char *gn_csv_row_get (const GnCsvRow *row, int column);

/* Returns: (transfer full): the first @n_cells cells, with "" for those that the row lacks */
GStrv gn_csv_row_dup_cells (const GnCsvRow *row, guint n_cells);

/* Returns: the number of cells, without the empty ones at the end */
guint gn_csv_row_count_filled (const GnCsvRow *row);

/* Returns: the first column called @name, or -1 */
int gn_csv_row_find (const GnCsvRow *row, const char *name);

/* Compares headings, whatever their letter case, blanks and underscores. */
gboolean gn_csv_same_heading (const char *a, const char *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnCsv, gn_csv_free)
