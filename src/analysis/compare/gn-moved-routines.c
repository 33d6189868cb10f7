#include "config.h"

#include "analysis/compare/gn-moved-routines.h"

#include <string.h>

typedef struct
{
  guint32 line;
  const char *name;
} Definition;

/* Returns: (transfer full) (nullable): "FILE(NAME)", if @name holds that place */
static char *
dup_without_line (const char *name, const char *file, guint32 line)
{
  char place[sizeof ":4294967295("];
  gsize length = g_snprintf (place, sizeof place, ":%u(", line);

  if (!g_str_has_prefix (name, file) || !g_str_has_prefix (name + strlen (file), place))
    return NULL;
  return g_strconcat (file, name + strlen (file) + length - 1, NULL);
}

/* Returns: (transfer full): a GArray of Definition for each "FILE(NAME)" */
static GHashTable *
list_definitions (GnCallTree *tree)
{
  GHashTable *groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autofree guint8 *is_seen = g_new0 (guint8, gn_call_tree_get_n_strings (tree));

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree); node++)
    {
      Definition definition = { nodes[node].line, gn_call_tree_get_name (tree, node) };
      g_autofree char *key = NULL;
      GArray *group;

      if (nodes[node].file == GN_NONE || is_seen[nodes[node].name])
        continue;
      is_seen[nodes[node].name] = TRUE;
      key = dup_without_line (definition.name, gn_call_tree_get_string (tree, nodes[node].file),
                              definition.line);
      if (key == NULL)
        continue;
      group = g_hash_table_lookup (groups, key);
      if (group == NULL)
        g_hash_table_insert (groups, g_steal_pointer (&key),
                             group = g_array_new (FALSE, FALSE, sizeof (Definition)));
      g_array_append_val (group, definition);
    }
  return groups;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Definition *) a)->line, ((const Definition *) b)->line);
}

GHashTable *
gn_find_moved_routines (GnCallTree *base, GnCallTree *other)
{
  g_autoptr (GHashTable) before = list_definitions (base), after = list_definitions (other);
  GHashTable *moved = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, after);
  while (g_hash_table_iter_next (&iter, &key, &value))
    {
      GArray *from = value, *to = g_hash_table_lookup (before, key);

      if (to == NULL || to->len != from->len)
        continue;
      g_array_sort (from, compare_lines);
      g_array_sort (to, compare_lines);
      for (guint i = 0; i < from->len; i++)
        g_hash_table_insert (moved, (char *) g_array_index (from, Definition, i).name,
                             (char *) g_array_index (to, Definition, i).name);
    }
  return moved;
}
