/* The base of the views that explore one run's call tree. To GnSelectView it adds the options that
 * change the tree first: "hide-routine", "merge-routines", "fold-recursion", "derive", "demangle".
 */

#pragma once

#include "views/tree/gn-select-view.h"

#define GN_TYPE_EXPLORE_VIEW (gn_explore_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnExploreView, gn_explore_view, GN, EXPLORE_VIEW, GnSelectView)

struct _GnExploreViewClass
{
  GnSelectViewClass parent_class;
};

/* Like gn_select_view_resolve(), for the request's run. Returns: (transfer full) (nullable): the
 * tree that the selection is of */
GnCallTree *gn_explore_view_resolve (GnView *self, GnRequest *request, GnSelection *selection,
                                     GError **error);
