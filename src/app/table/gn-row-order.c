#include "config.h"

#include "app/table/gn-row-order.h"

#include <math.h>

#include "model/gn-format.h"

typedef struct
{
  const char *text;
  double number;
  guint32 id;
} Key;

static Key
key_of (GnTable *table, guint32 id, guint column)
{
  GnCell cell = gn_table_get_cell (table, id, column);
  double seconds = cell.unit != NULL ? gn_unit_seconds (cell.unit) : NAN;

  return (Key){
    .text = cell.tree != NULL ? gn_call_tree_get_name (cell.tree, cell.node) : cell.text,
    .number = isnan (seconds) ? cell.number : cell.number * seconds,
    .id = id,
  };
}

/* Numbers, then words, then nothing, whichever the direction. */
static int
rank_of (const Key *key)
{
  if (key->text != NULL)
    return 1;
  return isnan (key->number) ? 2 : 0;
}

static int
compare_keys (gconstpointer a_data, gconstpointer b_data, gpointer descending)
{
  const Key *a = a_data;
  const Key *b = b_data;
  int order;

  if (rank_of (a) != rank_of (b))
    return rank_of (a) - rank_of (b);
  order = a->text != NULL ? gn_text_compare_natural (a->text, b->text)
                          : GN_COMPARE (a->number, b->number);
  return descending != NULL ? -order : order;
}

GArray *
gn_row_order_new (GnTable *table, GnTreeValues *tree, guint column, gboolean descending)
{
  guint32 n_groups = tree != NULL ? gn_call_tree_get_n_nodes (tree->tree) : 1;
  guint32 all_rows[] = { 0, gn_table_get_n_rows (table) };
  const guint32 *group_start = tree != NULL ? tree->first_child : all_rows;
  guint32 n_rows = group_start[n_groups];
  g_autofree Key *keys = g_new (Key, n_rows);
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_rows);

  for (guint32 i = 0; i < n_rows; i++)
    keys[i] = key_of (table, tree != NULL ? tree->children[i] : i, column);
  for (guint32 group = 0; group < n_groups; group++)
    if (group_start[group + 1] - group_start[group] > 1)
      g_qsort_with_data (keys + group_start[group], group_start[group + 1] - group_start[group],
                         sizeof (Key), compare_keys, GINT_TO_POINTER (descending));
  for (guint32 i = 0; i < n_rows; i++)
    g_array_append_val (order, keys[i].id);
  return order;
}
