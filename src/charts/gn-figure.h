/* How a chart is dressed and how large it is exported. The options are "size", "dpi",
 * "font-size", "title", "x-label", "y-label", "y-range", "legend" and "theme".
 * An empty label removes the chart's own, and an empty title the subtitle too.
 */

#pragma once

#include "model/gn-options.h"

typedef enum
{
  GN_LEGEND_AUTO,
  GN_LEGEND_RIGHT,
  GN_LEGEND_BELOW,
  GN_LEGEND_NONE,
} GnLegendPlace;

#define GN_TYPE_FIGURE (gn_figure_get_type ())
G_DECLARE_FINAL_TYPE (GnFigure, gn_figure, GN, FIGURE, GnOptions)

GnFigure *gn_figure_new (void);

/* The export's size in points, and its other numbers, with the defaults filled in. */
void gn_figure_get_size (GnFigure *self, double *width, double *height);
double gn_figure_get_dpi (GnFigure *self);
double gn_figure_get_font_size (GnFigure *self);
gboolean gn_figure_is_dark (GnFigure *self);

/* For layouts, in which @self may be NULL. */
GnLegendPlace gn_figure_get_legend (GnFigure *self);
/* Returns: the title or label @name if it is set, or else @fallback */
const char *gn_figure_get_text (GnFigure *self, const char *name, const char *fallback);
/* An end that is not given is NaN. */
void gn_figure_get_y_range (GnFigure *self, double *min, double *max);
