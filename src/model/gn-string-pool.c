#include "config.h"

#include "model/gn-string-pool.h"

#include <string.h>

#include "model/gn-hash-index.h"

#define BLOCK_SIZE 16384

typedef struct
{
  const char *text;
  gsize length;
} Entry;

struct _GnStringPool
{
  GStringChunk *blocks;
  GArray *entries;
  GnHashIndex index;
  guint32 latest;        /* the id that was asked for last */
  gboolean is_repeating; /* that followed the one before */
};

GnStringPool *
gn_string_pool_new (void)
{
  GnStringPool *self = g_new0 (GnStringPool, 1);

  self->blocks = g_string_chunk_new (BLOCK_SIZE);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  gn_hash_index_init (&self->index);
  return self;
}

void
gn_string_pool_free (GnStringPool *self)
{
  g_string_chunk_free (self->blocks);
  g_array_unref (self->entries);
  gn_hash_index_clear (&self->index);
  g_free (self);
}

static inline gboolean
holds (GnStringPool *self, guint32 id, const char *text, gsize length)
{
  const Entry *entry = &g_array_index (self->entries, Entry, id);

  return entry->length == length && memcmp (entry->text, text, length) == 0;
}

static inline gboolean
find (GnStringPool *self, const char *text, gsize length, GnHashProbe *probe, guint32 *id)
{
  *probe = gn_hash_index_probe (&self->index, gn_hash_bytes (text, length));
  while (gn_hash_index_next (&self->index, probe, id))
    if (holds (self, *id, text, length))
      return TRUE;
  return FALSE;
}

static guint32
ensure (GnStringPool *self, const char *text, gsize length)
{
  g_autofree char *mended = NULL;
  GnHashProbe probe;
  Entry entry;
  guint32 id;

  if (find (self, text, length, &probe, &id))
    return id;

  if (!g_utf8_validate (text, (gssize) length, NULL))
    {
      text = mended = g_utf8_make_valid (text, (gssize) length);
      length = strlen (mended);
      if (find (self, text, length, &probe, &id))
        return id;
    }

  entry = (Entry){ g_string_chunk_insert_len (self->blocks, text, (gssize) length), length };
  gn_hash_index_insert (&self->index, &probe, self->entries->len);
  g_array_append_val (self->entries, entry);
  return self->entries->len - 1;
}

guint32
gn_string_pool_intern (GnStringPool *self, const char *text, gsize length)
{
  guint32 id;

  /* Another rank or run mostly has the same names in the same order. */
  if (self->is_repeating && self->latest + 1 < self->entries->len &&
      holds (self, self->latest + 1, text, length))
    return ++self->latest;

  id = ensure (self, text, length);
  self->is_repeating = id == self->latest + 1;
  return self->latest = id;
}

void
gn_string_pool_seal (GnStringPool *self)
{
  gn_hash_index_clear (&self->index);
}

guint32
gn_string_pool_get_size (const GnStringPool *self)
{
  return self->entries->len;
}

const char *
gn_string_pool_get (const GnStringPool *self, guint32 id)
{
  g_return_val_if_fail (id < self->entries->len, "");

  return g_array_index (self->entries, Entry, id).text;
}
