/* "info": a row for each run, with what it offers and its warnings. */

#pragma once

#include "views/gn-view.h"

#define GN_TYPE_INFO_VIEW (gn_info_view_get_type ())
G_DECLARE_FINAL_TYPE (GnInfoView, gn_info_view, GN, INFO_VIEW, GnView)
