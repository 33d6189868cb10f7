#include "config.h"

#include "views/tree/gn-routine-choices.h"

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/tree/gn-pattern.h"
#include "model/gn-text.h"

#define MAX_NAMES 20000

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

GnChoices *
gn_routine_choices_new (GnRunSet *runs)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      GnCallTree *tree = gn_run_get_tree_or_breakdown (gn_run_set_get_picked (runs, i)->run);
      guint32 n_nodes = tree != NULL ? gn_call_tree_get_n_nodes (tree) : 0;

      for (guint32 node = GN_TREE_TOP + 1; node < n_nodes && names->len < MAX_NAMES; node++)
        if (g_hash_table_add (seen, (char *) gn_call_tree_get_name (tree, node)))
          g_ptr_array_add (names, (char *) gn_call_tree_get_name (tree, node));
    }

  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *pattern = gn_pattern_quote (names->pdata[i]);
      g_autofree char *label = gn_text_readable (names->pdata[i]);

      gn_choices_add (choices, pattern, label);
    }
  return choices;
}
