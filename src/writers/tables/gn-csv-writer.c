/* CSV with the quoting of RFC 4180. Lines end in a bare newline, which suits cut and awk too. */

#include "config.h"

#include <string.h>

#include "model/gn-text.h"
#include "writers/gn-shortest.h"
#include "writers/tables/gn-table-writer.h"

/* A spreadsheet would run a cell that starts with one of these. */
#define FORMULA_STARTS "=+-@\t\r"

void
gn_write_csv_text (GnSink *sink, const char *text)
{
  g_autofree char *printable = sink->terminal.is_terminal ? gn_text_printable (text) : NULL;
  gboolean is_formula = *text != '\0' && strchr (FORMULA_STARTS, *text) != NULL;
  gboolean is_quoted;

  if (printable != NULL)
    text = printable;
  is_quoted = strpbrk (text, ",\"\r\n") != NULL;

  if (is_quoted)
    g_string_append_c (sink->text, '"');
  if (is_formula)
    g_string_append_c (sink->text, '\'');
  for (const char *quote; is_quoted && (quote = strchr (text, '"')) != NULL; text = quote + 1)
    g_string_append_c (g_string_append_len (sink->text, text, quote + 1 - text), '"');
  g_string_append (sink->text, text);
  if (is_quoted)
    g_string_append_c (sink->text, '"');
}

static void
append_cell (GnSink *sink, const GnCell *cell)
{
  if (cell->text != NULL)
    gn_write_csv_text (sink, cell->text);
  else if (cell->tree != NULL)
    {
      g_autofree char *path = gn_call_tree_dup_path (cell->tree, cell->node);

      gn_write_csv_text (sink, path);
    }
  else if (!isnan (cell->number))
    gn_append_shortest (sink->text, cell->number);
}

void
gn_write_csv (GnTable *table, GArray *columns, GnSink *sink)
{
  for (guint i = 0; i < columns->len; i++)
    {
      gn_write_csv_text (sink, gn_table_get_column (table, g_array_index (columns, guint, i))->id);
      g_string_append_c (sink->text, i + 1 < columns->len ? ',' : '\n');
    }

  for (gsize row = 0; row < gn_table_get_n_rows (table) && gn_sink_is_ready (sink); row++)
    for (guint i = 0; i < columns->len; i++)
      {
        GnCell cell = gn_table_get_cell (table, row, g_array_index (columns, guint, i));

        append_cell (sink, &cell);
        g_string_append_c (sink->text, i + 1 < columns->len ? ',' : '\n');
      }
}
