/* The movement of a chart of a call tree from one root to another. */

#pragma once

#include "app/chart/gn-chart-view.h"

/* Each time it is played, it leads from the node in @from to the GnTreeChart that @view shows.
 * It must outlive neither. Returns: (transfer full) */
AdwAnimation *gn_zoom_animation_new (GnChartView *view, const guint32 *from);

/* Ends it at once, if it is playing. */
void gn_zoom_animation_stop (AdwAnimation *self);
