#include "config.h"

#include "analysis/tree/gn-tree-copy.h"

#include "model/tree/gn-routine-name.h"

static guint32
copy_string (GnTreeBuilder *builder, GnCallTree *tree, guint32 id)
{
  return gn_tree_builder_intern (builder, gn_call_tree_get_string (tree, id), -1);
}

void
gn_copy_node_origin (GnTreeBuilder *builder, guint32 copy, GnCallTree *tree, guint32 node)
{
  const GnNode *about = &gn_call_tree_get_nodes (tree)[node];

  if (about->file != GN_NONE)
    gn_tree_builder_set_source (builder, copy, copy_string (builder, tree, about->file),
                                about->line);
  if (about->module != GN_NONE)
    gn_tree_builder_set_module (builder, copy, copy_string (builder, tree, about->module));
}

guint32 *
gn_unite_tree (GnTreeBuilder *builder, GnCallTree *tree, GHashTable *renames)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 *united = g_new0 (guint32, gn_call_tree_get_n_nodes (tree));
  g_autofree guint32 *names = g_new0 (guint32, gn_call_tree_get_n_strings (tree));

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree); node++)
    {
      const char *name = gn_call_tree_get_name (tree, node);
      guint32 *id = &names[nodes[node].name];

      if (*id == 0 && renames != NULL && g_hash_table_contains (renames, name))
        name = g_hash_table_lookup (renames, name);
      if (*id == 0)
        *id = gn_tree_builder_intern (builder, name, (gssize) gn_routine_name_measure (name));
      united[node] = gn_tree_builder_child (builder, united[nodes[node].parent], *id);
      gn_copy_node_origin (builder, united[node], tree, node);
    }
  return united;
}
