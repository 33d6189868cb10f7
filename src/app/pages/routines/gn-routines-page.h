/* The page of the `tree` view: a sunburst that zooms, beside the call tree or the flat profile. */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_ROUTINES_PAGE (gn_routines_page_get_type ())
G_DECLARE_FINAL_TYPE (GnRoutinesPage, gn_routines_page, GN, ROUTINES_PAGE, GnPage)
