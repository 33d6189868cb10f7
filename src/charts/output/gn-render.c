#include "config.h"

#include "charts/output/gn-render.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/gn-fitting.h"
#include "charts/output/gn-svg-text.h"
#include "charts/scene/gn-viewport.h"
#include "model/gn-text.h"

#define MAX_SIDE_PIXELS 32000
#define MAX_MEGAPIXELS 150
#define PNG_HEADER_LENGTH 33 /* the signature and the IHDR chunk */

static cairo_status_t
append_cb (void *output, const unsigned char *data, unsigned int length)
{
  g_string_append_len (output, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_pdf (const GnCanvas *canvas, const char *title, GString *output)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append_cb, output, canvas->width, canvas->height);

  /* pdfLaTeX warns of any later version. */
  cairo_pdf_surface_restrict_to_version (surface, CAIRO_PDF_VERSION_1_5);
#if CAIRO_VERSION >= CAIRO_VERSION_ENCODE(1, 16, 0)
  g_autofree char *printable = gn_text_printable (title != NULL ? title : "");

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, printable);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Gnomon " PACKAGE_VERSION);
  /* With no date, the same figure is the same file. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
#endif
  return surface;
}

static cairo_surface_t *
create_svg (const GnCanvas *canvas, GString *output)
{
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream (append_cb, output, canvas->width, canvas->height);

#if CAIRO_VERSION >= CAIRO_VERSION_ENCODE(1, 16, 0)
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PT);
#endif
  return surface;
}

static cairo_surface_t *
create_image (const GnCanvas *canvas, double dpi, GError **error)
{
  double width = fmax (1, round (canvas->width * dpi / 72));
  double height = fmax (1, round (canvas->height * dpi / 72));
  cairo_surface_t *surface;

  if (fmax (width, height) > MAX_SIDE_PIXELS || width * height > MAX_MEGAPIXELS * 1e6)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("An image of %.0f × %.0f pixels is too large. Lower the size or the "
                      "resolution, or export a PDF."),
                   width, height);
      return NULL;
    }

  surface = cairo_image_surface_create (
      canvas->is_transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);
  cairo_surface_set_device_scale (surface, width / canvas->width, height / canvas->height);
  return surface;
}

static void
append_uint32 (GString *bytes, guint32 value)
{
  guint32 big_endian = GUINT32_TO_BE (value);

  g_string_append_len (bytes, (const char *) &big_endian, sizeof big_endian);
}

static guint32
png_checksum (const char *data, gsize length)
{
  guint32 crc = G_MAXUINT32;

  for (gsize i = 0; i < length; i++)
    {
      crc ^= (guchar) data[i];
      for (int bit = 0; bit < 8; bit++)
        crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
  return ~crc;
}

/* Cairo writes no resolution, and without it a printout shows the image at the wrong size. */
static void
insert_png_resolution (GString *png, double dpi)
{
  g_autoptr (GString) chunk = g_string_new (NULL);
  guint32 per_metre = round (dpi / 0.0254);

  append_uint32 (chunk, 9);
  g_string_append (chunk, "pHYs");
  append_uint32 (chunk, per_metre);
  append_uint32 (chunk, per_metre);
  g_string_append_c (chunk, 1);
  append_uint32 (chunk, png_checksum (chunk->str + 4, chunk->len - 4));
  g_string_insert_len (png, PNG_HEADER_LENGTH, chunk->str, chunk->len);
}

/* Cairo 1.16 numbers the page by how many surfaces the process has made. */
static void
erase_svg_serial (GString *svg)
{
  const char *prefix = "<g id=\"surface";
  const char *found = strstr (svg->str, prefix);

  if (found != NULL)
    {
      const char *serial = found + strlen (prefix);

      g_string_erase (svg, serial - svg->str, strspn (serial, "0123456789"));
    }
}

static void
insert_svg_text (GString *svg, const GnScene *scene)
{
  g_autofree char *text = gn_svg_text_new (scene);

  g_string_insert (svg, g_strrstr (svg->str, "</svg>") - svg->str, text);
}

/* Takes over @cr and its surface. */
static gboolean
finish (cairo_t *cr, GString *output, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (cr);
  cairo_status_t status = cairo_status (cr);

  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS &&
      cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream (surface, append_cb, output);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The figure could not be drawn: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

/* A zoom that was made for another axis is meant to be passed over. */
gboolean
gn_render_check_zoom (const GnScene *scene, GnFigure *figure, GError **error)
{
  const GnViewport *viewport = gn_scene_get_viewport (scene, 0);
  char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];
  double inset;

  if (!gn_axis_range_is_about (gn_figure_get_range (figure, "x-range"), 0))
    return TRUE;
  if (viewport == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("this figure has no x axis to zoom"));
      return FALSE;
    }
  if (viewport->x.is_zoomed && !viewport->is_empty)
    return TRUE;

  inset = viewport->x.has_slots ? 0.5 : 0;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("the range %s holds no data; the x axis runs from %s to %s"),
               gn_figure_get_text (figure, "x-range", NULL),
               g_ascii_formatd (min, sizeof min, "%.7g", viewport->x.whole_min + inset),
               g_ascii_formatd (max, sizeof max, "%.7g", viewport->x.whole_max - inset));
  return FALSE;
}

GBytes *
gn_render (GnChart *chart, GnFigure *figure, GnImageFormat format, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autofree char *needed_size = NULL;
  g_autoptr (GnScene) scene = gn_chart_lay_out_figure (chart, figure, &needed_size);
  GnCanvas canvas = *gn_scene_get_canvas (scene);
  const char *title = gn_figure_get_text (figure, "title", gn_chart_get_title (chart));
  cairo_surface_t *surface;
  cairo_t *cr;

  if (needed_size != NULL)
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
          _ ("the figure does not fit with all its labels and its key; it needs a size of %s"),
          needed_size);
      return NULL;
    }
  if (!gn_render_check_zoom (scene, figure, error))
    return NULL;
  if (format == GN_IMAGE_PDF)
    surface = create_pdf (&canvas, title, output);
  else if (format == GN_IMAGE_SVG)
    surface = create_svg (&canvas, output);
  else
    surface = create_image (&canvas, gn_figure_get_dpi (figure), error);
  if (surface == NULL)
    return NULL;

  cr = cairo_create (surface);
  if (format == GN_IMAGE_SVG)
    gn_scene_paint_shapes (scene, cr);
  else
    gn_scene_paint (scene, cr);
  if (!finish (cr, output, error))
    return NULL;

  if (format == GN_IMAGE_PNG)
    insert_png_resolution (output, gn_figure_get_dpi (figure));
  else if (format == GN_IMAGE_SVG)
    {
      erase_svg_serial (output);
      insert_svg_text (output, scene);
    }
  return g_string_free_to_bytes (g_steal_pointer (&output));
}

GBytes *
gn_render_printout (GnPrintout *printout, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  cairo_t *cr = cairo_create (create_pdf (&(GnCanvas){ GN_PRINTOUT_WIDTH, GN_PRINTOUT_HEIGHT },
                                          gn_printout_get_title (printout), output));

  gn_printout_paint (printout, cr);
  return finish (cr, output, error) ? g_string_free_to_bytes (g_steal_pointer (&output)) : NULL;
}
