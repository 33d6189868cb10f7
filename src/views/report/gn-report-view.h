/* "report": the findings and every figure that the runs support, as one paginated document. */

#pragma once

#include "views/report/gn-summary-view.h"

#define GN_TYPE_REPORT_VIEW (gn_report_view_get_type ())
G_DECLARE_FINAL_TYPE (GnReportView, gn_report_view, GN, REPORT_VIEW, GnSummaryView)
