/* A table for people, in the Markdown of GitHub and GitLab. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"
#include "writers/tables/gn-cell-style.h"
#include "writers/tables/gn-table-writer.h"

#define MARKUP "\\`*_[]<>|&~$!#"
/* Invisible, but it keeps a forge from making a mention, a reference, a link or an emoji. */
#define WORD_JOINER "&#8288;"

static gboolean
could_link (const char *text, const char *at)
{
  if (*at == '.')
    return at - text >= 3 && g_ascii_strncasecmp (at - 3, "www", 3) == 0;
  return strchr ("@#!:", *at) != NULL && at[1] != '\0' && at[1] != ' ' && at[1] != ':';
}

static void
append_escaped (GString *out, const char *text)
{
  g_autofree char *printable = gn_text_printable (text);

  for (const char *at = printable; *at != '\0'; at++)
    {
      if (strchr (MARKUP, *at) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *at);
      if (could_link (printable, at))
        g_string_append (out, WORD_JOINER);
    }
}

static void
append_paragraph (GString *out, const char *text)
{
  /* It might otherwise start a list, or a block of code. */
  if (!g_ascii_isalpha (*text))
    g_string_append (out, WORD_JOINER);
  append_escaped (out, text);
  g_string_append (out, "\n\n");
}

static void
append_head (GString *out, GnTable *table, GArray *columns)
{
  g_autoptr (GString) rule = g_string_new (NULL);

  for (guint i = 0; i < gn_table_get_captions (table)->len; i++)
    append_paragraph (out, gn_table_get_captions (table)->pdata[i]);
  for (guint i = 0; i < columns->len; i++)
    {
      const GnColumn *column = gn_table_get_column (table, g_array_index (columns, guint, i));

      append_escaped (g_string_append (out, "| "), column->title);
      g_string_append_c (out, ' ');
      g_string_append (rule, gn_column_is_text (column) ? "|:--" : "|--:");
    }
  g_string_append_printf (out, "|\n%s|\n", rule->str);
}

void
gn_write_markdown (GnTable *table, GArray *columns, GnTableStyle *style, GnSink *sink)
{
  gsize n_rows = gn_table_get_n_rows (table);
  gsize n_shown = MIN (n_rows, (gsize) gn_options_get_integer (style, "top", G_MAXINT32));
  guint n_left = n_rows - n_shown;
  GnCellStyle cell_style = gn_cell_style_from (style);

  append_head (sink->text, table, columns);
  for (gsize row = 0; row < n_shown && gn_sink_is_ready (sink); row++)
    {
      for (guint i = 0; i < columns->len; i++)
        {
          g_autofree char *text =
              gn_cell_style_format (&cell_style, table, row, g_array_index (columns, guint, i));

          append_escaped (g_string_append (sink->text, "| "), text);
          g_string_append_c (sink->text, ' ');
        }
      g_string_append (sink->text, "|\n");
    }
  if (n_left == 0)
    return;
  g_string_append_c (sink->text, '\n');
  g_string_append_printf (sink->text, ngettext ("… %u more row", "… %u more rows", n_left), n_left);
  g_string_append_c (sink->text, '\n');
}
