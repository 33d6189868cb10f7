#include "config.h"

#include "app/figure/gn-vision.h"
#include "charts/gn-palette.h"

#include <glib.h>
#include <math.h>

/* Machado, Oliveira and Fernandes, "A physiologically-based model for simulation of color vision
 * deficiency" (2009), at severity 1. They act on linear RGB. */
static const double matrices[][3][3] = {
  [GN_VISION_PROTAN] = { { 0.152286, 1.052583, -0.204868 },
                         { 0.114503, 0.786281, 0.099216 },
                         { -0.003882, -0.048116, 1.051998 } },
  [GN_VISION_DEUTAN] = { { 0.367322, 0.860646, -0.227968 },
                         { 0.280085, 0.672501, 0.047413 },
                         { -0.011820, 0.042940, 0.968881 } },
  [GN_VISION_TRITAN] = { { 1.255528, -0.076749, -0.178779 },
                         { -0.078411, 0.930809, 0.147602 },
                         { 0.004733, 0.691367, 0.303900 } },
};

static guint32
simulate_pixel (const double matrix[3][3], guint32 pixel)
{
  double red = gn_srgb_decode ((pixel >> 16 & 0xff) / 255.0);
  double green = gn_srgb_decode ((pixel >> 8 & 0xff) / 255.0);
  double blue = gn_srgb_decode ((pixel & 0xff) / 255.0);
  guint32 seen = pixel >> 24;

  for (int i = 0; i < 3; i++)
    seen = seen << 8 |
           (guint32) lround (255 * gn_srgb_encode (matrix[i][0] * red + matrix[i][1] * green +
                                                   matrix[i][2] * blue));
  return seen;
}

void
gn_vision_simulate (GnVision vision, cairo_surface_t *surface)
{
  gsize n_pixels = (gsize) cairo_image_surface_get_stride (surface) / sizeof (guint32) *
                   cairo_image_surface_get_height (surface);
  guint32 *pixels, last = 0, seen = 0;

  if (vision == GN_VISION_FULL)
    return;
  cairo_surface_flush (surface);
  pixels = (gpointer) cairo_image_surface_get_data (surface);
  /* Most pixels of a chart are like the one before. */
  for (gsize i = 0; i < n_pixels; i++)
    {
      if (pixels[i] != last)
        {
          last = pixels[i];
          seen = simulate_pixel (matrices[vision], last);
        }
      pixels[i] = seen;
    }
  cairo_surface_mark_dirty (surface);
}
