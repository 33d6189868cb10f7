/* Thinning a long line without changing how it looks: M4, by Jugel et al. (2014). */

#pragma once

#include "charts/scene/gn-shapes.h"

/* Of each run of points in one column @column_width wide, keeps the first, the lowest, the highest
 * and the last. Points that are not finite stay, as they break the line.
 * Returns: (transfer full) (element-type guint): the indices of those kept, ascending */
GArray *gn_thin_line (const GnPoint *points, guint n_points, double column_width);
