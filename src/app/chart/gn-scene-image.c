#include "config.h"

#include "app/chart/gn-scene-image.h"

#include <math.h>

cairo_surface_t *
gn_surface_new_for_scene (const GnScene *scene, int width, int height, double scale)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  gn_scene_paint (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

cairo_surface_t *
gn_surface_new_fitted (const GnScene *scene, int width, int height)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  double scale = fmin (width / canvas->width, height / canvas->height);

  return gn_surface_new_for_scene (scene, fmax (round (canvas->width * scale), 1),
                                   fmax (round (canvas->height * scale), 1), scale);
}

GdkTexture *
gn_texture_new_take_surface (cairo_surface_t *surface)
{
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}
