/* Savings of energy in plain words, each with the clocks that it is measured from. Every function
 * returns (transfer full) whole sentences.
 */

#pragma once

#include "views/energy/gn-curves.h"

/* What @point of @curve gains or loses against the reference, and against the default clocks. */
char *gn_curves_describe_gain (GnCurves *self, const GnCurve *curve, const GnSweepPoint *point);

/* The best single setting for the benchmarks of @entry, or why there is none.
 * Returns: (nullable): NULL for fewer than two */
char *gn_curves_describe_common_setting (GnCurves *self, const GnRunEntry *entry);

/* Where the stored energy contradicts power times time, with both values, and what follows.
 * Returns: (nullable): NULL if it does not */
char *gn_curves_describe_conflict (GnCurves *self);

/* The benchmarks whose best clocks take more energy than the default ones. Returns: (nullable) */
char *gn_curves_describe_losses (GnCurves *self);
