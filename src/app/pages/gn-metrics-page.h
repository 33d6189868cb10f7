/* The page of the metrics view: a list of panels beside one table and its chart. */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_METRICS_PAGE (gn_metrics_page_get_type ())
G_DECLARE_FINAL_TYPE (GnMetricsPage, gn_metrics_page, GN, METRICS_PAGE, GnPage)
