/* How a chart is dressed and how large it is exported: the options that gn-figure.c lists.
 * An empty label removes the chart's own, and an empty title the subtitle too.
 */

#pragma once

#include <math.h>

#include "model/gn-options.h"

#define GN_MM (72 / 25.4) /* in points */

typedef enum
{
  GN_LEGEND_AUTO,
  GN_LEGEND_RIGHT,
  GN_LEGEND_BELOW,
  GN_LEGEND_NONE,
  GN_LEGEND_TOP_LEFT, /* this and the following lie within the plot */
  GN_LEGEND_TOP_RIGHT,
  GN_LEGEND_BOTTOM_LEFT,
  GN_LEGEND_BOTTOM_RIGHT,
} GnLegendPlace;

typedef enum
{
  GN_GRID_AUTO,
  GN_GRID_BOTH,
  GN_GRID_X,
  GN_GRID_Y,
  GN_GRID_NONE,
} GnGrid;

typedef enum
{
  GN_VALUES_AUTO,
  GN_VALUES_ON,
  GN_VALUES_OFF,
} GnValues;

typedef enum
{
  GN_SCALE_AUTO,
  GN_SCALE_LINEAR,
  GN_SCALE_LOG,
} GnScale;

/* In the order of GnMarker, GnDash and GnScale. */
extern const GnChoice gn_marker_choices[], gn_dash_choices[], gn_scale_choices[];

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
/* The screen shows the zoom, the legend's place, and whether y axes are free. */
gboolean gn_figure_shows_on_screen (const char *option);
/* Returns: (transfer full): with only those options of @figure */
GnFigure *gn_figure_new_for_screen (GnFigure *figure);

/* The size that is stated, or preset, in points. A side that is left to the chart is 0. */
void gn_figure_get_size (GnFigure *self, double *width, double *height);
/* Returns: (transfer full): a value for "size" that is at least so many points */
char *gn_figure_format_size (GnFigure *self, double width, double height);
/* These have the defaults filled in. */
double gn_figure_get_dpi (GnFigure *self);
double gn_figure_get_font_size (GnFigure *self);
gboolean gn_figure_is_dark (GnFigure *self);

/* For layouts, in which @self may be NULL. */
GnLegendPlace gn_figure_get_legend (GnFigure *self);
guint gn_figure_get_choice (GnFigure *self, const char *name);
gboolean gn_figure_get_flag (GnFigure *self, const char *name);
/* Of "columns" or "rows". Returns: 0 if the chart decides */
guint gn_figure_get_count (GnFigure *self, const char *name);
/* Returns: the title or label @name if it is set, or else @fallback */
const char *gn_figure_get_text (GnFigure *self, const char *name, const char *fallback);
/* @name: "x-range" or "y-range" */
GnAxisRange gn_figure_get_range (GnFigure *self, const char *name);
/* Returns: (nullable): what @option, a list of KEY=VALUE, last says of the series or axis @key */
const char *gn_figure_get_for (GnFigure *self, const char *option, const char *key);
/* Returns: the place of the series @name (nullable) in "order", or G_MAXUINT */
guint gn_figure_get_rank (GnFigure *self, const char *name);

/* Returns: (nullable): the value in @item, one of those of @option, if it is about @key */
const char *gn_figure_match_item (const char *option, const char *item, const char *key);
/* Replaces what @option says of @key. @value: (nullable): NULL restores the default */
gboolean gn_figure_set_for (GnFigure *self, const char *option, const char *key, const char *value,
                            GError **error);
/* A range without ends unsets the option. */
void gn_figure_set_range (GnFigure *self, const char *name, GnAxisRange range);
