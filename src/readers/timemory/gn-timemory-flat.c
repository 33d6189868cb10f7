/* The flat layout: a list of regions for each rank, whose callers follow from depths and hashes. */

#include "config.h"

#include "readers/timemory/gn-timemory-parser.h"

#include <glib/gi18n.h>

#include "io/gn-limits.h"
#include "readers/timemory/gn-timemory-label.h"

/* Finds the parents of one rank's flat rows, which a merge leaves out of order. */
typedef struct
{
  GHashTable *by_path; /* PathKey -> the latest such row */
  GArray *by_depth;    /* guint32: likewise */
} Parents;

typedef struct
{
  guint64 rolling_hash;
  guint32 depth;
} PathKey;

static guint
path_key_hash (gconstpointer data)
{
  const PathKey *key = data;

  return key->rolling_hash ^ (key->rolling_hash >> 32) ^ key->depth;
}

static gboolean
path_key_equal (gconstpointer a, gconstpointer b)
{
  const PathKey *x = a, *y = b;

  return x->rolling_hash == y->rolling_hash && x->depth == y->depth;
}

/* Returns: the parent of row @index, which later rows can then find as theirs */
static guint32
link_row (Parents *parents, guint32 index, guint32 depth, guint64 hash, guint64 rolling_hash)
{
  PathKey above = { rolling_hash - hash, depth - 1 };
  guint level = MIN (depth, parents->by_depth->len);
  guint32 parent = level > 0 ? g_array_index (parents->by_depth, guint32, level - 1) : GN_NONE;
  gpointer found;

  if (hash != 0)
    {
      PathKey *key = g_new (PathKey, 1);

      if (depth > 0 && g_hash_table_lookup_extended (parents->by_path, &above, NULL, &found))
        parent = GPOINTER_TO_UINT (found);
      *key = (PathKey){ rolling_hash, depth };
      g_hash_table_insert (parents->by_path, key, GUINT_TO_POINTER (index));
    }
  if (level == parents->by_depth->len)
    g_array_set_size (parents->by_depth, level + 1);
  g_array_index (parents->by_depth, guint32, level) = index;
  return parent;
}

/* Flat scope stores its regions inside the first root, whose hash is then part of their rolling
 * one. */
static gboolean
is_stored_in_root (Parents *parents, guint32 depth, guint64 hash, guint64 rolling_hash)
{
  return depth == 0 && hash != 0 && rolling_hash != 0 && rolling_hash != hash &&
         g_hash_table_contains (parents->by_path, &(PathKey){ rolling_hash - hash, 0 });
}

/* Without hashes, only a region with a caller shows that callers were recorded. */
static gboolean
has_only_roots (GnTimemoryParser *self)
{
  gboolean has_siblings = FALSE;

  for (guint32 i = 0; i < self->layout->rows->len; i++)
    {
      const GnTimemoryRow *row = gn_timemory_parser_get_row (self, i);
      const guint32 *threads = (gconstpointer) self->layout->threads->data;

      if (row->depth > 0)
        return FALSE;
      has_siblings |= i > 0 && row->rank == row[-1].rank && row->label != row[-1].label &&
                      (row->n_threads == 0 || row[-1].n_threads == 0 ||
                       threads[row->first_thread] == threads[row[-1].first_thread]);
    }
  return has_siblings;
}

static void
read_flat_prefix (GnTimemoryParser *self, GnTimemoryRow *row)
{
  GnTimemoryIds ids;

  row->label = gn_timemory_parser_intern_label (
      self, gn_timemory_split_prefix (gn_json_read_string (self->json), &ids));
  self->layout->has_ids |= ids.n_ids > 0;
  self->layout->has_rank_ranges |= ids.has_range;
  if (ids.n_ids == 2 || ids.has_range)
    row->rank = ids.ids[0];
  self->layout->has_ranks_in_ids |= row->rank != GN_NONE;
  /* A lone id passes for a thread until the whole metric is known. */
  if (ids.n_ids > (ids.has_range ? 1 : 0))
    {
      row->first_thread = self->layout->threads->len;
      row->n_threads = 1;
      g_array_append_val (self->layout->threads, ids.ids[ids.n_ids - 1]);
    }
}

static void
read_flat_row (GnTimemoryParser *self, Parents *parents)
{
  GnJson *json = self->json;
  GnTimemoryRow row = gn_timemory_parser_new_row (self, GN_NONE, GN_NONE);
  guint64 hash = 0, rolling_hash = 0;
  gboolean has_prefix = FALSE;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "hash"))
      hash = gn_json_read_uint64 (json, G_MAXUINT64);
    else if (gn_json_key_is (json, "rolling_hash"))
      rolling_hash = gn_json_read_uint64 (json, G_MAXUINT64);
    else if (gn_json_key_is (json, "depth"))
      row.depth = gn_timemory_read_depth (json);
    else if (gn_json_key_is (json, "prefix"))
      {
        has_prefix = TRUE;
        read_flat_prefix (self, &row);
      }
    else
      gn_timemory_parser_read_measurement (self, &row);

  if (!has_prefix || row.depth == GN_TIMEMORY_NO_DEPTH)
    gn_json_refuse (json, _ ("A row lacks its “prefix” or “depth”"));
  if (gn_json_has_failed (json))
    return;
  self->has_hashes |= rolling_hash != 0;
  self->layout->has_flat_scope |= is_stored_in_root (parents, row.depth, hash, rolling_hash);
  row.parent = link_row (parents, self->layout->rows->len, row.depth, hash, rolling_hash);
  if (row.parent != GN_NONE && gn_timemory_parser_get_row (self, row.parent)->label == GN_NONE)
    row.parent = gn_timemory_parser_get_row (self, row.parent)->parent;
  g_array_append_val (self->layout->rows, row);
}

static void
read_flat_rank (GnTimemoryParser *self)
{
  g_autoptr (GHashTable) by_path =
      g_hash_table_new_full (path_key_hash, path_key_equal, g_free, NULL);
  g_autoptr (GArray) by_depth = g_array_new (FALSE, FALSE, sizeof (guint32));
  GnJson *json = self->json;
  guint32 first = self->layout->rows->len;
  guint32 rank = self->layout->ranks->len;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "rank"))
      rank = gn_json_read_uint64 (json, GN_MAX_RANKS - 1);
    else if (gn_json_key_is (json, "graph") && gn_json_enter_array (json))
      while (gn_json_next_item (json))
        read_flat_row (self, &(Parents){ by_path, by_depth });

  for (guint32 i = first; i < self->layout->rows->len; i++)
    if (gn_timemory_parser_get_row (self, i)->rank == GN_NONE)
      gn_timemory_parser_get_row (self, i)->rank = rank;
  gn_timemory_parser_add_rank (self, first < self->layout->rows->len
                                         ? gn_timemory_parser_get_row (self, first)->rank
                                         : rank);
}

GnTimemoryLayout *
gn_timemory_read_flat_layout (GnJson *json, GnStringPool *labels)
{
  GnTimemoryParser self = gn_timemory_parser_start (json, labels);

  gn_json_enter_array (json);
  while (gn_json_next_item (json))
    {
      read_flat_rank (&self);
      gn_timemory_parser_end_rank (&self);
    }
  self.layout->has_flat_scope |= !self.has_hashes && has_only_roots (&self);
  return gn_timemory_parser_finish (&self);
}
