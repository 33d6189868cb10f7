/* The geometry of a sunburst at one root: how many rings, how thick, and the spans on them. */

#pragma once

#include "charts/scene/gn-shapes.h"
#include "charts/tree/gn-tree-chart.h"

#define GN_MAX_RINGS 64

typedef struct
{
  GnTreeValues *values; /* not owned */
  GArray *spans;        /* GnSpan */
  GnSpanColor *colors;  /* beside the spans */
  GnPoint centre;
  guint n_rings;                  /* round the centre, which is level 0 */
  double edges[GN_MAX_RINGS + 2]; /* level n lies from edges[n] to edges[n + 1] */
  double rim;                     /* the room outside, for the signs of deeper levels */
} GnRings;

/* @max_rings: 0 for as many as read well */
GnRings *gn_rings_new (const GnTreeShown *shown, guint32 root, guint max_rings,
                       const GnCanvas *canvas, GnRect area);
void gn_rings_free (GnRings *self);

/* The arc of any @level, also one within the centre or beyond the rim, where it has no thickness.
 */
GnArc gn_rings_get_arc (const GnRings *self, gint64 level, double start, double end);

/* Writes the root into the centre, and names on the arcs that have room. */
void gn_rings_add_labels (const GnRings *self, GnScene *scene);

static inline const GnSpan *
gn_rings_get_span (const GnRings *self, guint index)
{
  return &g_array_index (self->spans, GnSpan, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRings, gn_rings_free)
