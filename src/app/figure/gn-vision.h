/* How a picture looks to a reader who lacks one kind of cone. */

#pragma once

#include <cairo.h>

typedef enum
{
  GN_VISION_FULL,
  GN_VISION_PROTAN,
  GN_VISION_DEUTAN,
  GN_VISION_TRITAN,
} GnVision;

/* Changes the pixels of an opaque image @surface. Safe on any thread. */
void gn_vision_simulate (GnVision vision, cairo_surface_t *surface);
