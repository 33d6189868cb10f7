#include "config.h"

#include "app/table/gn-row-key.h"

struct _GnRowKey
{
  char *name; /* nullable */
  guint32 n_before;
};

static GnCell
get_name_cell (GnTable *table, guint32 row)
{
  for (guint i = 0; i < gn_table_get_n_columns (table); i++)
    {
      const GnColumn *column = gn_table_get_column (table, i);

      if (gn_column_is_for (column, GN_AUDIENCE_PEOPLE) &&
          (column->kind == GN_COLUMN_TEXT || column->kind == GN_COLUMN_PATH))
        return gn_table_get_cell (table, row, i);
    }
  return (GnCell){ 0 };
}

GnRowKey *
gn_row_key_new (GnTable *table, guint32 row)
{
  GnRowKey *self = g_new0 (GnRowKey, 1);
  GnCell cell = get_name_cell (table, row);

  self->name =
      cell.tree != NULL ? gn_call_tree_dup_path (cell.tree, cell.node) : g_strdup (cell.text);
  for (guint32 i = 0; cell.tree == NULL && i < row; i++)
    self->n_before += g_strcmp0 (get_name_cell (table, i).text, cell.text) == 0;
  return self;
}

void
gn_row_key_free (GnRowKey *self)
{
  g_free (self->name);
  g_free (self);
}

guint32
gn_row_key_find (const GnRowKey *self, GnTable *table)
{
  GnCallTree *tree = NULL;
  guint32 node = GN_NONE, n_before = 0;

  for (guint32 row = 0; row < gn_table_get_n_rows (table); row++)
    {
      GnCell cell = get_name_cell (table, row);

      if (cell.tree != NULL && cell.tree != tree && self->name != NULL)
        {
          tree = cell.tree;
          node = gn_call_tree_find_path (tree, self->name);
        }
      if ((cell.tree != NULL ? cell.node == node : g_strcmp0 (cell.text, self->name) == 0) &&
          n_before++ == self->n_before)
        return row;
    }
  return GN_NONE;
}
