#include "config.h"

#include "readers/hatchet/gn-hatchet-frame.h"

#include <glib/gi18n.h>

#include "io/gn-limits.h"
#include "readers/common/gn-json-values.h"

typedef struct
{
  GnFrame *frame;
  GnJson *json;
  GnStringPool *ids; /* of to_json's nodes; an id's number is the node's index */
  GArray *nids;      /* of the literal's nodes: a string, or GN_NONE */
} Reading;

static guint32
read_into (Reading *self, GnStringPool *pool)
{
  if (!gn_json_read_scalar (self->json))
    return GN_NONE;
  return gn_string_pool_intern (pool, self->json->text, self->json->length);
}

static GnFrameNode *
node_at (Reading *self, guint32 index)
{
  GnFrameNode blank = { GN_NONE, GN_NONE, GN_NONE, 0 };

  while (self->frame->nodes->len <= index)
    g_array_append_val (self->frame->nodes, blank);
  return &g_array_index (self->frame->nodes, GnFrameNode, index);
}

static void
read_unless_known (Reading *self, guint32 *string)
{
  if (*string == GN_NONE)
    *string = read_into (self, self->frame->strings);
}

/* Returns: whether the member that is due describes a node, and so has been read */
static gboolean
read_attribute (Reading *self, GnFrameNode *node)
{
  GnJson *json = self->json;

  if (gn_json_key_is (json, "name"))
    read_unless_known (self, &node->name);
  else if (gn_json_key_is (json, "file"))
    read_unless_known (self, &node->file);
  else if (gn_json_key_is (json, "module"))
    read_unless_known (self, &node->module);
  else if (gn_json_key_is (json, "line"))
    node->line = gn_json_read_line_number (json);
  else
    return FALSE;
  return TRUE;
}

static void
read_attributes (Reading *self, guint32 node)
{
  if (gn_json_try_object (self->json))
    while (gn_json_next_member (self->json))
      read_attribute (self, node_at (self, node));
}

static void
read_cell (Reading *self, GnFrameCell cell)
{
  GnJson *json = self->json;

  cell.column = gn_string_pool_intern (self->frame->columns, json->text, json->length);
  cell.value = gn_json_read_measurement (json);
  if (!isnan (cell.value))
    g_array_append_val (self->frame->cells, cell);
}

static void
read_literal_metrics (Reading *self, guint32 node)
{
  GnJson *json = self->json;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (!gn_json_key_is (json, "_hatchet_nid"))
      read_cell (self, (GnFrameCell){ .thread = GN_NONE, .node = node });
    else if (gn_json_read_scalar (json) && *json->text != '-')
      g_array_index (self->nids, guint32, node) =
          gn_string_pool_intern (self->ids, json->text, json->length);
}

static guint32
open_literal_node (Reading *self, GArray *open)
{
  guint32 node = self->frame->nodes->len, none = GN_NONE;

  node_at (self, node);
  g_array_append_val (self->nids, none);
  if (open->len > 0)
    {
      GnFrameEdge edge = { g_array_index (open, guint32, open->len - 1), node };

      g_array_append_val (self->frame->edges, edge);
    }
  gn_json_enter_object (self->json);
  return node;
}

static void
read_literal (Reading *self)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint32));
  GnJson *json = self->json;
  gboolean is_in_list = gn_json_enter_array (json);

  while (!gn_json_has_failed (json) && (is_in_list || open->len > 0))
    {
      guint32 node;

      if (is_in_list)
        {
          is_in_list = FALSE;
          if (!gn_json_next_item (json))
            continue;
          node = open_literal_node (self, open);
          g_array_append_val (open, node);
        }

      node = g_array_index (open, guint32, open->len - 1);
      if (!gn_json_next_member (json))
        {
          g_array_set_size (open, open->len - 1);
          is_in_list = TRUE;
        }
      else if (gn_json_key_is (json, "frame") || gn_json_key_is (json, "attributes"))
        read_attributes (self, node);
      else if (gn_json_key_is (json, "metrics"))
        read_literal_metrics (self, node);
      else if (!read_attribute (self, node_at (self, node)))
        is_in_list = gn_json_enter_list (json, "children");
    }
}

/* A literal writes a shared node out under each of its parents. What is repeated loses its cells
 * and edges to the first, and with them its place in the graph. */
