/* The base of the charts of a call tree, which share their zoom, colours, hover and keys.
 * The root's mark is the root itself. Hovering a node lights its path, and a group its namesakes.
 * Up and Down lead to the parent and the largest child, Left and Right along the level.
 */

#pragma once

#include "charts/gn-chart.h"
#include "charts/tree/gn-tree-coloring.h"

typedef struct
{
  GnTreeValues *values;
  guint32 root;
  guint max_levels; /* below the root; 0 for as many as read well */
  GnTreeColoring *coloring;

  guint32 previous_root; /* GN_NONE unless this is a frame of a zoom */
  double progress;
} GnTreeShown;

#define GN_TYPE_TREE_CHART (gn_tree_chart_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnTreeChart, gn_tree_chart, GN, TREE_CHART, GnChart)

struct _GnTreeChartClass
{
  GnChartClass parent_class;

  /* Optional: gives @zoomed, which is new, what @self holds besides. */
  void (*hand_over) (GnTreeChart *self, GnTreeChart *zoomed);
};

/* Each is cheap, whatever the size of the tree, and returns (transfer full). */

/* @type: a subclass. @coloring: (nullable): NULL for colours by name */
GnChart *gn_tree_chart_new (GType type, GnTreeValues *values, guint32 root, guint max_levels,
                            GnTreeColoring *coloring);

/* The same chart, from another root. */
GnChart *gn_tree_chart_zoom (GnChart *chart, guint32 root);

/* One frame, without labels, of the zoom from root @from to @chart. @progress runs from 0 to 1. */
GnChart *gn_tree_chart_get_frame (GnChart *chart, guint32 from, double progress);

const GnTreeShown *gn_tree_chart_get_shown (GnChart *chart);

/* The part of an ancestor that a chart shows. */
typedef struct
{
  double start, width, depth;
} GnTreeWindow;

/* For a frame of a zoom: where @root, one of its ends, lies in the nearest node that holds both. */
GnTreeWindow gn_tree_shown_locate (const GnTreeShown *self, guint32 root);
