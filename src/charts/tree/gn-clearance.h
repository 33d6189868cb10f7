/* Where a hover card can stand without hiding the arcs that it describes. */

#pragma once

#include "charts/gn-chart.h"

typedef struct _GnClearance GnClearance;

/* @scene: (nullable). Returns: (transfer full) (nullable): NULL unless @mark is an arc of @scene */
GnClearance *gn_clearance_new (GnChart *chart, const GnScene *scene, GnMark mark);
void gn_clearance_free (GnClearance *self);

/* Returns: the box of that size within @room that keeps off the arc of the mark, then off the path
 * to it, then off all other arcs, as far as it can, and is nearest. @room may exceed the canvas. */
GnRect gn_clearance_place (const GnClearance *self, GnRect room, double width, double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnClearance, gn_clearance_free)
