#include "config.h"

#include "model/gpu/gn-counter-pass.h"

#include <math.h>
#include <string.h>

/* Rows are packed in blocks of this many. */
#define BLOCK_ROWS 128
/* So many columns of a row share a line of the cache. */
#define TILE_COLUMNS 8

/* One column of one block. */
typedef struct
{
  double base; /* the smallest value, to which the stored whole numbers are added */
  guint32 offset;
  guint8 width; /* of a value in bytes: 0 if all are equal, 8 for plain doubles */
} Slice;

typedef struct
{
  Slice *slices;
  gpointer bytes;
} Block;

struct _GnCounterPass
{
  char *name;
  GPtrArray *columns;
  GHashTable *index; /* name -> column + 1 */
  guint n_rows;
  gboolean has_gaps;
  GArray *blocks;
  GArray *pending; /* double: the rows that are not packed yet */
};

static guint
hash_any_case (gconstpointer key)
{
  guint hash = 0;

  for (const char *c = key; *c != '\0'; c++)
    hash = hash * 31 + (*c | 0x20);
  return hash;
}

static gboolean
equal_any_case (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

static void
clear_block (gpointer data)
{
  Block *block = data;

  g_free (block->slices);
  g_free (block->bytes);
}

GnCounterPass *
gn_counter_pass_new (const char *name, GPtrArray *columns)
{
  GnCounterPass *self = g_new0 (GnCounterPass, 1);

  self->name = g_strdup (name);
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->index = g_hash_table_new (hash_any_case, equal_any_case);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_set_clear_func (self->blocks, clear_block);
  self->pending = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < columns->len; i++)
    {
      char *column = g_strdup (g_ptr_array_index (columns, i));

      g_ptr_array_add (self->columns, column);
      if (!g_hash_table_contains (self->index, column))
        g_hash_table_insert (self->index, column, GUINT_TO_POINTER (i + 1));
    }
  return self;
}

void
gn_counter_pass_free (GnCounterPass *self)
{
  g_free (self->name);
  g_hash_table_unref (self->index);
  g_ptr_array_unref (self->columns);
  g_array_unref (self->blocks);
  g_clear_pointer (&self->pending, g_array_unref);
  g_free (self);
}

static Slice
measure (const double *values, guint n)
{
  double low = values[0], high = values[0];

  if (memcmp (values, values + 1, (n - 1) * sizeof (double)) == 0)
    return (Slice){ .base = values[0] };

  for (guint i = 0; i < n; i++)
    {
      low = MIN (low, values[i]);
      high = MAX (high, values[i]);
      if (!(fabs (values[i]) < 0x1p52) || (double) (gint64) values[i] != values[i])
        return (Slice){ .width = 8 };
    }
  if (high - low > G_MAXUINT32)
    return (Slice){ .width = 8 };
  return (Slice){ low, .width = high - low > G_MAXUINT16 ? 4 : high - low > G_MAXUINT8 ? 2 : 1 };
}

static gboolean
has_gap (const Slice *slice, const double *values, guint n)
{
  /* Only plain doubles can differ in being missing. */
  for (guint i = 0; i < (slice->width == 8 ? n : 1); i++)
    if (isnan (values[i]))
      return TRUE;
  return FALSE;
}

#define PACK(type)                                                                                 \
  for (guint i = 0; i < n; i++)                                                                    \
  ((type *) to)[i] = (type) (values[i] - slice->base)

static void
pack (const Slice *slice, const double *values, guint n, gpointer to)
{
  if (slice->width == 1)
    PACK (guint8);
  else if (slice->width == 2)
    PACK (guint16);
  else if (slice->width == 4)
    PACK (guint32);
  else if (slice->width == 8)
    PACK (double);
}

static void
fill_tile (GnCounterPass *self, guint first_column, double tile[TILE_COLUMNS][BLOCK_ROWS])
{
  guint n_columns = self->columns->len, n_rows = self->pending->len / n_columns;
  guint width = MIN (TILE_COLUMNS, n_columns - first_column);
  const double *row = &g_array_index (self->pending, double, first_column);

  for (guint i = 0; i < n_rows; i++, row += n_columns)
    for (guint j = 0; j < width; j++)
      tile[j][i] = row[j];
}

static void
pack_pending (GnCounterPass *self)
{
  guint n_columns = self->columns->len, n = self->pending->len / n_columns;
  Block block = { g_new (Slice, n_columns), g_new (double, self->pending->len) };
  double tile[TILE_COLUMNS][BLOCK_ROWS] = { { 0 } };
  gsize size = 0;

  for (guint column = 0; column < n_columns; column++)
    {
      Slice *slice = &block.slices[column];
      const double *values = tile[column % TILE_COLUMNS];

      if (column % TILE_COLUMNS == 0)
        fill_tile (self, column, tile);
      *slice = measure (values, n);
      slice->offset = size;
      self->has_gaps |= has_gap (slice, values, n);
      pack (slice, values, n, (char *) block.bytes + size);
      size += (slice->width * n + 7) & ~7U;
    }
  block.bytes = g_realloc (block.bytes, MAX (size, 1));
  g_array_append_val (self->blocks, block);
  g_array_set_size (self->pending, 0);
}

double *
gn_counter_pass_add_row (GnCounterPass *self)
{
  guint n_columns = self->columns->len;

  if (self->pending->len == BLOCK_ROWS * n_columns)
    pack_pending (self);
  self->n_rows++;
  g_array_set_size (self->pending, self->pending->len + n_columns);
  return &g_array_index (self->pending, double, self->pending->len - n_columns);
}

void
gn_counter_pass_finish (GnCounterPass *self)
{
  if (self->pending->len > 0)
    pack_pending (self);
  g_clear_pointer (&self->pending, g_array_unref);
}

const char *
gn_counter_pass_get_name (const GnCounterPass *self)
{
  return self->name;
}

guint
gn_counter_pass_get_n_rows (const GnCounterPass *self)
{
  return self->n_rows;
}

gboolean
gn_counter_pass_has_gaps (const GnCounterPass *self)
{
  return self->has_gaps;
}

GPtrArray *
gn_counter_pass_get_columns (const GnCounterPass *self)
{
  return self->columns;
}

#define UNPACK(type)                                                                               \
  for (guint i = 0; i < n; i++)                                                                    \
  values[i] = base + ((const type *) from)[rows[i] % BLOCK_ROWS]

static void
unpack (const Block *block, guint column, const guint32 *rows, guint n, double *values)
{
  const Slice *slice = &block->slices[column];
  gconstpointer from = (const char *) block->bytes + slice->offset;
  double base = slice->base;

  if (slice->width == 1)
    UNPACK (guint8);
  else if (slice->width == 2)
    UNPACK (guint16);
  else if (slice->width == 4)
    UNPACK (guint32);
  else if (slice->width == 8)
    UNPACK (double);
  else
    for (guint i = 0; i < n; i++)
      values[i] = base;
}

gboolean
gn_counter_pass_read (const GnCounterPass *self, const char *name, const guint32 *rows,
                      guint n_rows, double *values)
{
  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (self->index, name));

  if (found == 0)
    return FALSE;

  while (n_rows > 0 && rows[n_rows - 1] >= self->n_rows)
    values[--n_rows] = NAN;
  for (guint start = 0, n; start < n_rows; start += n)
    {
      guint block = rows[start] / BLOCK_ROWS;

      n = MIN (BLOCK_ROWS, n_rows - start);
      while (rows[start + n - 1] / BLOCK_ROWS != block)
        n--;
      unpack (&g_array_index (self->blocks, Block, block), found - 1, rows + start, n,
              values + start);
    }
  return TRUE;
}
