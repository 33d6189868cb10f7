/* "callers": who calls a routine, and what it calls. */

#pragma once

#include "views/tree/gn-explore-view.h"

#define GN_TYPE_CALLERS_VIEW (gn_callers_view_get_type ())
G_DECLARE_FINAL_TYPE (GnCallersView, gn_callers_view, GN, CALLERS_VIEW, GnExploreView)

#define GN_TYPE_CALLERS_RESULT (gn_callers_result_get_type ())
G_DECLARE_FINAL_TYPE (GnCallersResult, gn_callers_result, GN, CALLERS_RESULT, GnResult)

struct _GnCallersResult
{
  GnResult parent_instance;

  GPtrArray *routines; /* utf8, by row */
  GnTreeValues *values;
  GArray *ranking;      /* GnRankedRow: the bars */
  GStringChunk *labels; /* their names */
};
