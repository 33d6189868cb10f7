/* An array with one object per row, each on its own line. A path is an array of names. */

#include "config.h"

#include "writers/gn-json-string.h"
#include "writers/gn-shortest.h"
#include "writers/tables/gn-table-writer.h"

static void
append_path (GString *json, const GnCell *cell, GArray *path)
{
  gn_call_tree_trace_path (cell->tree, cell->node, path);
  g_string_append_c (json, '[');
  for (guint i = 0; i < path->len; i++)
    {
      if (i > 0)
        g_string_append (json, ", ");
      gn_append_json_string (json,
                             gn_call_tree_get_name (cell->tree, g_array_index (path, guint32, i)));
    }
  g_string_append_c (json, ']');
}

static void
append_row (GString *json, GnTable *table, gsize row, GArray *columns, GArray *path)
{
  g_string_append_c (json, '{');
  for (guint i = 0; i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);
      GnCell cell = gn_table_get_cell (table, row, column);

      if (i > 0)
        g_string_append (json, ", ");
      gn_append_json_string (json, gn_table_get_column (table, column)->id);
      g_string_append (json, ": ");

      if (cell.text != NULL)
        gn_append_json_string (json, cell.text);
      else if (cell.tree != NULL)
        append_path (json, &cell, path);
      else if (isfinite (cell.number))
        gn_append_shortest (json, cell.number);
      else
        g_string_append (json, "null");
    }
  g_string_append_c (json, '}');
}

void
gn_write_json (GnTable *table, GArray *columns, GnSink *sink)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_string_append_c (sink->text, '[');
  for (gsize row = 0; row < gn_table_get_n_rows (table) && gn_sink_is_ready (sink); row++)
    {
      g_string_append (sink->text, row > 0 ? ",\n  " : "\n  ");
      append_row (sink->text, table, row, columns, path);
    }
  g_string_append (sink->text, "\n]\n");
}
