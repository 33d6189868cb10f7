/* The inside of the rows of bars, for the file that lays them out. */

#pragma once

#include "charts/axes/gn-axes.h"
#include "charts/bars/gn-bar-chart.h"

typedef enum
{
  GN_BAR_VALUES_OF_ROW, /* one text after the longest bar */
  GN_BAR_VALUES_OF_BARS,
  GN_BAR_VALUES_NONE,
} GnBarValues;

typedef struct
{
  GnMark mark;
  guint place;
  char *name;
  double *values, *errors;
  double reach; /* of its longest bar in the first plot; -1 if it has none */
  double hatched;
  gboolean is_summary;
  GnTooltip *tooltip;

  /* In a layout. */
  double leading; /* the first value in view */
  GnBarValues shown;
  const char *unit; /* nullable: what the user has chosen for the axis */
} GnBarRow;

struct _GnBarChart
{
  GnChart parent_instance;

  GnBarsKind kind;
  GPtrArray *quantities; /* by plot */
  char *unit;
  guint digits;
  guint n_total;
  GPtrArray *names; /* by series */
  GArray *styles;   /* guint, likewise */
  GArray *rows;
  char *error_name, *hatch_name;
};

/* In font sizes. */
#define GN_BAR_MAX_SCREEN_ROW 2.6
#define GN_BAR_AXIS_HEIGHT 3.3
#define GN_BAR_LABELLED_HEIGHT 1.35 /* of a row, for each bar that has its value beside it */

static inline const GnBarRow *
gn_bar_row_at (GArray *rows, guint index)
{
  return &g_array_index (rows, GnBarRow, index);
}

static inline guint
gn_bar_chart_count_bars (GnBarChart *self)
{
  return MAX (self->names->len, 1);
}

static inline guint
gn_bar_chart_count_values (GnBarChart *self)
{
  return self->quantities->len * gn_bar_chart_count_bars (self);
}

static inline gboolean
gn_bar_chart_is_signed (GnBarChart *self)
{
  return self->kind == GN_BARS_CHANGES || self->kind == GN_BARS_PERCENTS;
}

/* gn-bar-rows.c */
GnFont gn_bar_get_value_font (GnScene *scene);
/* Returns: (transfer full): the @lanes for the others: the series of @plot, as they are drawn */
GArray *gn_bar_chart_make_lanes (GnBarChart *self, GnScene *scene, GnFigure *figure, guint plot);
void gn_bar_chart_add_legend (GnBarChart *self, GnScene *scene, GnFigure *figure, GArray *lanes,
                              GnRect *area);
/* Makes room on @x for @rows (element-type GnBarRow), and sets which values each shows. */
void gn_bar_chart_include_rows (GnBarChart *self, GnScene *scene, GArray *lanes, GnAxis *x,
                                GArray *rows, GnRect area);
void gn_bar_chart_draw_row (GnBarChart *self, GnScene *scene, const GnAxes *axes, GArray *lanes,
                            GnRect area, guint index, const GnBarRow *row);

/* gn-bar-layout.c */
void gn_bar_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area);
double gn_bar_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em);
