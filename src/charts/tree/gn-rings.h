/* The geometry of a sunburst at one root: how many rings, how thick, and the spans on them.
 *
 * A routine that passes nearly all of its value on to one callee is a link of a chain. It takes a
 * thin band, and leaves the rest of its ring to that callee, so that the branches get the space.
 */

#pragma once

#include "charts/scene/gn-shapes.h"
#include "charts/tree/gn-tree-chart.h"
#include "charts/tree/gn-tree-key.h"

#define GN_MAX_RINGS 64

/* Where a span lies. */
typedef struct
{
  guint ring;
  guint n_links; /* the bands from this one to the end of its chain; 0 unless it is a link */
  GnArc arc;
} GnSeat;

typedef struct
{
  GnTreeValues *values; /* not owned */
  GArray *spans;        /* GnSpan */
  GnSpanColor *colors;  /* beside the spans */
  GnSeat *seats;        /* likewise */
  guint max_level;
  gboolean has_named_colors;
  GnPoint centre;
  guint n_rings;                  /* round the centre, which is ring 0 */
  double edges[GN_MAX_RINGS + 2]; /* ring n lies from edges[n] to edges[n + 1] */
  double rim;                     /* the room outside, for the signs of deeper levels */
} GnRings;

/* @max_rings: 0 for as many as read well */
GnRings *gn_rings_new (const GnTreeShown *shown, guint32 root, guint max_rings, GnScene *scene,
                       GnRect area);
void gn_rings_free (GnRings *self);

/* An arc of any @ring, also one within the centre or beyond the rim, where it has no thickness. */
GnArc gn_rings_get_arc (const GnRings *self, gint64 ring, double start, double end);

/* Whether the span at @index calls more than is drawn. */
gboolean gn_rings_is_cut (const GnRings *self, guint index);

/* Writes the root into the centre, and names on the arcs that have room. @key: (nullable) */
void gn_rings_add_labels (const GnRings *self, GnScene *scene, GnTreeKey *key);

static inline const GnSpan *
gn_rings_get_span (const GnRings *self, guint index)
{
  return &g_array_index (self->spans, GnSpan, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRings, gn_rings_free)
