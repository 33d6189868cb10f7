#include "config.h"

#include "writers/gn-file-writer.h"

#include "io/gn-file.h"
#include "io/gn-output.h"

gboolean
gn_write_to_file (GnWriteFunc func, gpointer data, GFile *file, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GnOutput) output = gn_output_open (file, cancellable, error);

  if (output == NULL)
    return FALSE;
  if (func (data, gn_output_get_stream (output), cancellable, error))
    return gn_output_commit (output, cancellable, error);
  gn_output_prefix_error (output, error);
  return FALSE;
}

static gboolean
write_bytes_cb (gpointer bytes, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                    g_bytes_get_size (bytes), NULL, cancellable, error);
}

gboolean
gn_write_bytes_to_file (GBytes *bytes, GFile *file, GCancellable *cancellable, GError **error)
{
  return gn_write_to_file (write_bytes_cb, bytes, file, cancellable, error);
}

static gboolean
write_csv_cb (gpointer table, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  return gn_write_table (table, GN_TABLE_CSV, NULL, NULL, stream, cancellable, error);
}

gboolean
gn_write_tables_to_folder (GHashTable *tables, GFile *folder, GCancellable *cancellable,
                           GError **error)
{
  GHashTableIter iter;
  gpointer name, table;

  if (!gn_file_ensure_folder (folder, cancellable, error))
    return FALSE;

  g_hash_table_iter_init (&iter, tables);
  while (g_hash_table_iter_next (&iter, &name, &table))
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (!gn_write_to_file (write_csv_cb, table, file, cancellable, error))
        return FALSE;
    }
  return TRUE;
}
