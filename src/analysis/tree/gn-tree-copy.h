/* For whoever builds a tree from the nodes of others. */

#pragma once

#include "model/tree/gn-tree-builder.h"

/* Gives @copy, a node of @builder, the source line and the module that @node has in @tree. */
void gn_copy_node_origin (GnTreeBuilder *builder, guint32 copy, GnCallTree *tree, guint32 node);

/* Adds the nodes of @tree to @builder, without the (id="...") that BigDFT appends to a name, which
 * holds the name of the job. @renames: (nullable) (element-type utf8 utf8): other names for some
 * Returns: (transfer full): the builder's node for each of the tree's */
guint32 *gn_unite_tree (GnTreeBuilder *builder, GnCallTree *tree, GHashTable *renames);
