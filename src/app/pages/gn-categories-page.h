/* The page of the `breakdown` view, on which parts can be merged under a new name. */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_CATEGORIES_PAGE (gn_categories_page_get_type ())
G_DECLARE_FINAL_TYPE (GnCategoriesPage, gn_categories_page, GN, CATEGORIES_PAGE, GnPage)
