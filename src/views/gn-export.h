/* Writes a result to a file, the same way for the window and the command line. */

#pragma once

#include <gio/gio.h>

#include "views/gn-result.h"
#include "writers/tables/gn-table-style.h"

/* The extension of @file decides: .pdf, .png and .svg give the chart, and .csv, .json, .txt and .md
 * the table, and .dat its grid, for gnuplot. A failure leaves an existing file as it was. Blocks;
 * safe on any thread.
 * @figure, @style: (nullable) */
gboolean gn_export (GnResult *result, GFile *file, GnFigure *figure, GnTableStyle *style,
                    GCancellable *cancellable, GError **error);

/* Whether gn_export() knows the extension of @file; a front end can ask before the slow work. */
gboolean gn_export_check_name (GFile *file, GError **error);

/* Whether its name asks for something that programs read, and so must not be translated. */
gboolean gn_export_is_data (GFile *file);
