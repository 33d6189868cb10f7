/* Writes a file whole or not at all: a failure leaves an existing file as it was, and its error
 * names the file.
 */

#pragma once

#include "writers/tables/gn-table-writer.h"

typedef gboolean (*GnWriteFunc) (gpointer data, GOutputStream *stream, GCancellable *cancellable,
                                 GError **error);

gboolean gn_write_to_file (GnWriteFunc func, gpointer data, GFile *file, GCancellable *cancellable,
                           GError **error);

gboolean gn_write_bytes_to_file (GBytes *bytes, GFile *file, GCancellable *cancellable,
                                 GError **error);

/* Writes @tables (element-type utf8 GnTable), by their file names, as CSV into @folder, which is
 * made if need be. */
gboolean gn_write_tables_to_folder (GHashTable *tables, GFile *folder, GCancellable *cancellable,
                                    GError **error);
