/* "hot-path": the chain of calls that each hold at least half of their caller. */

#pragma once

#include "views/tree/gn-tree-view.h"

#define GN_TYPE_HOT_PATH_VIEW (gn_hot_path_view_get_type ())
G_DECLARE_FINAL_TYPE (GnHotPathView, gn_hot_path_view, GN, HOT_PATH_VIEW, GnTreeView)
