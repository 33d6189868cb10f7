/* What the colours of a chart of a call tree mean. Once set up, it is immutable. */

#pragma once

#include "charts/axes/gn-color-scale.h"
#include "charts/tree/gn-branch-colors.h"

typedef enum
{
  GN_COLOR_BY_NAME,
  GN_COLOR_BY_BRANCH,
  GN_COLOR_BY_FILE,
  GN_COLOR_BY_MODULE,
  GN_COLOR_BY_VALUE,
} GnColorBy;

#define GN_TYPE_TREE_COLORING (gn_tree_coloring_get_type ())
G_DECLARE_FINAL_TYPE (GnTreeColoring, gn_tree_coloring, GN, TREE_COLORING, GObject)

GnTreeColoring *gn_tree_coloring_new (GnColorBy by);

/* @by_node: (transfer full). Copies @scale, whose ends must be set. */
GnTreeColoring *gn_tree_coloring_new_for_values (double *by_node, const GnColorScale *scale);
/* Colours by the branches of @basis, which are other values of the same tree. */
GnTreeColoring *gn_tree_coloring_new_for_branches (GnTreeValues *basis);

/* Fades the nodes whose @strengths are 0 and, less, those at 1. @owner keeps the array alive. */
void gn_tree_coloring_set_emphasis (GnTreeColoring *self, const guint8 *strengths, gpointer owner);

/* For layouts. */

GnColorBy gn_tree_coloring_get_by (GnTreeColoring *self);

/* Returns: (transfer full): one for each of @spans, as the figure of @scene wants them */
GnSpanColor *gn_tree_coloring_paint (GnTreeColoring *self, GnTreeValues *values, GArray *spans,
                                     GnScene *scene);
/* Leaves those of the keys among @colors that make up the whole between them. */
void gn_tree_coloring_prune_keys (GnTreeColoring *self, GnTreeValues *values, GArray *spans,
                                  GnSpanColor *colors);

/* Whether the colours cannot be read without their legend, even on screen. */
gboolean gn_tree_coloring_needs_legend (GnTreeColoring *self);

/* Explains such colours of @spans, and takes the room for that out of @area. */
void gn_tree_coloring_add_legend (GnTreeColoring *self, GnTreeValues *values, GArray *spans,
                                  GnScene *scene, double max_width, GnRect *area);

/* Adds what the colour of @node stands for, if the tooltip does not say so already. */
void gn_tree_coloring_describe (GnTreeColoring *self, guint32 node, GnTooltip *tooltip);
