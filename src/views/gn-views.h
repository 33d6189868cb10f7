/* The list of all views. */

#pragma once

#include "views/gn-view.h"

/* Returns: (transfer full) (element-type GnView): one of each, in the order of --help */
GPtrArray *gn_views_list (void);

/* @id: as gn_view_get_id() gives it. Returns: (transfer full) (nullable) */
GnView *gn_views_create (const char *id);
