/* Cube writes bad checksums (CubeW 4.8), for which tar libraries refuse its archives. */

#include "config.h"

#include "io/parsers/gn-tar.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"

#define CHUNK_SIZE (64 * 1024)

typedef struct
{
  char name[100], mode_and_owner[24], size[12], time_and_checksum[20], type, link[100];
  char magic[6], rest[249];
} Header;

G_STATIC_ASSERT (sizeof (Header) == GN_TAR_BLOCK_SIZE);

gboolean
gn_tar_has_signature (const char *head, gsize length)
{
  return length >= GN_TAR_BLOCK_SIZE &&
         memcmp (head + G_STRUCT_OFFSET (Header, magic), "ustar", 5) == 0;
}

/* Grows @out with what really arrives, whatever @size claims. */
static gboolean
read_exactly (GnSource *source, guint64 size, GString *out, GError **error)
{
  char chunk[CHUNK_SIZE];

  while (size > 0)
    {
      gssize n = gn_source_read (source, chunk, MIN (size, sizeof chunk), error);

      if (n < 0)
        return FALSE;
      if (n == 0)
        return gn_input_fail (error, GN_INPUT_ERROR_CUT, gn_source_get_name (source), 0,
                              _ ("The file is cut short"));
      g_string_append_len (out, chunk, n);
      size -= n;
    }
  return TRUE;
}

/* Octal, or for 8 GiB and more, binary after a byte with its top bit set. */
static guint64
parse_size (const Header *header)
{
  g_autofree char *digits = g_strndup (header->size, sizeof header->size);
  guint64 size = 0;

  if ((header->size[0] & 0x80) == 0)
    return g_ascii_strtoull (digits, NULL, 8);
  for (gsize i = 1; i < sizeof header->size; i++)
    size = size << 8 | (guchar) header->size[i];
  return size;
}

static gboolean
read_member (GnSource *source, const Header *header, GHashTable *members, GError **error)
{
  g_autoptr (GString) contents = g_string_new (NULL);
  g_autofree char *path = g_strndup (header->name, sizeof header->name);
  guint64 size = parse_size (header);

  if (!read_exactly (source, size, contents, error) ||
      !read_exactly (source, (GN_TAR_BLOCK_SIZE - size % GN_TAR_BLOCK_SIZE) % GN_TAR_BLOCK_SIZE,
                     contents, error))
    return FALSE;
  g_string_truncate (contents, size);
  if (header->type == '0' || header->type == '\0')
    g_hash_table_insert (members, g_path_get_basename (path),
                         g_string_free_to_bytes (g_steal_pointer (&contents)));
  return TRUE;
}

GHashTable *
gn_tar_read (GnSource *source, GError **error)
{
  g_autoptr (GHashTable) members =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GString) block = g_string_new (NULL);

  gn_source_rewind (source);
  while (read_exactly (source, GN_TAR_BLOCK_SIZE, g_string_truncate (block, 0), error))
    {
      if (block->str[0] == '\0')
        return g_steal_pointer (&members);
      if (!gn_tar_has_signature (block->str, block->len))
        {
          gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (source), 0,
                         _ ("The archive is damaged"));
          break;
        }
      if (!read_member (source, (const Header *) block->str, members, error))
        break;
    }
  return NULL;
}
