/* The list of all views, for the front ends and the document. No view uses it: one that asks others
 * is handed them, as its peers.
 */

#pragma once

#include "views/gn-view.h"

/* Returns: (transfer full) (element-type GnView): one of each, in the order of --help */
GPtrArray *gn_views_list (void);

/* @words: a command and its arguments. Returns: (transfer full) (nullable): the view of that
 * command whose flag is among them, or else its plain one */
GnView *gn_views_create_for_command (const char *const *words);

/* @id: as gn_view_get_id() gives it. Returns: (transfer full) (nullable) */
GnView *gn_views_create (const char *id);
