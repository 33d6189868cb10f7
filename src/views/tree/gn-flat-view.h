/* "flat": routines by name, wherever they were called, the largest self value first.
 *
 * A bar's mark has the row as item and the name as group.
 */

#pragma once

#include "analysis/tree/gn-flat-profile.h"
#include "views/tree/gn-explore-view.h"

#define GN_TYPE_FLAT_VIEW (gn_flat_view_get_type ())
G_DECLARE_FINAL_TYPE (GnFlatView, gn_flat_view, GN, FLAT_VIEW, GnExploreView)

#define GN_TYPE_FLAT_RESULT (gn_flat_result_get_type ())
G_DECLARE_FINAL_TYPE (GnFlatResult, gn_flat_result, GN, FLAT_RESULT, GnResult)

struct _GnFlatResult
{
  GnResult parent_instance;

  GnFlatProfile *profile;
};

/* Returns: GN_NONE if its table has no routine @name */
guint32 gn_flat_result_find_named_row (GnResult *result, const char *name);
