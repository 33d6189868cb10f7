/* The page of the "diff" view: its marks are nodes, its rows are in order of change, and it zooms.
 */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_DIFF_PAGE (gn_diff_page_get_type ())
G_DECLARE_FINAL_TYPE (GnDiffPage, gn_diff_page, GN, DIFF_PAGE, GnPage)
