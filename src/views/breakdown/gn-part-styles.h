/* Which colour a part has: the one that its reader states, or else one that
 * depends on the open runs rather than on the picked ones.
 */

#pragma once

#include "analysis/breakdown/gn-stacks.h"

/* Returns: (transfer full): for each part of @stacks, a style as in gn-stack-chart.h */
guint *gn_part_styles_assign (GnStacks *stacks, GCancellable *cancellable);
