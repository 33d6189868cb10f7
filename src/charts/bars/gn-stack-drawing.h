/* Draws stacked bars, in each of their forms, once their looks and ranges are settled. */

#pragma once

#include "charts/bars/gn-stack-chart-private.h"

/* One layer of one bar. */
typedef struct
{
  double value, error;
  guint32 item;
} GnStackPiece;

typedef struct
{
  GnStackChart *chart;
  GnScene *scene;
  double em;
  GnAxes axes;
  GnValues values;
  GnStackLayers parts; /* empty for totals */
  GArray *lanes;       /* GnStackLayer, in the order of drawing */
  guint *lane_place;   /* by lane: its index in those */
  GnLook line;
  GnStackPiece *pieces; /* by bar, then by layer */
} GnStackDrawing;

static inline const GnStackLayer *
gn_stack_layer_at (GArray *layers, guint index)
{
  return &g_array_index (layers, GnStackLayer, index);
}

static inline gboolean
gn_stack_is_percent (const GnStackDrawing *self)
{
  return g_str_equal (self->chart->unit, "%");
}

static inline guint
gn_stack_count_layers (const GnStackDrawing *self)
{
  return self->parts.layers != NULL ? self->parts.layers->len : 0;
}

static inline const GnStackPiece *
gn_stack_get_pieces (const GnStackDrawing *self, guint bar)
{
  return &self->pieces[(gsize) bar * gn_stack_count_layers (self)];
}

/* Adds the axes, the bars and the line. */
void gn_stack_add_plot (GnStackDrawing *self, GnRect area);
