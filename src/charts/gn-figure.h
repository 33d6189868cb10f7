/* How a chart is dressed and how large it is exported. The options are "size", "dpi",
 * "font-size", "title", "x-label", "y-label", "x-range", "y-range", "legend" and "theme".
 * An empty label removes the chart's own, and an empty title the subtitle too.
 */

#pragma once

#include <math.h>

#include "model/gn-options.h"

typedef enum
{
  GN_LEGEND_AUTO,
  GN_LEGEND_RIGHT,
  GN_LEGEND_BELOW,
  GN_LEGEND_NONE,
} GnLegendPlace;

/* The ends of an axis, of which one that is not given is NaN.
 *
 * A zoom made in the window has a @subject: a hash of what its axis measured. It is passed over
 * wherever the axis measures something else, so nothing has to clear it when other options change,
 * and they can be restored with it in any order. As text it is "A:B@SUBJECT". */
typedef struct
{
  double min, max;
  guint32 subject; /* 0: whatever the axis measures */
} GnAxisRange;

#define GN_NO_AXIS_RANGE ((GnAxisRange){ NAN, NAN, 0 })

/* Whether @range has an end, and applies to an axis of @subject. */
gboolean gn_axis_range_is_about (GnAxisRange range, guint32 subject);
/* Returns: a hash of @subject, which may be 0 to begin with, and @text (nullable); never 0 */
guint32 gn_subject_add (guint32 subject, const char *text);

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
/* @name: "x-range" or "y-range" */
GnAxisRange gn_figure_get_range (GnFigure *self, const char *name);

/* A range without ends unsets the option. */
void gn_figure_set_range (GnFigure *self, const char *name, GnAxisRange range);
