/* Routines as users type them, such as in the option "root". A C++ name may be typed as it is
 * stored, or as it is shown.
 */

#pragma once

#include "model/tree/gn-tree-values.h"
#include "views/gn-view.h"

/* The options "root" and "search". Views that install the same option share its value in a window.
 */
extern const GnOption gn_tree_root_option;
extern const GnOption gn_tree_search_option;

/* Returns: the node of @values that is nearest to @path (nullable), which may be of another run */
guint32 gn_find_nearest_root (GnTreeValues *values, const char *path);

/* @values: (nullable): what the root must be part of. Returns: the node, or GN_NONE */
guint32 gn_choose_tree_root (GnView *self, GnRequest *request, GnCallTree *tree,
                             GnTreeValues *values, GError **error);

/* @path: what a user typed: a path, or a name that occurs once. Returns: the node, or GN_NONE */
guint32 gn_find_typed_node (GnCallTree *tree, const char *path, GError **error);

/* Returns: the string id of @name, or GN_NONE */
guint32 gn_find_typed_name (GnCallTree *tree, const char *name);
