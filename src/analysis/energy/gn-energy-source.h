/* A file that holds time, power and energy gives the energy twice, and the two can disagree. */

#pragma once

#include "model/energy/gn-sweep.h"

typedef enum
{
  GN_ENERGY_UNSTATED, /* the user has not said which to believe; the stored one is shown */
  GN_ENERGY_STORED,
  GN_ENERGY_PRODUCT, /* power times time */
} GnEnergySource;

#define GN_ENERGY_CONFLICT_PERCENT 10

/* The points of @recorded at which its stored energy is further than that from the product.
 * @worst: (out) (optional) (nullable). Returns: their number */
guint gn_benchmark_count_conflicts (const GnBenchmark *recorded, const GnSweepPoint **worst);

/* Returns: how far the stored energy of @point is from the product, in percent of that */
double gn_sweep_point_get_discrepancy (const GnSweepPoint *point);

/* @recorded, with the product as the energy of each point. It borrows all but the points.
 * Returns: (transfer full): to be freed with gn_benchmark_free_derived() */
GnBenchmark *gn_benchmark_derive_energy (const GnBenchmark *recorded);
void gn_benchmark_free_derived (GnBenchmark *self);
