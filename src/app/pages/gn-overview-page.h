/* The page of the `summary` view: the findings, each a way to the view that shows it. */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_OVERVIEW_PAGE (gn_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (GnOverviewPage, gn_overview_page, GN, OVERVIEW_PAGE, GnPage)
