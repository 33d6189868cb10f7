#include "config.h"

#include "writers/gn-file-writer.h"

#include <glib/gi18n.h>

#include "io/gn-file.h"
#include "io/gn-output.h"

/* Returns: (transfer full) (nullable): what all names and links of an existing file share */
static char *
identify (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *id =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;

  return info == NULL ? NULL : id != NULL ? g_strdup (id) : g_file_get_uri (file);
}

static gboolean
has_id (GFile *file, const char *id)
{
  g_autofree char *own = identify (file);

  return g_strcmp0 (own, id) == 0;
}

static gboolean
is_named_by (GnOptions *options, GFile *file, const char *id)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];

      for (const char *const *path = gn_options_get_list (options, option->name);
           gn_option_takes_path (option) && *path != NULL; path++)
        {
          g_autoptr (GFile) named = g_file_new_for_commandline_arg (*path);

          if (has_id (named, id) || g_file_has_prefix (file, named))
            return TRUE;
        }
    }
  return FALSE;
}

gboolean
gn_check_destination (GFile *file, GPtrArray *inputs, GnOptions *load_options, GError **error)
{
  g_autofree char *id = identify (file);
  g_autofree char *name = gn_file_dup_name (file);
  gboolean is_input = id != NULL && is_named_by (load_options, file, id);

  for (guint i = 0; id != NULL && !is_input && i < inputs->len; i++)
    is_input = has_id (inputs->pdata[i], id);
  if (is_input)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("%s is one of the inputs, and will not be overwritten"), name);
  return !is_input;
}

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
  g_autofree char *folder_name = gn_file_dup_name (folder);
  GHashTableIter iter;
  gpointer name, table;

  if (g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, cancellable) !=
          G_FILE_TYPE_DIRECTORY &&
      !g_file_make_directory_with_parents (folder, cancellable, error))
    {
      gn_file_error_set_name (error, folder_name);
      return FALSE;
    }

  g_hash_table_iter_init (&iter, tables);
  while (g_hash_table_iter_next (&iter, &name, &table))
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (!gn_write_to_file (write_csv_cb, table, file, cancellable, error))
        return FALSE;
    }
  return TRUE;
}
