/* The base of views over GPU dispatches. It has the options "kernel", "dispatch" and "gpu": lists
 * whose items are numbers or ranges such as "0,2,5-7". By default it supports the runs with a
 * workload.
 */

#pragma once

#include "analysis/gpu/gn-metric-report.h"
#include "views/gn-view.h"

#define GN_TYPE_DISPATCH_VIEW (gn_dispatch_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnDispatchView, gn_dispatch_view, GN, DISPATCH_VIEW, GnView)

struct _GnDispatchViewClass
{
  GnViewClass parent_class;

  gboolean is_of_times; /* its dispatches are those of the run, and not of its counters */
};

/* Whether any of the three options is set. */
gboolean gn_dispatch_view_is_filtered (GnView *self);

/* For a run to which they cannot apply: hides them, and on the command line refuses them. */
gboolean gn_dispatch_view_do_without (GnView *self, GnRequest *request, GError **error);

/* Applies the filters to the run of a view of one run, else to each picked run that the view
 * supports, in the order of gn_order_for_comparison(), and puts into the result what they offer
 * and what they leave out. A kernel's rank is its place in the first run, and stands for the kernel
 * of that name in the others if they have one.
 * Returns: (transfer full) (nullable) (element-type GnFilteredRun): never empty */
GArray *gn_dispatch_view_filter (GnView *self, GnRequest *request, GError **error);

/* Returns: (transfer full): for a caption, the run's name, @separator and what it holds:
 * "copy: vecCopy, 3 dispatches". Where dispatches are left out, the filters give the counts. */
char *gn_filtered_run_describe (const GnFilteredRun *run, const char *separator);
