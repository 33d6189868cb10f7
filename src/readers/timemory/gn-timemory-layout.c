/* The two ways in which timemory stores a call tree, both read into rows. */

#include "config.h"

#include "readers/timemory/gn-timemory-file.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/gn-limits.h"
#include "readers/timemory/gn-timemory-label.h"

#define PLACEHOLDER_LABEL "unknown-hash=0"
#define MAX_PARTS 4096

typedef struct
{
  GnJson *json;
  GnStringPool *labels;
  GnTimemoryLayout *layout;
  guint n_whole_rows, n_whole_ranks; /* up to the last rank that was read to its end */
  gboolean has_hashes;
} Parser;

static Parser
parser_start (GnJson *json, GnStringPool *labels)
{
  GnTimemoryLayout *layout = g_new0 (GnTimemoryLayout, 1);

  layout->rows = g_array_new (FALSE, FALSE, sizeof (GnTimemoryRow));
  layout->values = g_array_new (FALSE, FALSE, sizeof (GnTimemoryValue));
  layout->threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  layout->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  return (Parser){ json, labels, layout };
}

void
gn_timemory_layout_free (GnTimemoryLayout *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->values);
  g_array_unref (self->threads);
  g_array_unref (self->ranks);
  g_free (self);
}

static void
end_rank (Parser *self)
{
  if (gn_json_has_failed (self->json))
    return;
  self->n_whole_rows = self->layout->rows->len;
  self->n_whole_ranks = self->layout->ranks->len;
}

/* Half a rank would skew every mean, so it is kept only if there is no whole one. */
static GnTimemoryLayout *
parser_finish (Parser *self)
{
  self->layout->is_whole = !gn_json_has_failed (self->json);
  if (self->n_whole_rows > 0)
    {
      g_array_set_size (self->layout->rows, self->n_whole_rows);
      g_array_set_size (self->layout->ranks, self->n_whole_ranks);
    }
  return self->layout;
}

static GnTimemoryRow *
row_at (Parser *self, guint32 index)
{
  return &g_array_index (self->layout->rows, GnTimemoryRow, index);
}

static GnTimemoryRow
new_row (Parser *self, guint32 parent, guint32 rank)
{
  return (GnTimemoryRow){
    .parent = parent,
    .label = GN_NONE,
    .depth = GN_TIMEMORY_NO_DEPTH,
    .rank = rank,
    .first_value = self->layout->values->len,
    .calls = NAN,
  };
}

static double
read_finite (GnJson *json)
{
  double value = gn_json_read_double (json);

  return isfinite (value) ? value : NAN;
}

/* The values of the row that is being read are the last ones, so they can still grow. */
static GnTimemoryValue *
value_at (Parser *self, GnTimemoryRow *row, guint part)
{
  static const GnTimemoryValue missing = { NAN, { 0, NAN, NAN, NAN, NAN } };

  for (; row->n_values <= part; row->n_values++)
    g_array_append_val (self->layout->values, missing);
  return &g_array_index (self->layout->values, GnTimemoryValue, row->first_value + part);
}

/* Reads a number, or an array or object of them, into the field at @offset of each part. */
static void
read_parts (Parser *self, GnTimemoryRow *row, glong offset)
{
  GnJson *json = self->json;
  gboolean is_object = gn_json_try_object (json);
  guint part = 0;

  if (!is_object && !gn_json_try_array (json))
    {
      G_STRUCT_MEMBER (double, value_at (self, row, 0), offset) = read_finite (json);
      return;
    }
  while (is_object ? gn_json_next_member (json) : gn_json_next_item (json))
    if (part == MAX_PARTS)
      gn_json_fail (json, GN_INPUT_ERROR_LIMIT, _ ("A metric has more than %d parts"), MAX_PARTS);
    else if (!is_object || !gn_json_key_is (json, "cereal_class_version"))
      G_STRUCT_MEMBER (double, value_at (self, row, part++), offset) = read_finite (json);
}

static void
read_entry (Parser *self, GnTimemoryRow *row)
{
  GnJson *json = self->json;
  double raw = 0;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "repr_data"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, total));
    else if (gn_json_key_is (json, "laps"))
      row->calls = read_finite (json);
    else if (self->layout->raw_per_unit == 0 && gn_json_key_is (json, "accum") &&
             gn_json_peek (json) == GN_JSON_NUMBER)
      raw = read_finite (json);

  if (raw > 0 && value_at (self, row, 0)->total > 0)
    self->layout->raw_per_unit = raw / value_at (self, row, 0)->total;
}

