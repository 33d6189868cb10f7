/* The colour of a routine. It depends on nothing but the name, so it is the same in every run,
 * rank, zoom and export, and under every caller.
 */

#pragma once

#include "charts/gn-palette.h"

GnColor gn_routine_color (const char *name, gboolean dark);
