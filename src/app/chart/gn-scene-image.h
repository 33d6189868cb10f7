/* A chart's scene as pixels. */

#pragma once

#include <gtk/gtk.h>

#include "charts/scene/gn-scene.h"

/* Paints @scene, magnified by @scale, into that many pixels. Safe on any thread.
 * Returns: (transfer full) */
cairo_surface_t *gn_surface_new_for_scene (const GnScene *scene, int width, int height,
                                           double scale);
/* Likewise, as large as fits into that many. */
cairo_surface_t *gn_surface_new_fitted (const GnScene *scene, int width, int height);

/* @surface: (transfer full). Returns: (transfer full) */
GdkTexture *gn_texture_new_take_surface (cairo_surface_t *surface);
