/* Speedup and efficiency of a series of runs, against one of them. */

#pragma once

#include "model/gn-run-set.h"

typedef struct
{
  const GnRunEntry *entry;
  double cores; /* NaN if unknown */
  double time;
  double speedup, efficiency; /* NaN where they need cores that are unknown; 1 is fully efficient */
  double x; /* what the series varies: the cores, or a fact such as the size; NaN if unknown */
} GnScalingPoint;

/* Sets the speedup and the efficiency of @point. Strong scaling keeps the problem's size. Weak
 * scaling grows it with the cores, and its speedup is Gustafson's scaled one. */
void gn_scaling_compare (GnScalingPoint *point, const GnScalingPoint *baseline, gboolean is_weak);

/* Returns: what a run on @cores would measure if it scaled perfectly */
GnScalingPoint gn_scaling_get_ideal (const GnScalingPoint *baseline, double cores,
                                     gboolean is_weak);

/* @points: (element-type GnScalingPoint). Returns: (transfer full): a point for each known x,
 * ascending, with the mean time of the runs there. @baseline: (nullable): for times alone */
GArray *gn_scaling_average (GArray *points, const GnScalingPoint *baseline, gboolean is_weak);

/* Karp and Flatt's serial fraction of a strong-scaling @point; NaN unless it has more cores than
 * @baseline. */
double gn_scaling_get_serial_fraction (const GnScalingPoint *point, const GnScalingPoint *baseline);

#define GN_SCALING_MIN_EFFICIENCY 0.7

/* @means: from gn_scaling_average(). Returns: (nullable): the point with the fewest cores, above
 * those of @baseline, that is less efficient than GN_SCALING_MIN_EFFICIENCY; failing that the one
 * with most; NULL if there is only one */
const GnScalingPoint *gn_scaling_find_limit (GArray *means, const GnScalingPoint *baseline);