static void
read_stats (Parser *self, GnTimemoryRow *row)
{
  GnJson *json = self->json;
  double count = 0;

  if (!gn_json_try_object (json))
    return;
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "count"))
      count = read_finite (json);
    else if (gn_json_key_is (json, "min"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.min));
    else if (gn_json_key_is (json, "max"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.max));
    else if (gn_json_key_is (json, "mean"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.mean));
    else if (gn_json_key_is (json, "stddev"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.stddev));

  for (guint part = 0; part < row->n_values; part++)
    value_at (self, row, part)->stats.count = count > 0 ? count : 0;
}

/* Reads the current member if it is one that both layouts have. */
static void
read_measurement (Parser *self, GnTimemoryRow *row)
{
  if (gn_json_key_is (self->json, "entry"))
    read_entry (self, row);
  else if (gn_json_key_is (self->json, "stats"))
    read_stats (self, row);
}

static guint32
intern_label (Parser *self, const char *label)
{
  if (strcmp (label, PLACEHOLDER_LABEL) == 0)
    return GN_NONE;
  return gn_string_pool_intern (self->labels, label, strlen (label));
}

static guint32
read_depth (GnJson *json)
{
  double depth = gn_json_read_double (json);

  return depth >= 0 && depth < GN_TIMEMORY_NO_DEPTH ? (guint32) depth : GN_TIMEMORY_NO_DEPTH;
}

static void
read_threads (Parser *self, GnTimemoryRow *row)
{
  GArray *threads = self->layout->threads;
  gboolean is_list = gn_json_try_array (self->json);

  row->first_thread = threads->len;
  while (is_list ? gn_json_next_item (self->json) : threads->len == row->first_thread)
    {
      guint32 thread = gn_json_read_uint64 (self->json, GN_MAX_RANKS - 1);

      g_array_append_val (threads, thread);
    }
  row->n_threads = threads->len - row->first_thread;
  if (row->n_threads > 1)
    qsort (&g_array_index (threads, guint32, row->first_thread), row->n_threads, sizeof (guint32),
           gn_compare_ids);
}

static void
read_node (Parser *self, guint32 index)
{
  GnJson *json = self->json;
  GnTimemoryRow row = new_row (self, row_at (self, index)->parent, row_at (self, index)->rank);
  gboolean is_placeholder = FALSE, has_prefix = FALSE;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "hash"))
      is_placeholder = gn_json_read_double (json) == 0;
    else if (gn_json_key_is (json, "prefix"))
      {
        has_prefix = TRUE;
        row.label = intern_label (self, gn_json_read_string (json));
      }
    else if (gn_json_key_is (json, "tid"))
      read_threads (self, &row);
    else if (gn_json_key_is (json, "depth"))
      row.depth = read_depth (json);
    else if (gn_json_key_is (json, "inclusive") && gn_json_enter_object (json))
      while (gn_json_next_member (json))
        read_measurement (self, &row);

  if (is_placeholder)
    row.label = GN_NONE;
  else if (!has_prefix)
    gn_json_refuse (json, _ ("A region has no “prefix”"));
  /* Where threads were merged, "laps" is that of only one of them. */
  if (row.n_threads > 1 && row.n_values > 0)
    row.calls = fmax (row.calls, value_at (self, &row, 0)->stats.count);
  if (!gn_json_has_failed (json))
    *row_at (self, index) = row;
}

static guint32
open_item (Parser *self, guint32 parent, guint32 rank)
{
  GnTimemoryRow row = new_row (self, parent, rank);

  gn_json_enter_object (self->json);
  g_array_append_val (self->layout->rows, row);
  return self->layout->rows->len - 1;
}

/* Reads an item with all its descendants. The rows' parents serve as the stack. */
static void
read_root (Parser *self, guint32 rank)
{
  GnJson *json = self->json;
  guint32 current = open_item (self, GN_NONE, rank);

  while (current != GN_NONE && !gn_json_has_failed (json))
    {
      gboolean in_children = FALSE;

      if (!gn_json_next_member (json))
        {
          current = row_at (self, current)->parent;
          in_children = current != GN_NONE;
        }
      else if (gn_json_key_is (json, "node"))
        read_node (self, current);
      else if (gn_json_key_is (json, "children"))
        in_children = gn_json_enter_array (json);

      if (in_children && gn_json_next_item (json))
        current = open_item (self, current, rank);
    }
}

