#include "config.h"

#include "analysis/tree/gn-relatives.h"

#include <string.h>

typedef struct
{
  GArray *relatives;
  guint32 *index;         /* by name: one past its place in the array, or 0 */
  guint32 *counted_until; /* by name: the end of the node that was counted last */
} Tally;

static void
add_node (GnRelative *relative, guint32 *counted_until, GnTreeValues *values, guint32 node)
{
  relative->calls += values->calls != NULL ? values->calls[node] : NAN;
  if (node < *counted_until || isnan (values->inclusive[node]))
    return;
  relative->inclusive = gn_add_known (relative->inclusive, values->inclusive[node]);
  *counted_until = values->nodes[node].end;
}

static void
tally_node (Tally *tally, guint32 name, GnTreeValues *values, guint32 node)
{
  if (tally->index[name] == 0)
    tally->index[name] = g_array_append_vals (tally->relatives, &(GnRelative){ name, NAN }, 1)->len;
  add_node (&g_array_index (tally->relatives, GnRelative, tally->index[name] - 1),
            &tally->counted_until[name], values, node);
}

static int
compare_relatives (gconstpointer a_data, gconstpointer b_data, gpointer tree)
{
  const GnRelative *a = a_data;
  const GnRelative *b = b_data;

  if (isnan (a->inclusive) != isnan (b->inclusive))
    return isnan (a->inclusive) ? 1 : -1;
  if (a->inclusive < b->inclusive || a->inclusive > b->inclusive)
    return a->inclusive < b->inclusive ? 1 : -1;
  return strcmp (gn_call_tree_get_string (tree, a->name), gn_call_tree_get_string (tree, b->name));
}

GnRelatives *
gn_relatives_new (GnTreeValues *values, guint32 name)
{
  gsize n_names = gn_call_tree_get_n_strings (values->tree);
  g_autofree guint32 *scratch = g_new0 (guint32, 4 * n_names);
  GnRelatives *self = g_new0 (GnRelatives, 1);
  Tally callers = { g_array_new (FALSE, FALSE, sizeof (GnRelative)), scratch, scratch + n_names };
  Tally callees = { g_array_new (FALSE, FALSE, sizeof (GnRelative)), scratch + 2 * n_names,
                    scratch + 3 * n_names };
  guint32 counted_until = 0;

  *self = (GnRelatives){ { name, NAN }, callers.relatives, callees.relatives };
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree); node++)
    {
      guint32 parent = values->nodes[node].parent;
      gboolean is_routine = values->nodes[node].name == name;

      if (values->presence[node] != GN_NODE_MEASURED)
        continue;
      if (is_routine)
        add_node (&self->routine, &counted_until, values, node);
      if (is_routine && parent != GN_TREE_TOP)
        tally_node (&callers, values->nodes[parent].name, values, node);
      if (parent != GN_TREE_TOP && values->nodes[parent].name == name)
        tally_node (&callees, values->nodes[node].name, values, node);
    }
  g_array_sort_with_data (self->callers, compare_relatives, values->tree);
  g_array_sort_with_data (self->callees, compare_relatives, values->tree);
  return self;
}

void
gn_relatives_free (GnRelatives *self)
{
  g_array_unref (self->callers);
  g_array_unref (self->callees);
  g_free (self);
}
