/* The inside of a chart view, for the files that handle its input. */

#pragma once

#include "app/chart/gn-chart-view.h"
#include "app/chart/gn-scene-picture.h"
#include "charts/scene/gn-viewport.h"

typedef struct
{
  enum
  {
    GN_DRAG_NONE,
    GN_DRAG_PRESSED, /* and a click, unless the pointer goes further */
    GN_DRAG_MOVING,
  } stage;
  GnPoint from, to;
  gboolean measures;
} GnDrag;

struct _GnChartView
{
  GtkWidget parent_instance;

  GnChart *chart;
  GnChart *frame;
  GnFigure *figure;
  gboolean is_thumbnail;

  /* Both are made on demand and kept. */
  GnScene *scene;
  GnScenePicture *picture;

  GnMark hovered;
  GnMark selected;
  graphene_point_t pointer;
  double crosshair; /* the x at which it stands, or NaN */

  GtkWidget *reset_button; /* only with a figure */
  GnDrag drag;
  GnDragUse drag_use;
  gboolean keeps_zoom_for_menu;
  GnViewport pinched; /* as it was when the pinch began */
  gboolean is_pinching;
  /* Scrolling that has moved nothing yet, as slots move only whole. */
  GnPoint unused_scroll;
};

/* gn-chart-input.c */
void gn_chart_view_class_init_input (GtkWidgetClass *widget_class);
void gn_chart_view_init_input (GnChartView *self);
void gn_chart_view_end_hover (GnChartView *self);
/* Selects the mark at that point, and activates it. */
void gn_chart_view_click (GnChartView *self, GnPoint point);
/* A point on the selected mark, for the keyboard to stand in for the pointer. */
GnPoint gn_chart_view_locate_selection (GnChartView *self);

/* gn-chart-zoom.c */
void gn_chart_view_class_init_zoom (GtkWidgetClass *widget_class);
void gn_chart_view_init_zoom (GnChartView *self);
/* Returns: (nullable): that of the nearest panel; NULL if the chart cannot be zoomed */
const GnViewport *gn_chart_view_find_viewport (GnChartView *self, GnPoint point);
/* Gives up a drag, or else the zoom. Returns: whether there was one */
gboolean gn_chart_view_leave_zoom (GnChartView *self);
void gn_chart_view_allocate_zoom (GnChartView *self, int width, int height);
void gn_chart_view_snapshot_zoom (GnChartView *self, GtkSnapshot *snapshot);
