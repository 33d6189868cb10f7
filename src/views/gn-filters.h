/* Whatever is filtered says so: the page, the table and the figure. */

#pragma once

#include "views/gn-result.h"

/* Adds to @result the filters among the options of @view that took effect, and writes all of its
 * filters above the table and below the chart. */
void gn_filters_announce (GnOptions *view, GnResult *result);
