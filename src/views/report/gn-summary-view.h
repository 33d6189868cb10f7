/* "summary": the findings of all views, first about the picked runs together and then about the
 * selected one. A row's mark links to the view that shows it.
 */

#pragma once

#include "charts/output/gn-printout.h"
#include "views/gn-view.h"

#define GN_TYPE_SUMMARY_VIEW (gn_summary_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnSummaryView, gn_summary_view, GN, SUMMARY_VIEW, GnView)

struct _GnSummaryViewClass
{
  GnViewClass parent_class;
};

#define GN_TYPE_SUMMARY_RESULT (gn_summary_result_get_type ())
G_DECLARE_FINAL_TYPE (GnSummaryResult, gn_summary_result, GN, SUMMARY_RESULT, GnResult)

struct _GnSummaryResult
{
  GnResult parent_instance;

  GnFindings *findings; /* one for each row */
  char *runs_heading;   /* of those about the picked runs */
  char *run_heading;    /* of those about the selected run */
  GnPrintout *printout; /* of a report, or else NULL */
};

/* For subclasses: the selected run. Without one, it is the picked run with the most cores, where a
 * parallel program's troubles are largest. */
const GnRunEntry *gn_summary_get_selected (GnRunSet *runs);

/* For subclasses: asks @view about @entry alone or, if that is NULL, about the picked runs.
 * Returns: (transfer full) (nullable): NULL if it has nothing to say */
GnResult *gn_summary_ask (GnView *view, GnRequest *request, const GnRunEntry *entry);
