/* Whether a surveyed table is a power log, and which of its columns is the clock. */

#pragma once

#include "readers/power/gn-power-columns.h"

/* Whether the rows so far are those of a log, and not of a sweep. */
gboolean gn_power_columns_are_log (GnPowerColumns *self);
/* Only AMD's tools are known by their headings alone, and so may have no time. */
gboolean gn_power_columns_are_from_amd (const GnPowerColumns *self);

gboolean gn_power_column_is_clock (const GnPowerColumn *column);

/* These return the index of a column, or -1. */
int gn_power_columns_find_kind (const GnPowerColumns *self, GnHeadingKind kind);
/* The first that rises; one that tells the date is better, and a stated unit next best. */
int gn_power_columns_find_time (const GnPowerColumns *self);
