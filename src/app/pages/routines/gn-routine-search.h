/* The search bar of a page of a call tree, which sets the option "search" of its view.
 * Signal: "found" (guint node), when the user steps to a match.
 */

#pragma once

#include "analysis/tree/gn-explore.h"
#include "app/pages/gn-page.h"

#define GN_TYPE_ROUTINE_SEARCH (gn_routine_search_get_type ())
G_DECLARE_FINAL_TYPE (GnRoutineSearch, gn_routine_search, GN, ROUTINE_SEARCH, AdwBin)

/* Adds it to @page, with a button and Ctrl+F. Returns: (transfer none) */
GnRoutineSearch *gn_routine_search_add (GnPage *page);

/* @matches: (nullable): among @values */
void gn_routine_search_set_matches (GnRoutineSearch *self, GnMatches *matches,
                                    GnTreeValues *values);
