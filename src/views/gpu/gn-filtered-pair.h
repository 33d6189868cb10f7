/* One workload, and the baseline that it is shown against. */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"
#include "views/gpu/gn-dispatch-view.h"

typedef struct
{
  const GnFilteredRun *shown;
  const GnFilteredRun *base; /* nullable */
  gboolean may_be_measured;  /* shares of a measured peak and of a theoretical one do not compare */
} GnFilteredPair;

/* For a view that shows one of the filtered @runs against the first: the selected one, or else the
 * last. Tells the result. */
GnFilteredPair gn_filtered_pair_pick (GnView *self, GnRequest *request, GArray *runs);

/* Gives @result, which has its chart and table, its titles, and the verdict on the run @shown. */
void gn_filtered_pair_head_result (GnFilteredPair pair, const GnBottlenecks *shown,
                                   const char *title, GnResult *result);
