/* The stored tables of an SQLite database, each read from its first row to its last. No SQL of the
 * file's author runs, and the time grows only with the file's size.
 *
 * The first failure is kept, and ends all rows. So a reader asks for it once, at its end.
 */

#pragma once

#include "io/gn-source.h"

typedef struct _GnDatabase GnDatabase;
typedef struct _GnRows GnRows;

/* Stands for NULL, and for a value that is no integer. */
#define GN_NO_INTEGER G_MININT64

gboolean gn_database_has_signature (const char *head, gsize length);

/* @source must outlive it. Returns: (transfer full) (nullable) */
GnDatabase *gn_database_open (GnSource *source, GError **error);
void gn_database_free (GnDatabase *self);
gboolean gn_database_check (GnDatabase *self, GError **error);

/* Returns: (nullable): a message, if a journal beside the file holds changes; it is never read */
const char *gn_database_get_warning (GnDatabase *self);

/* Returns: (transfer container) (element-type utf8): the stored tables whose names start with
 * @prefix, in the order of their making */
GPtrArray *gn_database_list_tables (GnDatabase *self, const char *prefix);

/* To these, a table that is absent is empty. It is a failure if @table is a view or a virtual
 * table, or has generated columns. */
gboolean gn_database_has_column (GnDatabase *self, const char *table, const char *column);
/* Returns: the number of rows, but no more than @limit */
guint64 gn_database_count (GnDatabase *self, const char *table, guint64 limit);
/* @columns: names between spaces. It is a failure if the table lacks one, unless its name has "?"
 * in front; its values are then NULL. Returns: (transfer full) */
GnRows *gn_database_scan (GnDatabase *self, const char *table, const char *columns);

void gn_rows_free (GnRows *self);
gboolean gn_rows_next (GnRows *self);
gboolean gn_rows_is_null (GnRows *self, int column);
gint64 gn_rows_get_integer (GnRows *self, int column);
/* Returns: NaN if it is no finite number */
double gn_rows_get_number (GnRows *self, int column);
/* Returns: (nullable): valid UTF-8 until the next call; NULL if it is empty or no text */
const char *gn_rows_get_text (GnRows *self, int column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnDatabase, gn_database_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRows, gn_rows_free)
