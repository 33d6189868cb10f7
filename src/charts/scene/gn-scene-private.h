/* The inside of a scene, for the files that build, paint and search it, and for tests. */

#pragma once

#include "charts/gn-chart.h"
#include "charts/scene/gn-legend.h"
#include "charts/scene/gn-targets.h"
#include "charts/scene/gn-viewport.h"
#include "model/gn-name-set.h"

typedef enum
{
  GN_SHAPE_RECT,
  GN_SHAPE_ARC,
  GN_SHAPE_LINE,
  GN_SHAPE_MARKER,
} GnShapeKind;

typedef struct
{
  GnShapeKind kind;
  GnMark mark;
  GnStyle style;
  guint32 clip; /* an index into the scene's clips, or GN_NONE */
  union
  {
    GnRect rect;
    GnArc arc;
    struct
    {
      guint first, n_points;
    } line;
    struct
    {
      GnMarker kind;
      GnPoint centre;
      double size;
    } marker;
  };
} GnShape;

struct _GnScene
{
  GnCanvas canvas;
  PangoContext *context;
  GArray *shapes;       /* GnShape */
  GArray *points;       /* GnPoint, of all lines */
  GArray *clips;        /* GnRect */
  GArray *viewports;    /* GnViewport, by panel */
  GArray *chosen_slots; /* guint, for a viewport to point at */
  gboolean is_cramped, is_incomplete;
  double spent_height;
  GnFigure *figure;   /* nullable, and only during a layout */
  GPtrArray *targets; /* GnTarget */
  GHashTable *targets_by_key[GN_N_TARGET_KINDS];
  GHashTable *gray_names[2]; /* of lines and of areas: which gray look each has */
  GPtrArray *remarks;        /* utf8: why an option could not be followed */
  GnLegend *inner_legend;    /* nullable: waits for its plot to be drawn */
  GnLegendPlace inner_place;
  gboolean seeks_clear_place; /* for a legend whose place is not stated */
  GPtrArray *labels;          /* GnLabel */
  GnNameSet *names;
  guint32 clip; /* for the next shape */
};

GnScene *gn_scene_new (const GnCanvas *canvas);

/* The nearest mark in the direction of @step; otherwise as gn_chart_step(). */
GnMark gn_scene_step (const GnScene *self, GnMark from, GnStep step);

void gn_scene_init_targets (GnScene *self);
void gn_scene_clear_targets (GnScene *self);

/* Sets the size of @box. Returns: whether it fits */
gboolean gn_legend_fit (GnLegend *self, double width, double height, gboolean must_be_whole,
                        GnRect *box);
void gn_legend_draw (const GnLegend *self, GnPoint corner);
void gn_legend_free (GnLegend *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnLegend, gn_legend_free)

/* Draws the legend that was meant for a plot: for the nearest from @first_panel on, or else for
 * @area. Returns: whether there was one, and a place for it */
gboolean gn_scene_add_inner_legend (GnScene *scene, guint first_panel, GnRect area);

void gn_cairo_set_color (cairo_t *cr, GnColor color);

static inline const GnShape *
gn_scene_get_shape (const GnScene *self, guint index)
{
  return &g_array_index (self->shapes, GnShape, index);
}

static inline const GnPoint *
gn_scene_get_points (const GnScene *self, const GnShape *line)
{
  return &g_array_index (self->points, GnPoint, line->line.first);
}
