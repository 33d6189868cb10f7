/* For the files that change the parts of stacks. */

#pragma once

#include "analysis/breakdown/gn-stacks.h"

/* Gives it no parts, without freeing any earlier ones. */
void gn_stacks_start_parts (GnStacks *self);
GnStackPart *gn_stacks_ensure_part (GnStacks *self, const char *name, GnStackPartKind kind);
/* Puts the segments in order, and adds up those of one stack and part. */
void gn_stacks_settle_segments (GnStacks *self);
