/* A chart as the bytes of an image file. */

#pragma once

#include "charts/output/gn-printout.h"

typedef enum
{
  GN_IMAGE_PDF,
  GN_IMAGE_PNG,
  GN_IMAGE_SVG,
} GnImageFormat;

/* Safe on any thread. The same input gives the same bytes. Fails if the chart cannot be whole at
 * the stated size. Returns: (transfer full) */
GBytes *gn_render (GnChart *chart, GnFigure *figure, GnImageFormat format, GError **error);

/* Fails if the "x-range" of @figure holds nothing of @scene, as gn_render() does. */
gboolean gn_render_check_zoom (const GnScene *scene, GnFigure *figure, GError **error);

/* A PDF of several pages. */
GBytes *gn_render_printout (GnPrintout *printout, GError **error);
