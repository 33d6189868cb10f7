/* The page of the metrics view: a list of panels beside one table and its chart. */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_COUNTERS_PAGE (gn_counters_page_get_type ())
G_DECLARE_FINAL_TYPE (GnCountersPage, gn_counters_page, GN, COUNTERS_PAGE, GnPage)