static void
merge_repeated_nodes (Reading *self)
{
  GnFrame *frame = self->frame;
  g_autofree guint32 *firsts = g_new0 (guint32, gn_string_pool_get_size (self->ids));
  g_autofree guint32 *originals = g_new0 (guint32, frame->nodes->len);
  guint n_kept = 0;

  for (guint32 node = frame->nodes->len; node-- > 0;)
    if (g_array_index (self->nids, guint32, node) != GN_NONE)
      firsts[g_array_index (self->nids, guint32, node)] = node;
  for (guint32 node = 0; node < frame->nodes->len; node++)
    {
      guint32 nid = g_array_index (self->nids, guint32, node);

      originals[node] =
          nid != GN_NONE && node_at (self, firsts[nid])->name == node_at (self, node)->name
              ? firsts[nid]
              : node;
    }

  for (guint i = 0; i < frame->edges->len; i++)
    {
      GnFrameEdge *edge = &g_array_index (frame->edges, GnFrameEdge, i);

      *edge = (GnFrameEdge){ originals[edge->parent], originals[edge->child] };
    }
  for (guint i = 0; i < frame->cells->len; i++)
    {
      GnFrameCell cell = g_array_index (frame->cells, GnFrameCell, i);

      if (originals[cell.node] == cell.node)
        g_array_index (frame->cells, GnFrameCell, n_kept++) = cell;
    }
  g_array_set_size (frame->cells, n_kept);
}

static guint32
read_node_id (Reading *self)
{
  guint32 node = read_into (self, self->ids);

  if (node == GN_NONE)
    gn_json_refuse (self->json, _ ("Expected a node’s id"));
  else
    node_at (self, node);
  return node;
}

static void
read_graph (Reading *self)
{
  GnJson *json = self->json;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    {
      guint32 node = gn_string_pool_intern (self->ids, json->text, json->length);

      node_at (self, node);
      gn_json_enter_object (json);
      while (gn_json_next_member (json))
        if (gn_json_key_is (json, "data"))
          read_attributes (self, node);
        else if (gn_json_enter_list (json, "children"))
          while (gn_json_next_item (json))
            {
              GnFrameEdge edge = { node, read_node_id (self) };

              g_array_append_val (self->frame->edges, edge);
            }
    }
}

static void
read_row (Reading *self)
{
  GnJson *json = self->json;
  GArray *cells = self->frame->cells;
  GnFrameCell where = { GN_NONE, 0, GN_NONE, GN_NONE };
  GnFrameNode described = { GN_NONE, GN_NONE, GN_NONE, 0 }, *node;
  guint first = cells->len;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "node"))
      where.node = read_node_id (self);
    else if (gn_json_key_is (json, "profile"))
      where.profile = read_into (self, self->frame->profiles);
    else if (gn_json_key_is (json, "rank"))
      where.rank = gn_json_read_uint64 (json, GN_MAX_RANKS - 1);
    else if (gn_json_key_is (json, "thread"))
      where.thread = gn_json_read_uint64 (json, GN_MAX_RANKS - 1);
    else if (!gn_json_key_is (json, "nid") && *json->text != '_' &&
             !read_attribute (self, &described))
      read_cell (self, where);

  if (where.node == GN_NONE)
    {
      gn_json_refuse (json, _ ("A row does not name its node"));
      return;
    }
  if (where.profile == GN_NONE)
    where.profile = gn_string_pool_intern (self->frame->profiles, "", 0);
  for (guint i = first; i < cells->len; i++)
    {
      GnFrameCell *cell = &g_array_index (cells, GnFrameCell, i);

      *cell = (GnFrameCell){ where.profile, where.rank,   where.thread,
                             where.node,    cell->column, cell->value };
    }

  node = node_at (self, where.node);
  node->name = node->name != GN_NONE ? node->name : described.name;
  node->module = node->module != GN_NONE ? node->module : described.module;
  node->file = node->file != GN_NONE ? node->file : described.file;
  node->line = node->line != 0 ? node->line : described.line;
}

