#include "config.h"

#include "writers/tables/gn-text-lines.h"

#include "model/tree/gn-tree-values.h"

/* Returns: (transfer full): by row, whether it is among the largest in the first quantity */
static guint8 *
choose_largest (GnTable *table, gsize n_chosen)
{
  guint32 n_rows = gn_table_get_n_rows (table);
  g_autofree guint32 *rows = g_new0 (guint32, n_rows);
  g_autofree double *values = g_new0 (double, n_rows);
  guint8 *chosen = g_new0 (guint8, n_rows);
  guint column = 0;

  while (column + 1 < gn_table_get_n_columns (table) &&
         gn_table_get_column (table, column)->kind != GN_COLUMN_QUANTITY)
    column++;
  for (guint32 row = 0; row < n_rows; row++)
    {
      rows[row] = row;
      values[row] = gn_table_get_cell (table, row, column).number;
    }
  gn_sort_largest_first (rows, n_rows, values);
  for (gsize i = 0; i < n_chosen; i++)
    chosen[rows[i]] = TRUE;
  return chosen;
}

/* The depth that stands at the left edge: the first row's, if all the others lie below it. */
static guint32
find_edge_depth (GnTable *table, guint outline)
{
  GnCell first = gn_table_get_cell (table, 0, outline);
  const GnNode *nodes = gn_call_tree_get_nodes (first.tree);

  for (gsize row = 1; row < gn_table_get_n_rows (table); row++)
    {
      GnCell cell = gn_table_get_cell (table, row, outline);

      if (cell.tree != first.tree || !gn_node_is_within (nodes, cell.node, first.node))
        return 1;
    }
  return nodes[first.node].depth;
}

/* Appends the line of @row, after those of its ancestors that the lines so far do not lead to. */
static void
append_with_ancestors (GArray *lines, gsize row, const GnCell *cell, guint32 edge_depth)
{
  const GnNode *nodes = gn_call_tree_get_nodes (cell->tree);
  const GnTextLine *last =
      lines->len > 0 ? &g_array_index (lines, GnTextLine, lines->len - 1) : NULL;
  guint32 previous = last != NULL && last->tree == cell->tree ? last->node : GN_TREE_TOP;
  guint first = lines->len, count = 1;
  guint32 node;

  for (node = nodes[cell->node].parent;
       nodes[node].depth >= edge_depth && !gn_node_is_within (nodes, previous, node);
       node = nodes[node].parent)
    count++;

  g_array_set_size (lines, first + count);
  for (node = cell->node; count-- > 0; node = nodes[node].parent)
    g_array_index (lines, GnTextLine, first + count) = (GnTextLine){
      node == cell->node ? row : GN_NO_ROW, cell->tree, node, nodes[node].depth - edge_depth, 0,
    };
}

static void
connect_branches (GArray *lines, guint max_level)
{
  guint32 below = 0;

  for (guint i = lines->len; i-- > 0;)
    {
      GnTextLine *line = &g_array_index (lines, GnTextLine, i);
      guint32 bit = 1U << MIN (line->level, max_level);

      line->branches = below;
      below = (below & (bit - 1)) | bit;
    }
}

GArray *
gn_text_lines_new (GnTable *table, guint outline, gsize max_rows, guint max_level)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (GnTextLine));
  gsize n_rows = gn_table_get_n_rows (table);
  g_autofree guint8 *chosen = NULL;
  guint32 edge_depth;

  if (outline == GN_NONE || n_rows == 0)
    {
      for (GnTextLine line = { 0 }; line.row < MIN (n_rows, max_rows); line.row++)
        g_array_append_val (lines, line);
      return lines;
    }

  if (max_rows < n_rows)
    chosen = choose_largest (table, max_rows);
  edge_depth = find_edge_depth (table, outline);
  for (gsize row = 0; row < n_rows; row++)
    {
      GnCell cell = gn_table_get_cell (table, row, outline);

      if (chosen == NULL || chosen[row])
        append_with_ancestors (lines, row, &cell, edge_depth);
    }
  connect_branches (lines, max_level);
  return lines;
}

void
gn_text_line_append_branches (const GnTextLine *line, guint max_level, GString *out)
{
  guint last = MIN (line->level, max_level);

  for (guint level = 1; level <= last; level++)
    {
      gboolean goes_on = (line->branches >> level & 1) != 0;

      if (level < last)
        g_string_append (out, goes_on ? "│ " : "  ");
      else
        g_string_append (out, goes_on ? "├ " : "└ ");
    }
  if (line->level > max_level)
    g_string_append_printf (out, "+%u ", line->level - max_level);
}
