/* Writes a table as text, Markdown, CSV or JSON, row by row. */

#pragma once

#include "model/gn-table.h"
#include "writers/gn-sink.h"
#include "writers/tables/gn-table-style.h"

/* @format overrides that of @style. @style, @terminal: (nullable). @stream stays open. */
gboolean gn_write_table (GnTable *table, GnTableFormat format, GnTableStyle *style,
                         const GnTerminal *terminal, GOutputStream *stream,
                         GCancellable *cancellable, GError **error);

/* The formats behind it. @columns (element-type guint) are those meant for the format's readers. */
void gn_write_text (GnTable *table, GArray *columns, GnTableStyle *style, GnSink *sink);
void gn_write_markdown (GnTable *table, GArray *columns, GnTableStyle *style, GnSink *sink);
void gn_write_csv (GnTable *table, GArray *columns, GnSink *sink);
void gn_write_json (GnTable *table, GArray *columns, GnSink *sink);

/* One cell of text, quoted and made harmless as in gn_write_csv(). */
void gn_write_csv_text (GnSink *sink, const char *text);
