#include "config.h"

#include "writers/tables/gn-table-writer.h"

gboolean
gn_write_table (GnTable *table, GnTableFormat format, GnTableStyle *style,
                const GnTerminal *terminal, GOutputStream *stream, GCancellable *cancellable,
                GError **error)
{
  GnAudience audience =
      gn_table_format_is_for_people (format) ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_PROGRAMS;
  g_autoptr (GnTableStyle) plain = gn_table_style_new ();
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  GnSink sink = gn_sink_open (stream, terminal, cancellable);

  for (guint i = 0; i < gn_table_get_n_columns (table); i++)
    if (gn_column_is_for (gn_table_get_column (table, i), audience))
      g_array_append_val (columns, i);

  if (format == GN_TABLE_CSV)
    gn_write_csv (table, columns, &sink);
  else if (format == GN_TABLE_JSON)
    gn_write_json (table, columns, &sink);
  else if (format == GN_TABLE_MARKDOWN)
    gn_write_markdown (table, columns, style != NULL ? style : plain, &sink);
  else
    gn_write_text (table, columns, style != NULL ? style : plain, &sink);
  return gn_sink_close (&sink, error);
}
