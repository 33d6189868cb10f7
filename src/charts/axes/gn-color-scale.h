/* Values as colours, and the bar that explains them. */

#pragma once

#include "charts/gn-figure.h"
#include "charts/scene/gn-shapes.h"

typedef struct
{
  const char *quantity; /* the bar's label, without its unit */
  const char *unit;     /* as in gn-format.h */
  guint digits;         /* likewise */
  /* Diverging: blue below @centre and orange above. Otherwise ever stronger from @min to @max. */
  gboolean is_diverging;
  double centre;
  double min, max;  /* values beyond them take the colour of the end */
  gboolean is_gray; /* for a layout to set in its copy */
} GnColorScale;

/* Returns: no colour for a missing value */
GnColor gn_color_scale_map (const GnColorScale *self, double value, gboolean dark);

/* The room that the bar needs beside a plot some @height high. */
double gn_color_scale_measure_bar (const GnColorScale *self, GnScene *scene, double height);

/* Fills @area, which is as wide as measured. An end that @data_min or @data_max passes is pointed.
 */
void gn_color_scale_add_bar (const GnColorScale *self, GnScene *scene, GnRect area, double data_min,
                             double data_max);
