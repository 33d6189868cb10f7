/* The kernels of several runs side by side: a row for each kernel, and a bar for each run. */

#pragma once

#include "views/gn-view.h"

/* The join() of the kernels view. With its flag "all-runs", people get a table like the chart. */
void gn_kernels_view_join (GnView *self, GnRequest *request, GPtrArray *picked, GPtrArray *parts);
