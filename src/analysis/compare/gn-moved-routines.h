/* Python's profilers name a function "FILE:LINE(NAME)", so any edit above it gives it a new name.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

/* Where a file has equally many functions of one name in both trees, they match in the order of
 * their lines. Returns: (transfer container) (element-type utf8 utf8): from names in @other to
 * those in @base */
GHashTable *gn_find_moved_routines (GnCallTree *base, GnCallTree *other);
