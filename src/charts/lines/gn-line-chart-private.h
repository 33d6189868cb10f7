/* The inside of the xy chart, for the files that lay it out. */

#pragma once

#include "charts/axes/gn-axes.h"
#include "charts/lines/gn-line-chart.h"

typedef struct
{
  double low, high;
} GnBand;

typedef struct
{
  double x, y;
  const char *text; /* nullable */
} GnPlaceLabel;

typedef struct
{
  const char *title;
  GPtrArray *traces; /* by series: a GArray of GnLinePoint, or NULL; may end early */
  GArray *guides;    /* GnGuide */
  GArray *bands;     /* GnBand */
  GArray *labels;    /* GnPlaceLabel */
} GnPanel;

struct _GnLineChart
{
  GnChart parent_instance;

  guint n_rows, n_columns;
  GnLineAxis *x_axes, *y_axes;
  gboolean shares_x_range;
  GnPanel *panels;
  GArray *series; /* GnSeries */
  GStringChunk *texts;
  GPtrArray *name_lists; /* GStrv: the axes' categories */
};

/* A panel in its place, with its axes fitted. */
typedef struct
{
  GnLineChart *chart;
  const GnPanel *panel;
  GnScene *scene;
  GnAxes axes;
  GnRect plot;
  double em;
} GnPlot;

static inline const GnSeries *
gn_line_chart_get_series (GnLineChart *self, guint series)
{
  return &g_array_index (self->series, GnSeries, series);
}

static inline GnPoint
gn_plot_map (const GnPlot *self, double x, double y)
{
  return (GnPoint){ gn_axis_map (self->axes.x, x), gn_axis_map (self->axes.y, y) };
}

/* Returns: the points of @series to draw in @panel; none if it is switched off */
const GnLinePoint *gn_line_chart_get_points (GnLineChart *self, const GnPanel *panel, guint series,
                                             guint *n_points);

/* gn-line-panels.c */
void gn_line_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area);

/* gn-line-series.c */
void gn_line_chart_add_legend (GnLineChart *self, GnScene *scene, GnFigure *figure, GnRect *area);
void gn_plot_add_series (const GnPlot *self);

/* gn-line-guides.c */
void gn_plot_add_bands (const GnPlot *self);
void gn_plot_add_guides (const GnPlot *self);
