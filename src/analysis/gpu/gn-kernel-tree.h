/* The times of kernels as a tree of one level, so that they compare as call trees do. */

#pragma once

#include "model/gpu/gn-kernels.h"
#include "model/tree/gn-call-tree.h"

/* @spellings: a table of strings that frees its keys, at first empty, for the trees that are to be
 * compared to share. It points into @kernels. Returns: (transfer full) */
GnCallTree *gn_kernel_tree_new (GnKernels *kernels, GHashTable *spellings);
