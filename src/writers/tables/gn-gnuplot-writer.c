#include "config.h"

#include "writers/tables/gn-gnuplot-writer.h"

#include "model/gn-text.h"
#include "writers/gn-shortest.h"

static void
append_quoted (GString *out, const char *text)
{
  g_autofree char *safe = gn_text_printable (text);

  g_strdelimit (safe, "\"`", '\'');
  g_strdelimit (safe, "\\", '/');
  g_string_append_printf (out, "\"%s\"", safe);
}

static void
append_cell (GString *out, GnTable *table, gsize row, guint column)
{
  GnCell cell = gn_table_get_cell (table, row, column);

  if (cell.text != NULL || cell.tree != NULL)
    {
      g_autofree char *text = gn_table_format_cell (table, row, column);

      append_quoted (out, text);
    }
  else if (isfinite (cell.number))
    gn_append_shortest (out, cell.number);
  else
    g_string_append (out, "NaN");
}

GBytes *
gn_table_to_gnuplot (GnTable *table)
{
  GString *out = g_string_new (NULL);

  for (gsize line = 0; line <= gn_table_get_n_rows (table); line++)
    {
      gsize start = out->len;

      for (guint i = 0; i < gn_table_get_n_columns (table); i++)
        {
          const GnColumn *column = gn_table_get_column (table, i);

          if (!gn_column_is_for (column, GN_AUDIENCE_PROGRAMS))
            continue;
          if (out->len > start)
            g_string_append_c (out, '\t');
          if (line == 0)
            append_quoted (out, column->id);
          else
            append_cell (out, table, line - 1, i);
        }
      g_string_append_c (out, '\n');
    }
  return g_string_free_to_bytes (out);
}