/* Lifts the children of placeholders, and the "children" of flat scope, which are no deeper than
 * the item that they are stored in. */
static void
settle_parents (Parser *self)
{
  for (guint32 i = 0; i < self->layout->rows->len; i++)
    {
      GnTimemoryRow *row = row_at (self, i);

      while (row->parent != GN_NONE)
        {
          const GnTimemoryRow *parent = row_at (self, row->parent);

          if (parent->label != GN_NONE &&
              (row->label == GN_NONE || parent->depth == GN_TIMEMORY_NO_DEPTH ||
               row->depth > parent->depth))
            break;
          self->layout->has_flat_scope |= parent->label != GN_NONE;
          row->parent = parent->parent;
        }
    }
}

static gboolean
add_rank (Parser *self, guint32 rank)
{
  if (self->layout->ranks->len == GN_MAX_RANKS)
    gn_json_fail (self->json, GN_INPUT_ERROR_LIMIT, _ ("There are more than %d ranks"),
                  GN_MAX_RANKS);
  g_array_append_val (self->layout->ranks, rank);
  return !gn_json_has_failed (self->json);
}

GnTimemoryLayout *
gn_timemory_read_tree_layout (GnJson *json, GnStringPool *labels)
{
  Parser self = parser_start (json, labels);

  gn_json_enter_array (json);
  for (guint32 rank = 0; gn_json_next_item (json) && add_rank (&self, rank); rank++)
    {
      if (gn_json_peek (json) == GN_JSON_OBJECT)
        read_root (&self, rank);
      else if (gn_json_enter_array (json))
        while (gn_json_next_item (json))
          read_root (&self, rank);
      end_rank (&self);
    }
  settle_parents (&self);
  return parser_finish (&self);
}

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
has_only_roots (Parser *self)
{
  gboolean has_siblings = FALSE;

  for (guint32 i = 0; i < self->layout->rows->len; i++)
    {
      const GnTimemoryRow *row = row_at (self, i);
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
read_flat_prefix (Parser *self, GnTimemoryRow *row)
{
  GnTimemoryIds ids;

  row->label =
      intern_label (self, gn_timemory_split_prefix (gn_json_read_string (self->json), &ids));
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
read_flat_row (Parser *self, Parents *parents)
{
  GnJson *json = self->json;
  GnTimemoryRow row = new_row (self, GN_NONE, GN_NONE);
  guint64 hash = 0, rolling_hash = 0;
  gboolean has_prefix = FALSE;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "hash"))
      hash = gn_json_read_uint64 (json, G_MAXUINT64);
    else if (gn_json_key_is (json, "rolling_hash"))
      rolling_hash = gn_json_read_uint64 (json, G_MAXUINT64);
    else if (gn_json_key_is (json, "depth"))
      row.depth = read_depth (json);
    else if (gn_json_key_is (json, "prefix"))
      {
        has_prefix = TRUE;
        read_flat_prefix (self, &row);
      }
    else
      read_measurement (self, &row);

  if (!has_prefix || row.depth == GN_TIMEMORY_NO_DEPTH)
    gn_json_refuse (json, _ ("A row lacks its “prefix” or “depth”"));
  if (gn_json_has_failed (json))
    return;
  self->has_hashes |= rolling_hash != 0;
  self->layout->has_flat_scope |= is_stored_in_root (parents, row.depth, hash, rolling_hash);
  row.parent = link_row (parents, self->layout->rows->len, row.depth, hash, rolling_hash);
  if (row.parent != GN_NONE && row_at (self, row.parent)->label == GN_NONE)
    row.parent = row_at (self, row.parent)->parent;
  g_array_append_val (self->layout->rows, row);
}

static void
read_flat_rank (Parser *self)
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
    if (row_at (self, i)->rank == GN_NONE)
      row_at (self, i)->rank = rank;
  add_rank (self, first < self->layout->rows->len ? row_at (self, first)->rank : rank);
}

GnTimemoryLayout *
gn_timemory_read_flat_layout (GnJson *json, GnStringPool *labels)
{
  Parser self = parser_start (json, labels);

  gn_json_enter_array (json);
  while (gn_json_next_item (json))
    {
      read_flat_rank (&self);
      end_rank (&self);
    }
  self.layout->has_flat_scope |= !self.has_hashes && has_only_roots (&self);
  return parser_finish (&self);
}
