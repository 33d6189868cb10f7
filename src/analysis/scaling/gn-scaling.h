/* Speedup and efficiency of a series of runs, against one of them. */

#pragma once

#include <gio/gio.h>

#include "model/gn-run-set.h"

typedef enum
{
  GN_SCALING_UNKNOWN,
  GN_SCALING_STRONG, /* the problem keeps its size */
  GN_SCALING_WEAK,   /* it grows with the cores */
} GnScalingKind;

typedef struct
{
  const GnRunEntry *entry;
  double cores; /* NaN if unknown */
  double time;
  double speedup, efficiency; /* NaN where they need cores that are unknown; 1 is fully efficient */
  double x;     /* what the series varies: the cores, or a fact such as the size; NaN if unknown */
  guint series; /* as gn_series_split() numbers them */
  double deviation; /* of the time, among the repeats of a group; otherwise 0 */
} GnScalingPoint;

static inline GnScalingPoint *
gn_scaling_point_at (GArray *points, guint index)
{
  return &g_array_index (points, GnScalingPoint, index);
}

/* Appends to @points (element-type GnScalingPoint) a run that took @time, with its cores as x. */
void gn_scaling_add_point (GArray *points, const GnRunEntry *entry, double time);

/* Whether @points (element-type GnScalingPoint) are on more than one number of cores. */
gboolean gn_scaling_varies_cores (GArray *points);

/* A weak series never gets much faster, so one that does is strong. Otherwise times cannot tell a
 * good weak series from a bad strong one. It goes by the times of whole runs and of @stage
 * (nullable), never by those of @points (element-type GnScalingPoint), which may be of one routine.
 * Returns: GN_SCALING_STRONG if every series is, or else GN_SCALING_UNKNOWN */
GnScalingKind gn_scaling_infer_kind (GArray *points, const char *stage, GCancellable *cancellable);

/* Sets the speedup and the efficiency of @point, to NaN if the kind is unknown. The speedup of weak
 * scaling is Gustafson's scaled one. */
void gn_scaling_compare (GnScalingPoint *point, const GnScalingPoint *baseline, GnScalingKind kind);

/* Returns: what a run on @cores would measure if it scaled perfectly */
GnScalingPoint gn_scaling_get_ideal (const GnScalingPoint *baseline, double cores,
                                     GnScalingKind kind);

/* @points: (element-type GnScalingPoint). Returns: (transfer full): a point for each known x,
 * ascending, with the mean time of the runs there. @baseline: (nullable): for times alone */
GArray *gn_scaling_average (GArray *points, const GnScalingPoint *baseline, GnScalingKind kind);

/* Karp and Flatt's serial fraction of a strong-scaling @point; NaN unless it has more cores than
 * @baseline. */
double gn_scaling_get_serial_fraction (const GnScalingPoint *point, const GnScalingPoint *baseline);

#define GN_SCALING_MIN_EFFICIENCY 0.7

/* @means: from gn_scaling_average(). Returns: (nullable): the point with the fewest cores, above
 * those of @baseline, that is less efficient than GN_SCALING_MIN_EFFICIENCY; failing that the one
 * with most; NULL if there is only one */
const GnScalingPoint *gn_scaling_find_limit (GArray *means, const GnScalingPoint *baseline);
