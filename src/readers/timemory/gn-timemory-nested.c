/* The tree layout, in which each region holds its callees. */

#include "config.h"

#include "readers/timemory/gn-timemory-parser.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/gn-limits.h"

static void
read_threads (GnTimemoryParser *self, GnTimemoryRow *row)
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
read_node (GnTimemoryParser *self, guint32 index)
{
  GnJson *json = self->json;
  GnTimemoryRow row =
      gn_timemory_parser_new_row (self, gn_timemory_parser_get_row (self, index)->parent,
                                  gn_timemory_parser_get_row (self, index)->rank);
  gboolean is_placeholder = FALSE, has_prefix = FALSE;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "hash"))
      is_placeholder = gn_json_read_double (json) == 0;
    else if (gn_json_key_is (json, "prefix"))
      {
        has_prefix = TRUE;
        row.label = gn_timemory_parser_intern_label (self, gn_json_read_string (json));
      }
    else if (gn_json_key_is (json, "tid"))
      read_threads (self, &row);
    else if (gn_json_key_is (json, "depth"))
      row.depth = gn_timemory_read_depth (json);
    else if (gn_json_key_is (json, "inclusive") && gn_json_enter_object (json))
      while (gn_json_next_member (json))
        gn_timemory_parser_read_measurement (self, &row);

  if (is_placeholder)
    row.label = GN_NONE;
  else if (!has_prefix)
    gn_json_refuse (json, _ ("A region has no “prefix”"));
  /* Where threads were merged, "laps" is that of only one of them. */
  if (row.n_threads > 1 && row.n_values > 0)
    row.calls = fmax (row.calls, gn_timemory_parser_get_value (self, &row, 0)->stats.count);
  if (!gn_json_has_failed (json))
    *gn_timemory_parser_get_row (self, index) = row;
}

static guint32
open_item (GnTimemoryParser *self, guint32 parent, guint32 rank)
{
  GnTimemoryRow row = gn_timemory_parser_new_row (self, parent, rank);

  gn_json_enter_object (self->json);
  g_array_append_val (self->layout->rows, row);
  return self->layout->rows->len - 1;
}

/* Reads an item with all its descendants. The rows' parents serve as the stack. */
static void
read_root (GnTimemoryParser *self, guint32 rank)
{
  GnJson *json = self->json;
  guint32 current = open_item (self, GN_NONE, rank);

  while (current != GN_NONE && !gn_json_has_failed (json))
    {
      gboolean in_children = FALSE;

      if (!gn_json_next_member (json))
        {
          current = gn_timemory_parser_get_row (self, current)->parent;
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
settle_parents (GnTimemoryParser *self)
{
  for (guint32 i = 0; i < self->layout->rows->len; i++)
    {
      GnTimemoryRow *row = gn_timemory_parser_get_row (self, i);

      while (row->parent != GN_NONE)
        {
          const GnTimemoryRow *parent = gn_timemory_parser_get_row (self, row->parent);

          if (parent->label != GN_NONE &&
              (row->label == GN_NONE || parent->depth == GN_TIMEMORY_NO_DEPTH ||
               row->depth > parent->depth))
            break;
          self->layout->has_flat_scope |= parent->label != GN_NONE;
          row->parent = parent->parent;
        }
    }
}

GnTimemoryLayout *
gn_timemory_read_tree_layout (GnJson *json, GnStringPool *labels)
{
  GnTimemoryParser self = gn_timemory_parser_start (json, labels);

  gn_json_enter_array (json);
  for (guint32 rank = 0; gn_json_next_item (json) && gn_timemory_parser_add_rank (&self, rank);
       rank++)
    {
      if (gn_json_peek (json) == GN_JSON_OBJECT)
        read_root (&self, rank);
      else if (gn_json_enter_array (json))
        while (gn_json_next_item (json))
          read_root (&self, rank);
      gn_timemory_parser_end_rank (&self);
    }
  settle_parents (&self);
  return gn_timemory_parser_finish (&self);
}
