/* Drawing less of a line without changing how it looks. */

#pragma once

#include "charts/scene/gn-shapes.h"

/* M4, by Jugel et al. (2014). Of each run of points in one column @column_width wide, keeps the
 * first, the lowest, the highest and the last. Points that are not finite stay, as they break the
 * line. Returns: (transfer full) (element-type guint): the indices of those kept, ascending */
GArray *gn_thin_line (const GnPoint *points, guint n_points, double column_width);

/* Moves the two @ends of a segment to where it enters and leaves @rect.
 * Returns: whether any of it lies within */
gboolean gn_cut_segment (GnPoint *ends, GnRect rect);
