/* Makes a tree from a profile that knows only routines, and perhaps who called whom.
 *
 * A routine's own cost is shared among its places in the tree in proportion to what its callers
 * spent in it, as if each call cost the same. No routine occurs twice on a path. The heaviest paths
 * are unfolded first, up to a bound, and every routine has a place, so totals stay true.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

/* @routines and @edges (nullable) are as gn_call_tree_get_routines() and _get_edges() describe.
 * Returns: (transfer full): a tree of the kind GN_TREE_ESTIMATED, which holds on to both */
GnCallTree *gn_tree_estimate (GnCallTree *routines, GnCallTree *edges);
