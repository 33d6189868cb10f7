#include "config.h"

#include "app/table/gn-open-rows.h"

#include "model/tree/gn-routine-name.h"

/* How far the heaviest path is opened, so that the first look shows where the time went. */
#define MAX_OPENED_LEVELS 8

#define FNV_BASIS G_GUINT64_CONSTANT (14695981039346656037)
#define FNV_PRIME G_GUINT64_CONSTANT (1099511628211)

typedef enum
{
  UNTOUCHED,
  OPEN,
  CLOSED,
} State;

struct _GnOpenRows
{
  GnCallTree *tree;    /* nullable */
  guint8 *states;      /* by node */
  guint64 *paths;      /* by node: a hash, as the paths of a deep tree would not fit in memory */
  GHashTable *earlier; /* from such a hash to the state that it had in the trees before */
  guint64 root;
};

static guint64
hash_name (const char *name)
{
  guint64 hash = FNV_BASIS;

  for (gsize i = 0, length = gn_routine_name_measure (name); i < length; i++)
    hash = (hash ^ (guchar) name[i]) * FNV_PRIME;
  return hash;
}

static void
leave_tree (GnOpenRows *self)
{
  for (guint32 node = 0; self->tree != NULL && node < gn_call_tree_get_n_nodes (self->tree); node++)
    if (self->states[node] != UNTOUCHED)
      g_hash_table_insert (self->earlier, g_memdup2 (&self->paths[node], sizeof (guint64)),
                           GUINT_TO_POINTER (self->states[node]));
  g_clear_object (&self->tree);
  g_clear_pointer (&self->states, g_free);
  g_clear_pointer (&self->paths, g_free);
}

static void
enter_tree (GnOpenRows *self, GnCallTree *tree)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  g_autofree guint64 *names = g_new0 (guint64, gn_call_tree_get_n_strings (tree));

  self->tree = g_object_ref (tree);
  self->states = g_new0 (guint8, n_nodes);
  self->paths = g_new (guint64, n_nodes);
  self->paths[GN_TREE_TOP] = FNV_BASIS;
  self->states[GN_TREE_TOP] = OPEN;

  for (guint32 node = GN_TREE_TOP + 1; node < n_nodes; node++)
    {
      guint64 *name = &names[nodes[node].name];

      if (*name == 0)
        *name = hash_name (gn_call_tree_get_name (tree, node));
      self->paths[node] = self->paths[nodes[node].parent] * FNV_PRIME + *name;
      if (nodes[node].end > node + 1)
        self->states[node] =
            GPOINTER_TO_UINT (g_hash_table_lookup (self->earlier, &self->paths[node]));
    }
}

static void
open_heaviest_path (GnOpenRows *self, GnTreeValues *values, guint32 node)
{
  self->states[node] = OPEN;
  for (guint level = 0; level < MAX_OPENED_LEVELS && self->states[node] != CLOSED; level++)
    {
      guint32 n_children;
      const guint32 *children = gn_tree_values_get_children (values, node, &n_children);

      self->states[node] = OPEN;
      if (n_children == 0 || !(values->inclusive[children[0]] >= values->inclusive[node] / 2))
        break;
      node = children[0];
    }
}

GnOpenRows *
gn_open_rows_new (void)
{
  GnOpenRows *self = g_new0 (GnOpenRows, 1);

  self->earlier = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
gn_open_rows_free (GnOpenRows *self)
{
  leave_tree (self);
  g_hash_table_unref (self->earlier);
  g_free (self);
}

gboolean
gn_open_rows_set_tree (GnOpenRows *self, GnTreeValues *values, guint32 root)
{
  gboolean is_other_root;

  if (values == NULL || values->tree != self->tree)
    leave_tree (self);
  if (values == NULL)
    return TRUE;
  if (self->tree == NULL)
    enter_tree (self, values->tree);

  is_other_root = self->paths[root] != self->root;
  self->root = self->paths[root];
  if (is_other_root)
    open_heaviest_path (self, values, root);
  return is_other_root;
}

gboolean
gn_open_rows_get (const GnOpenRows *self, guint32 node)
{
  return self->states[node] == OPEN;
}

void
gn_open_rows_set (GnOpenRows *self, guint32 node, gboolean is_open)
{
  self->states[node] = is_open ? OPEN : CLOSED;
}