static void
read_metadata (Reading *self)
{
  GnJson *json = self->json;
  GArray *facts = self->frame->facts;
  guint first = facts->len;
  guint32 profile = GN_NONE;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "profile"))
      profile = read_into (self, self->frame->profiles);
    else
      {
        GnFrameFact fact = { .key = gn_string_pool_intern (self->frame->strings, json->text,
                                                           json->length) };

        fact.value = read_into (self, self->frame->strings);
        if (fact.value != GN_NONE && json->length > 0)
          g_array_append_val (facts, fact);
      }
  for (guint i = first; i < facts->len; i++)
    g_array_index (facts, GnFrameFact, i).profile = profile;
}

static void
read_titles (Reading *self)
{
  GnJson *json = self->json;

  if (gn_json_try_object (json))
    while (gn_json_next_member (json))
      {
        char *profile = g_strdup (json->text);

        g_hash_table_insert (self->frame->titles, profile, gn_json_dup_scalar (json));
      }
}

static void
read_object_form (Reading *self)
{
  GnJson *json = self->json;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "profile_mapping"))
      read_titles (self);
    else if (gn_json_key_is (json, "metadata"))
      {
        if (gn_json_try_array (json))
          while (gn_json_next_item (json))
            read_metadata (self);
      }
    else if (gn_json_enter_list (json, "graph"))
      while (gn_json_next_item (json))
        read_graph (self);
    else if (gn_json_enter_list (json, "dataframe"))
      while (gn_json_next_item (json))
        read_row (self);
    else if (gn_json_enter_list (json, "inclusive_metrics"))
      while (gn_json_next_item (json))
        g_hash_table_add (self->frame->inclusive, g_strdup (gn_json_read_string (json)));
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const GnFrameEdge *left = a, *right = b;

  if (left->parent != right->parent)
    return GN_COMPARE (left->parent, right->parent);
  return GN_COMPARE (left->child, right->child);
}

static int
compare_profiles (gconstpointer a, gconstpointer b)
{
  const GnFrameCell *left = a, *right = b;

  return GN_COMPARE (left->profile, right->profile);
}

static void
put_in_order (GnFrame *self)
{
  GnFrameEdge *edges = &g_array_index (self->edges, GnFrameEdge, 0);
  guint n_kept = 0;

  g_array_sort (self->edges, compare_edges);
  for (guint i = 0; i < self->edges->len; i++)
    if (i == 0 || compare_edges (&edges[i], &edges[n_kept - 1]) != 0)
      edges[n_kept++] = edges[i];
  g_array_set_size (self->edges, n_kept);

  if (gn_string_pool_get_size (self->profiles) == 0)
    gn_string_pool_intern (self->profiles, "", 0);
  if (gn_string_pool_get_size (self->profiles) > 1)
    g_array_sort (self->cells, compare_profiles);
}

GnFrame *
gn_frame_read (GnSource *source, GError **error)
{
  g_autoptr (GnFrame) frame = g_new0 (GnFrame, 1);
  g_autoptr (GnJson) json = gn_json_new (source);
  g_autoptr (GnStringPool) ids = gn_string_pool_new ();
  g_autoptr (GArray) nids = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reading self = { frame, json, ids, nids };
  gboolean is_literal = gn_json_peek (json) == GN_JSON_ARRAY;

  frame->strings = gn_string_pool_new ();
  frame->columns = gn_string_pool_new ();
  frame->profiles = gn_string_pool_new ();
  frame->inclusive = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  frame->titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  frame->nodes = g_array_new (FALSE, FALSE, sizeof (GnFrameNode));
  frame->edges = g_array_sized_new (FALSE, FALSE, sizeof (GnFrameEdge), 1);
  frame->cells = g_array_new (FALSE, FALSE, sizeof (GnFrameCell));
  frame->facts = g_array_new (FALSE, FALSE, sizeof (GnFrameFact));

  if (is_literal)
    read_literal (&self);
  else
    read_object_form (&self);
  gn_json_expect_end (json);
  if (!gn_json_check (json, error))
    return NULL;

  if (is_literal)
    merge_repeated_nodes (&self);
  put_in_order (frame);
  return g_steal_pointer (&frame);
}

void
gn_frame_free (GnFrame *self)
{
  gn_string_pool_free (self->strings);
  gn_string_pool_free (self->columns);
  gn_string_pool_free (self->profiles);
  g_hash_table_unref (self->inclusive);
  g_hash_table_unref (self->titles);
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_array_unref (self->cells);
  g_array_unref (self->facts);
  g_free (self);
}
