/* The labels of a scene as text that a drawing program can edit. Cairo would write outlines. */

#pragma once

#include "charts/scene/gn-scene.h"

/* Returns: (transfer full): an element for the end of an SVG file that declares "xlink" */
char *gn_svg_text_new (const GnScene *scene);
