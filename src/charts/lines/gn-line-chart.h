/* The xy chart: series of points, drawn as lines, markers or bars, in a grid of panels.
 *
 * The panels of a column share an x axis and those of a row a y axis; panel number p is in row
 * p / n_columns. The panels of a single column stand side by side where the canvas is wide, and a
 * figure may arrange any otherwise.
 * A series may have points in every panel, and lights up in all of them. A point's mark is
 * { its item, its series }, and that of a line or a legend entry { GN_NONE, the series }.
 *
 * Its tooltip gives the series' name and the point's x, y and spread in each panel.
 *
 * The functions are only for whoever makes the chart. They copy their texts.
 */

#pragma once

#include "charts/axes/gn-axis.h"
#include "charts/gn-chart.h"

typedef struct
{
  GnAxisKind kind;
  const char *quantity;          /* nullable: the label, without its unit */
  const char *unit;              /* as in gn-format.h */
  guint digits;                  /* likewise */
  gboolean is_whole;             /* has ticks only at whole numbers */
  gboolean is_binary;            /* a log axis with ticks at powers of two, for cores and bytes */
  gboolean has_zero;             /* a linear axis that reaches 0 unless it is zoomed */
  const char *const *categories; /* for GN_AXIS_CATEGORIES; ends with NULL */
} GnLineAxis;

typedef enum
{
  GN_DRAW_LINE_AND_POINTS, /* only some points have a marker where they would crowd */
  GN_DRAW_LINE,
  GN_DRAW_POINTS,
  GN_DRAW_BARS, /* side by side with those of other series, in a slot one unit of x wide */
  GN_DRAW_BAND, /* only the spread of its points */
} GnDraw;

typedef struct
{
  const char *name;   /* NULL: has no legend entry, and looks like the named series of its style */
  const char *detail; /* nullable: follows the name in the legend */
  /* Series of one style are drawn alike. The first seven styles differ in colour, and later ones in
   * dash and marker too. */
  guint style;
  guint variant; /* changes the dash and the marker but not the colour: the same in another run */
  gboolean is_plain; /* takes the theme's accent colour, as the only series of a chart should */
  gboolean is_faint; /* is gray, and lies under the others */
  gboolean is_pale;  /* is thin and light too, as one of many */
  GnDraw draw;
  double base;             /* where bars start */
  gboolean has_band;       /* draws the spread of its points */
  gboolean is_off;         /* is only in the legend, as switched off */
  gboolean is_listed;      /* on screen, a list beside the chart stands in for its legend entry */
  gboolean has_error_bars; /* for the spread of its points */
  gboolean
      is_fit; /* is thinner, lies under the data, and has a formula with scripts as its detail */
  /* Nullable: the name of the series whose colour it has, as a benchmark has that of its GPU. Its
   * variant alone then gives its dash and marker, and the legend has those once for each name. */
  const char *parent;
  guint nesting; /* of a band: how many others it lies on */
  /* Its points have a scale, and others show through them. Its variant alone gives its marker. */
  gboolean is_scaled;
  gboolean is_open; /* its markers are outlines */
} GnSeries;

typedef struct
{
  double x, y;            /* a line joins points in the order of adding, and breaks at a NaN */
  guint32 item;           /* the table's row; GN_NONE for a point with no mark of its own */
  double low, high;       /* the spread of y, if they differ */
  gboolean is_emphasised; /* ringed, as an optimum is */
  float scale;            /* of its marker, where the series is scaled */
} GnLinePoint;

/* A straight line to judge the data by. Its ends may lie outside the plot. */
typedef struct
{
  double x1, y1, x2, y2; /* with NaN for x, a level line across the panel; for y, an upright one */
  const char *label;     /* nullable: written along the line, where there is room */
  gboolean is_solid;
  gboolean is_passive; /* does not widen the axes */
  gboolean has_series; /* can be pointed at, as the line of @series */
  gboolean is_colored; /* has the look of that series, too */
  guint series;
  /* It highlights a faulty stretch of the data. Where labels crowd, the first added have one. */
  gboolean is_flag;
} GnGuide;

/* What the legend explains besides the series. */
typedef enum
{
  GN_KEY_GUIDE, /* a dashed one */
  GN_KEY_RING,
  GN_KEY_BAND,
  GN_KEY_ERROR_BAR,
  GN_KEY_RANGE, /* a span that the user has chosen */
  GN_KEY_GAP,   /* a span without data */
  GN_KEY_FLAG,
  GN_N_KEYS,
} GnKey;

#define GN_TYPE_LINE_CHART (gn_line_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnLineChart, gn_line_chart, GN, LINE_CHART, GnChart)

GnLineChart *gn_line_chart_new (guint n_rows, guint n_columns);

void gn_line_chart_set_x_axis (GnLineChart *self, guint column, const GnLineAxis *axis);
void gn_line_chart_set_y_axis (GnLineChart *self, guint row, const GnLineAxis *axis);
/* Gives the x axes of all columns one range. */
void gn_line_chart_share_x_range (GnLineChart *self);
/* Says that its one row is of many small panels, which wrap on screen too. */
void gn_line_chart_set_multiples (GnLineChart *self);
/* Says that x is a result as much as y is, so that the chart zooms to a box. */
void gn_line_chart_set_scatter (GnLineChart *self);
/* Keeps the panels of a single column one above the other, as a long x axis needs. */
void gn_line_chart_set_stacked (GnLineChart *self);
void gn_line_chart_set_panel_title (GnLineChart *self, guint panel, const char *title);

/* Returns: its number, counting from 0, which is the group of its marks */
guint gn_line_chart_add_series (GnLineChart *self, const GnSeries *series);
void gn_line_chart_add_point (GnLineChart *self, guint panel, guint series,
                              const GnLinePoint *point);

void gn_line_chart_add_guide (GnLineChart *self, guint panel, const GnGuide *guide);
/* Widens the axes to a place, and writes @text (nullable) beside it if there is room. */
void gn_line_chart_add_label (GnLineChart *self, guint panel, double x, double y, const char *text);
/* Shades the values of y from @low to @high. */
void gn_line_chart_add_band (GnLineChart *self, guint panel, double low, double high);
/* Shades the values of x from @from to @to in every panel, as @key, a range or a gap, has it. Those
 * of one key come in order. */
void gn_line_chart_add_span (GnLineChart *self, GnKey key, double from, double to);
void gn_line_chart_name_key (GnLineChart *self, GnKey key, const char *name);

/* For anyone, unlike the above: whether panels stand in a row, and so share a y axis. */
gboolean gn_line_chart_shares_y (GnLineChart *self);
/* Likewise, for a list that is its key: whether it has a named series of that number... */
gboolean gn_line_chart_has_series (GnLineChart *self, guint series);
/* ...and a picture of it. Returns: (transfer full): the look of @series
 */
GnScene *gn_line_chart_lay_out_swatch (GnLineChart *self, guint series, const GnCanvas *canvas);
