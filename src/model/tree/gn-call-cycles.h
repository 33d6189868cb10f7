/* Where an inclusive value is a sum over calls, routines that call each other count the same cost
 * once for each time round. None can cost more than the own costs of its cycle and the calls that
 * leave it, which is exact for the only way in, and otherwise an upper bound.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

/* Lowers the inclusive values of the routines of the estimated @tree, and of the calls within each
 * cycle, to that bound. The tree must not be shared yet. */
void gn_call_tree_bound_cycles (GnCallTree *tree);
