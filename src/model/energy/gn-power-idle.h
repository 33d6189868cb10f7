/* Finds the power that a GPU draws between its jobs. */

#pragma once

#include "model/energy/gn-power-trace.h"

/* The idle power as a log shows it: the lowest level that lasts, if the log starts or ends on it
 * and rises well above it in between. Returns: NaN if there is no such plateau */
double gn_power_find_idle (const GnPowerSample *samples, guint n_samples);
