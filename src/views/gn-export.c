#include "config.h"

#include "views/gn-export.h"

#include <glib/gi18n.h>
#include <string.h>

#include "charts/gn-fitting.h"
#include "charts/output/gn-sheet.h"
#include "views/report/gn-summary-view.h"
#include "writers/gn-file-writer.h"
#include "writers/tables/gn-gnuplot-writer.h"

typedef enum
{
  IMAGE,
  TABLE,
  GRID,
} Content;

typedef struct
{
  const char *extension;
  Content content;
  int format; /* a GnImageFormat or a GnTableFormat */
} Kind;

/* The images come first, in the order of GnImageFormat. */
static const Kind kinds[] = {
  { ".pdf", IMAGE, GN_IMAGE_PDF },     { ".png", IMAGE, GN_IMAGE_PNG },
  { ".svg", IMAGE, GN_IMAGE_SVG },     { ".csv", TABLE, GN_TABLE_CSV },
  { ".json", TABLE, GN_TABLE_JSON },   { ".txt", TABLE, GN_TABLE_TEXT },
  { ".md", TABLE, GN_TABLE_MARKDOWN }, { ".dat", GRID },
};

const char *
gn_export_get_extension (GnImageFormat format)
{
  return kinds[format].extension;
}

GnImageFormats
gn_export_find_format (const char *name)
{
  for (guint format = 0; name != NULL && format < GN_N_IMAGE_FORMATS; format++)
    if (g_ascii_strcasecmp (name, kinds[format].extension + 1) == 0)
      return GN_IMAGE_BIT (format);
  return 0;
}

/* The end of "scaling-v1.9" is none. Returns: (nullable) */
static const char *
find_extension (const char *name, const char *fallback)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && dot[1] != '\0' &&
                 dot[1 + strspn (dot + 1, G_CSET_a_2_z G_CSET_A_2_Z)] == '\0'
             ? dot
             : fallback;
}

static const Kind *
find_kind (GFile *file, const char *fallback, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);
  const char *extension = find_extension (name, fallback);

  for (gsize i = 0; extension != NULL && i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strcasecmp (extension, kinds[i].extension) == 0)
      return &kinds[i];

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               _ ("%s: the name must end in .pdf, .png or .svg for the figure, or in .csv, .json, "
                  ".txt, .md or .dat for the table"),
               name);
  return NULL;
}

gboolean
gn_export_check_name (GFile *file, GError **error)
{
  return find_kind (file, NULL, error) != NULL;
}

gboolean
gn_export_is_image (GFile *file)
{
  const Kind *kind = find_kind (file, NULL, NULL);

  return kind != NULL && kind->content == IMAGE;
}

gboolean
gn_export_is_data (GFile *file, const char *extension)
{
  const Kind *kind = find_kind (file, extension, NULL);

  if (kind == NULL || kind->content == IMAGE)
    return FALSE;
  return kind->content == GRID || !gn_table_format_is_for_people (kind->format);
}

static GBytes *
render (GnResult *result, GFile *file, GnFigure *figure, GnImageFormat format, GError **error)
{
  g_autoptr (GnFigure) plain = gn_figure_new ();
  g_autofree char *name = g_file_get_parse_name (file);
  GnChart *chart = gn_result_get_chart (result);
  GnPrintout *printout =
      GN_IS_SUMMARY_RESULT (result) ? GN_SUMMARY_RESULT (result)->printout : NULL;
  GBytes *image = NULL;

  if (printout != NULL && format == GN_IMAGE_PDF)
    image = gn_render_printout (printout, error);
  else if (printout != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("a report has pages, so it can only be a .pdf"));
  else if (chart != NULL)
    image = gn_render (chart, figure != NULL ? figure : plain, format, error);
  else if (gn_result_is_joined (result))
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
        _ ("a table of several runs has no figure; export it as .csv, .json or .txt"));
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("this table has no figure; export it as .csv, .json or .txt"));

  if (image == NULL)
    g_prefix_error (error, "%s: ", name);
  return image;
}

typedef struct
{
  GnResult *result;
  GnTableFormat format;
  GnTableStyle *style;
} Writing;

static gboolean
write_cb (gpointer data, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  Writing *writing = data;

  return gn_result_write (writing->result, writing->format, writing->style, NULL, stream,
                          cancellable, error);
}

gboolean
gn_export (GnResult *result, GFile *file, GnFigure *figure, GnTableStyle *style,
           GCancellable *cancellable, GError **error)
{
  return gn_export_as (result, file, NULL, figure, style, cancellable, error);
}

gboolean
gn_export_as (GnResult *result, GFile *file, const char *extension, GnFigure *figure,
              GnTableStyle *style, GCancellable *cancellable, GError **error)
{
  const Kind *kind = find_kind (file, extension, error);
  g_autoptr (GBytes) bytes = NULL;

  if (kind == NULL)
    return FALSE;
  if (kind->content == TABLE)
    return gn_write_to_file (write_cb, &(Writing){ result, kind->format, style }, file, cancellable,
                             error);

  bytes = kind->content == GRID ? gn_table_to_gnuplot (gn_result_get_grid (result))
                                : render (result, file, figure, kind->format, error);
  return bytes != NULL && gn_write_bytes_to_file (bytes, file, cancellable, error);
}

gboolean
gn_export_chart (GnChart *chart, GnFigure *figure, GFile *file, GnImageFormat format,
                 GError **error)
{
  const Kind *kind = find_kind (file, gn_export_get_extension (format), NULL);
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GBytes) bytes = NULL;

  if (kind != NULL && kind->content == IMAGE)
    bytes = gn_render (chart, figure, kind->format, error);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("the name of a figure must end in .pdf, .png or .svg"));
  if (bytes != NULL)
    return gn_write_bytes_to_file (bytes, file, NULL, error);
  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

GnChart *
gn_export_join_charts (GPtrArray *charts, GPtrArray *figures)
{
  GnSheet *sheet = gn_sheet_new ();

  for (guint i = 0; i < charts->len; i++)
    gn_sheet_add (sheet, charts->pdata[i], figures->pdata[i]);
  return GN_CHART (sheet);
}

gboolean
gn_export_check_zoom (GnChart *chart, GnFigure *figure, GError **error)
{
  g_autoptr (GnScene) scene = gn_options_is_set (GN_OPTIONS (figure), "x-range")
                                  ? gn_chart_lay_out_figure (chart, figure, NULL)
                                  : NULL;

  return scene == NULL || gn_render_check_zoom (scene, figure, error);
}

void
gn_export_list_unmatched (GnChart *chart, GnFigure *figure, GPtrArray *messages)
{
  g_autoptr (GnScene) scene = gn_chart_lay_out_figure (chart, figure, NULL);
  g_autoptr (GPtrArray) unmatched = gn_figure_list_unmatched (figure, scene);

  for (guint i = 0; i < unmatched->len; i++)
    g_ptr_array_add (messages, g_strdup (unmatched->pdata[i]));
}
