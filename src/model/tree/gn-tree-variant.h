/* Trees that share the nodes and samples of another, and so cost next to nothing. */

#pragma once

#include "model/tree/gn-call-tree.h"

/* Returns: (transfer full): @base with its C++ names demangled; ids stay as they are */
GnCallTree *gn_call_tree_new_demangled (GnCallTree *base);

/* Returns: (transfer full): @base with one more metric, which is computed by @formula from the
 * reduced values of others. It has a value wherever the metric at @like has one. */
GnCallTree *gn_call_tree_new_derived (GnCallTree *base, const char *name, const char *formula,
                                      const char *unit, gboolean is_gauge, guint like);
