/* How many of an AMD GPU's wave slots a kernel can fill, and what keeps it from filling more.
 * Every percentage is of all those slots.
 */

#pragma once

#include "model/gpu/gn-workload.h"

typedef enum
{
  GN_OCCUPANCY_UNKNOWN,
  GN_OCCUPANCY_HARDWARE, /* nothing holds it below the hardware's maximum */
  GN_OCCUPANCY_REGISTERS,
  GN_OCCUPANCY_SCALAR_REGISTERS,
  GN_OCCUPANCY_LDS,
  GN_OCCUPANCY_GROUP_SIZE, /* whole workgroups leave slots over, or use up the barriers */
  GN_OCCUPANCY_GRID,       /* the launch has too few waves */
} GnOccupancyLimit;

#define GN_N_OCCUPANCY_LIMITS (GN_OCCUPANCY_GRID + 1)

typedef struct
{
  double achieved_percent; /* measured; NaN if unknown */
  double possible_percent; /* from the launches, weighted by their time; NaN if unknown */
  GnOccupancyLimit limit;  /* the one that holds for most of their time */
} GnOccupancy;

/* @rows: (element-type guint32): ascending */
GnOccupancy gn_occupancy_of (GnWorkload *workload, GArray *rows);

/* How one dispatch fits on the GPU. What is unknown is NaN. */
typedef struct
{
  double vector_registers; /* set aside for a work-item, accumulators included */
  double scalar_registers; /* for a wave */
  double allowed_percent[GN_N_OCCUPANCY_LIMITS]; /* by each limit alone */
  double possible_percent;                       /* the least of those */
  GnOccupancyLimit limit;
} GnLaunchFit;

/* Returns: (transfer full) (element-type GnLaunchFit) (nullable): one for each of @rows; NULL if
 * the architecture is unknown */
GArray *gn_occupancy_fit_launches (GnWorkload *workload, GArray *rows);

/* Returns: (nullable): a column, or a fact behind a "$", that gives the size behind @limit and
 * that @workload lacks. GN_OCCUPANCY_UNKNOWN stands for all limits. */
const char *gn_occupancy_find_missing (GnWorkload *workload, GnOccupancyLimit limit);
