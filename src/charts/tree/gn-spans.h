/* Which nodes of a call tree a chart shows, and the share of the root that each covers. It has no
 * geometry: a sunburst bends spans round a circle, and a flame chart stacks them.
 */

#pragma once

#include "charts/gn-chart.h"
#include "model/tree/gn-tree-values.h"

/* What can be painted within a frame without a GPU. */
#define GN_MAX_SPANS 2000

/* The group of the mark of a node's self value, whose item is the node. */
#define GN_GROUP_SELF (GN_GROUP_TAIL - 1)

typedef struct
{
  guint32 node;      /* for a tail, the largest of its nodes */
  guint32 parent;    /* an index among the spans, or GN_NONE for the root */
  guint level;       /* 0 for the root */
  double start, end; /* within the root's 0 to 1 */
  gboolean is_tail;  /* stands for the siblings that are too small to show */
  gboolean is_self;  /* stands for what the node of its parent spends by itself */
} GnSpan;

/* Children that exceed their parent are scaled to fill it. Values that are not positive and finite
 * take no room. @min_width is raised as far as it takes to stay within GN_MAX_SPANS.
 * Returns: (transfer full) (element-type GnSpan): level by level, each from start to end */
GArray *gn_spans_new (GnTreeValues *values, guint32 root, guint max_level, double min_width);
/* Likewise, but only those that reach between @from and @to, out of the root's 0 to 1. */
GArray *gn_spans_new_between (GnTreeValues *values, guint32 root, guint max_level, double min_width,
                              double from, double to);

/* Appends a span for each self value that would be a gap beside the children of its node. */
void gn_spans_add_self_values (GArray *spans, GnTreeValues *values, double min_width);

GnMark gn_span_get_mark (const GnSpan *self, GnTreeValues *values);

/* The width that the children of its node cover. */
double gn_span_get_filled (const GnSpan *self, GnTreeValues *values);

/* The part of its parent that @node covers, from 0 to 1. */
double gn_spans_get_share (GnTreeValues *values, guint32 node);

/* Where @node lies within the 0 to 1 of its @ancestor, however small it is. */
void gn_spans_locate (GnTreeValues *values, guint32 ancestor, guint32 node, double *start,
                      double *width);

/* The siblings before @node. Returns: their number, with the sum of their values in @sum */
guint32 gn_spans_count_before (GnTreeValues *values, guint32 node, double *sum);
