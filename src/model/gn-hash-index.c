#include "config.h"

#include "model/gn-hash-index.h"

#include <string.h>
#include <sys/mman.h>

#define INITIAL_SLOTS 16
#define HUGE_PAGE_SIZE ((gsize) 2 << 20)

void
gn_hash_index_init (GnHashIndex *self)
{
  *self = (GnHashIndex){ g_new0 (GnHashSlot, INITIAL_SLOTS), INITIAL_SLOTS - 1, 0 };
}

void
gn_hash_index_clear (GnHashIndex *self)
{
  g_clear_pointer (&self->slots, g_free);
}

/* Every probe of a large index lands on another page, so with small pages most of its time goes to
 * translating addresses. */
static GnHashSlot *
allocate_slots (gsize n_slots)
{
  GnHashSlot *slots = g_new0 (GnHashSlot, n_slots);

#ifdef MADV_HUGEPAGE
  gsize size = n_slots * sizeof *slots, lead = -(guintptr) slots % HUGE_PAGE_SIZE;

  if (size >= lead + HUGE_PAGE_SIZE)
    madvise ((char *) slots + lead, (size - lead) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
  return slots;
}

static void
grow (GnHashIndex *self)
{
  g_autofree GnHashSlot *old = self->slots;
  gsize n_old = self->mask + 1;

  self->slots = allocate_slots (n_old * 2);
  self->mask = n_old * 2 - 1;
  for (gsize i = 0; i < n_old; i++)
    {
      gsize position = old[i].hash & self->mask;

      if (old[i].row_plus_one == 0)
        continue;
      while (self->slots[position].row_plus_one != 0)
        position = (position + 1) & self->mask;
      self->slots[position] = old[i];
    }
}

void
gn_hash_index_insert (GnHashIndex *self, const GnHashProbe *probe, guint32 row)
{
  self->slots[probe->position] = (GnHashSlot){ probe->hash, row + 1 };
  if (++self->n_rows > self->mask / 4 * 3)
    grow (self);
}

void
gn_hash_index_add (GnHashIndex *self, guint32 hash, guint32 row)
{
  GnHashProbe probe = gn_hash_index_probe (self, hash);
  guint32 other;

  while (gn_hash_index_next (self, &probe, &other))
    continue;
  gn_hash_index_insert (self, &probe, row);
}

guint32
gn_hash_bytes (gconstpointer bytes, gsize length)
{
  const guchar *next = bytes;
  guint64 hash = length;
  guint64 word;

  for (; length >= sizeof word; next += sizeof word, length -= sizeof word)
    {
      memcpy (&word, next, sizeof word);
      hash = gn_hash_mix (hash ^ word);
    }
  for (word = 0; length > 0; length--)
    word = word << 8 | *next++;
  return gn_hash_mix (hash ^ word) >> 32;
}
