/* A routine's total on each rank, beside the call tree. A click on a rank shows that rank's tree.
 * It is hidden unless there are several ranks.
 */

#pragma once

#include <gtk/gtk.h>

#include "views/tree/gn-tree-view.h"

#define GN_TYPE_RANK_SPREAD (gn_rank_spread_get_type ())
G_DECLARE_FINAL_TYPE (GnRankSpread, gn_rank_spread, GN, RANK_SPREAD, GtkBox)

/* @view: has the option "rank" */
GnRankSpread *gn_rank_spread_new (GnView *view);

/* Shows @node of the values of @result (nullable) or, with @by_name, all calls of its routine. */
void gn_rank_spread_show (GnRankSpread *self, GnTreeResult *result, guint32 node, gboolean by_name);
