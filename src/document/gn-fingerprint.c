#include "config.h"

#include "document/gn-fingerprint.h"

#include "io/gn-source.h"

#define HASHED_BYTES 65536
#define MAX_HASHED_FILES 64

char *
gn_fingerprint_input (GFile *input, GPtrArray *files, GCancellable *cancellable)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *head = g_malloc (HASHED_BYTES);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  guint64 size = 0;
  guint n_files = 0;

  for (guint i = 0; i < files->len; i++)
    {
      GFile *file = files->pdata[i];
      g_autoptr (GFileInfo) info = NULL;
      g_autoptr (GnSource) source = NULL;
      gssize length;

      if ((!g_file_equal (file, input) && !g_file_has_prefix (file, input)) ||
          !g_hash_table_add (seen, file))
        continue;
      info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE,
                                cancellable, NULL);
      size += info != NULL ? g_file_info_get_size (info) : 0;
      /* A workload claims its files by name, even a pipe, whose reader would wait for ever. */
      if (n_files++ >= MAX_HASHED_FILES || info == NULL || g_file_info_get_size (info) == 0)
        continue;
      source = gn_source_new (file, "", cancellable);
      length = gn_source_read (source, head, HASHED_BYTES, NULL);
      g_checksum_update (checksum, (const guchar *) head, MAX (length, 0));
    }
  return g_strdup_printf ("%u-%" G_GUINT64_FORMAT "-%.16s", n_files, size,
                          g_checksum_get_string (checksum));
}
