/* Writes a result to a file, the same way for the window and the command line. */

#pragma once

#include <gio/gio.h>

#include "charts/output/gn-render.h"
#include "views/gn-result.h"
#include "writers/tables/gn-table-style.h"

/* A set of GnImageFormats. */
typedef guint GnImageFormats;
#define GN_IMAGE_BIT(format) (1u << (format))
#define GN_N_IMAGE_FORMATS (GN_IMAGE_SVG + 1)

/* Returns: such as ".pdf" */
const char *gn_export_get_extension (GnImageFormat format);
/* @name: (nullable): such as "pdf". Returns: the set of that one format, or 0 */
GnImageFormats gn_export_find_format (const char *name);

/* The extension of @file decides: .pdf, .png and .svg give the chart, and .csv, .json, .txt and .md
 * the table, and .dat its grid, for gnuplot. A failure leaves an existing file as it was. Blocks;
 * safe on any thread.
 * @figure, @style: (nullable) */
gboolean gn_export (GnResult *result, GFile *file, GnFigure *figure, GnTableStyle *style,
                    GCancellable *cancellable, GError **error);

/* Likewise, but a name without an extension is taken to end in @extension (nullable). It is not
 * renamed, since a portal lets a program write only the very file that the user chose. */
gboolean gn_export_as (GnResult *result, GFile *file, const char *extension, GnFigure *figure,
                       GnTableStyle *style, GCancellable *cancellable, GError **error);

/* Likewise for a chart alone. @format: for a name without an extension */
gboolean gn_export_chart (GnChart *chart, GnFigure *figure, GFile *file, GnImageFormat format,
                          GError **error);

/* Returns: (transfer full): a sheet of @charts (element-type GnChart), each dressed by its one of
 * @figures */
GnChart *gn_export_join_charts (GPtrArray *charts, GPtrArray *figures);
/* Fails, as an export of @chart by itself would, if the zoom of @figure holds no data. */
gboolean gn_export_check_zoom (GnChart *chart, GnFigure *figure, GError **error);

/* Adds to @messages (element-type utf8) each option of @figure that has no effect on @chart. */
void gn_export_list_unmatched (GnChart *chart, GnFigure *figure, GPtrArray *messages);

/* Whether gn_export() knows the extension of @file; a front end can ask before the slow work. */
gboolean gn_export_check_name (GFile *file, GError **error);

gboolean gn_export_is_image (GFile *file);
/* Whether its name asks for something that programs read, and so must not be translated.
 * @extension: as for gn_export_as() */
gboolean gn_export_is_data (GFile *file, const char *extension);
