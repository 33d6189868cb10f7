#include "config.h"

#include "writers/tables/gn-cell-style.h"

#include "model/gn-format.h"

#define MAX_PATH_NAMES 100

GnCellStyle
gn_cell_style_from (GnTableStyle *style)
{
  return (GnCellStyle){ gn_table_style_get_time_unit (style),
                        (int) gn_options_get_integer (style, "decimal", -1) };
}

static char *
format_quantity (const GnCellStyle *self, const char *sign, const GnCell *cell)
{
  double factor = self->time_unit != NULL ? gn_unit_factor (cell->unit, self->time_unit) : NAN;
  g_autofree char *number = NULL;
  g_autofree char *text = NULL;
  const char *unit;
  double ignored;

  if (isnan (factor))
    unit = gn_cell_fit_unit (cell, &factor);
  else
    unit = gn_unit_fit (self->time_unit, 0, &ignored);

  if (self->decimals >= 0 && fabs (cell->number * factor) < 1e18)
    number = g_string_free (
        gn_append_fixed (g_string_new (NULL), cell->number * factor, self->decimals), FALSE);
  else
    number = gn_cell_format_number (cell, factor);
  text = gn_format_with_unit (number, unit);
  return g_strconcat (sign, text, NULL);
}

/* Only the end of a very deep path, or a list of them would grow with the square of the depth. */
static char *
format_path (GnCallTree *tree, guint32 node)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 steps[MAX_PATH_NAMES];
  guint n_steps = 0;
  GString *text;

  for (; node != GN_TREE_TOP && n_steps < MAX_PATH_NAMES; node = nodes[node].parent)
    steps[n_steps++] = node;
  text = g_string_new (NULL);
  if (node != GN_TREE_TOP)
    g_string_printf (text, "+%u;", nodes[node].depth);
  while (n_steps-- > 0)
    {
      g_autofree char *name = gn_text_readable (gn_call_tree_get_name (tree, steps[n_steps]));

      g_string_append (text, name);
      if (n_steps > 0)
        g_string_append_c (text, ';');
    }
  return g_string_free (text, FALSE);
}

char *
gn_cell_style_format (const GnCellStyle *self, GnTable *table, gsize row, guint column)
{
  const GnColumn *about = gn_table_get_column (table, column);
  GnCell cell = gn_table_get_cell (table, row, column);

  if (cell.tree != NULL)
    return format_path (cell.tree, cell.node);
  if (cell.text == NULL && !isnan (cell.number))
    {
      const char *sign = about->is_change && cell.number > 0 ? "+" : "";

      if (about->kind == GN_COLUMN_QUANTITY)
        return format_quantity (self, sign, &cell);
      if (about->kind == GN_COLUMN_PERCENT && self->decimals >= 0)
        return format_quantity (self, sign, &(GnCell){ .number = cell.number, .unit = "%" });
    }
  return gn_table_format_cell (table, row, column);
}
