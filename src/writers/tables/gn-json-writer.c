/* An array with one object per row, each on its own line. A path is an array of names. */

#include "config.h"

#include "writers/gn-json-text.h"
#include "writers/tables/gn-table-writer.h"

static JsonArray *
make_path (const GnCell *cell, GArray *path)
{
  JsonArray *names = json_array_new ();

  gn_call_tree_trace_path (cell->tree, cell->node, path);
  for (guint i = 0; i < path->len; i++)
    json_array_add_string_element (
        names, gn_call_tree_get_name (cell->tree, g_array_index (path, guint32, i)));
  return names;
}

static JsonObject *
make_row (GnTable *table, gsize row, GArray *columns, GArray *path)
{
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);
      const char *key = gn_table_get_column (table, column)->id;
      GnCell cell = gn_table_get_cell (table, row, column);

      if (cell.text != NULL)
        json_object_set_string_member (object, key, cell.text);
      else if (cell.tree != NULL)
        json_object_set_array_member (object, key, make_path (&cell, path));
      else
        json_object_set_member (object, key, gn_json_number_new (cell.number));
    }
  return object;
}

void
gn_write_json (GnTable *table, GArray *columns, GnSink *sink)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_string_append_c (sink->text, '[');
  for (gsize row = 0; row < gn_table_get_n_rows (table) && gn_sink_is_ready (sink); row++)
    {
      g_string_append (sink->text, row > 0 ? ",\n  " : "\n  ");
      gn_append_json_object (sink->text, make_row (table, row, columns, path));
    }
  g_string_append (sink->text, "\n]\n");
}
