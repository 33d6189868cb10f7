/* The inside of the stacked bars, for the file that lays them out. */

#pragma once

#include "charts/axes/gn-axes.h"
#include "charts/bars/gn-stack-chart.h"
#include "charts/scene/gn-targets.h"

typedef struct
{
  char *name;
  guint style;
  gboolean is_off;
  double weight;
} GnStackSeries;

typedef struct
{
  double height, error;
  double total; /* as it is stated, which rounded segments need not add up to; or 0 */
  double line_value;
  guint32 item;
  guint line;
  guint slot, lane;
} GnStackBar;

typedef struct
{
  guint bar;
  GnMark mark;
  double value, error;
} GnStackSegment;

struct _GnStackChart
{
  GnChart parent_instance;

  char *x_quantity, *quantity, *unit;
  char *line_quantity, *line_unit;
  char *error_name;
  guint digits;
  guint n_lines;
  GnStackForm form;

  GArray *series, *bars, *segments;
  GPtrArray *names; /* of the slots */
  GPtrArray *lanes; /* utf8; none unless bars share slots */
};

static inline const GnStackSeries *
gn_stack_chart_get_series (GnStackChart *self, guint index)
{
  return &g_array_index (self->series, GnStackSeries, index);
}

static inline const GnStackBar *
gn_stack_chart_get_bar (GnStackChart *self, guint index)
{
  return &g_array_index (self->bars, GnStackBar, index);
}

static inline double
gn_stack_bar_get_total (const GnStackBar *self)
{
  return self->total > 0 ? self->total : self->height;
}

static inline const GnStackSegment *
gn_stack_chart_get_segment (GnStackChart *self, guint index)
{
  return &g_array_index (self->segments, GnStackSegment, index);
}

/* gn-stack-layers.c: what is stacked, from the bottom up. */

typedef struct
{
  guint32 group; /* its series, or GN_GROUP_TAIL for the slivers */
  GnLook look;
} GnStackLayer;

typedef struct
{
  GArray *layers;  /* GnStackLayer: those that are drawn */
  guint *layer_of; /* by series; GN_NONE for one that is switched off */
  char *sliver_name;
} GnStackLayers;

/* Returns: (transfer full) (element-type guint): the series from the bottom up */
GArray *gn_stack_chart_order_series (GnStackChart *self, GnFigure *figure);
GnLook gn_stack_chart_get_look (GnStackChart *self, GnScene *scene, guint index);

/* @x, @y: say what is in view */
GnStackLayers gn_stack_layers_make (GnStackChart *chart, GnScene *scene, const GnAxis *x,
                                    const GnAxis *y);
void gn_stack_layers_clear (GnStackLayers *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnStackLayers, gn_stack_layers_clear)

/* gn-stack-layout.c */
void gn_stack_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area);
