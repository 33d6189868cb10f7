/* An open-addressing index over rows that the caller stores: eight bytes a slot and no callbacks,
 * for the loops that run once per frame of a large profile.
 *
 *   GnHashProbe probe = gn_hash_index_probe (&index, hash);
 *
 *   while (gn_hash_index_next (&index, &probe, &row))
 *     if (is_wanted (row))
 *       return row;
 *   gn_hash_index_insert (&index, &probe, new_row);
 */

#pragma once

#include <glib.h>

typedef struct
{
  guint32 hash;
  guint32 row_plus_one; /* 0 in a free slot */
} GnHashSlot;

typedef struct
{
  GnHashSlot *slots;
  gsize mask;
  gsize n_rows;
} GnHashIndex;

typedef struct
{
  guint32 hash;
  gsize position;
} GnHashProbe;

void gn_hash_index_init (GnHashIndex *self);
/* May be called more than once. */
void gn_hash_index_clear (GnHashIndex *self);

/* @probe must have run to its end. */
void gn_hash_index_insert (GnHashIndex *self, const GnHashProbe *probe, guint32 row);

/* For a row that is known to be new. */
void gn_hash_index_add (GnHashIndex *self, guint32 hash, guint32 row);

guint32 gn_hash_bytes (gconstpointer bytes, gsize length);

static inline guint64
gn_hash_mix (guint64 bits)
{
  bits = (bits ^ (bits >> 32)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (bits ^ (bits >> 29)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
}

static inline guint32
gn_hash_pair (guint32 a, guint32 b)
{
  return gn_hash_mix ((guint64) a << 32 | b) >> 32;
}

static inline GnHashProbe
gn_hash_index_probe (const GnHashIndex *self, guint32 hash)
{
  return (GnHashProbe){ hash, hash & self->mask };
}

/* Finds the next row with the probe's hash. */
static inline gboolean
gn_hash_index_next (const GnHashIndex *self, GnHashProbe *probe, guint32 *row)
{
  while (self->slots[probe->position].row_plus_one != 0)
    {
      GnHashSlot slot = self->slots[probe->position];

      probe->position = (probe->position + 1) & self->mask;
      if (slot.hash == probe->hash)
        {
          *row = slot.row_plus_one - 1;
          return TRUE;
        }
    }
  return FALSE;
}
