/* What limits the kernels of a GPU, in plain words. Functions that return a char * give
 * (transfer full) whole sentences, fit to be shown.
 */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"

/* How many of the longest kernels get a verdict of their own. */
#define GN_JUDGED_KERNELS 3
/* In percent. A smaller change would be written as none. */
#define GN_LEAST_CHANGE 0.1

/* The nearest peak of all kernels together, and what follows from it; or why nothing does. */
char *gn_bottlenecks_dup_verdict (const GnBottlenecks *self);
/* A verdict for each of the longest kernels.
 * Returns: (nullable): NULL for a lone kernel, or if none of those has one */
char *gn_bottlenecks_dup_longest (const GnBottlenecks *self);

/* Both, and the loads after the nearest, as a paragraph. */
char *gn_bottlenecks_dup_text (const GnBottlenecks *self);

/* What is not known of @part, a kernel or them all, and how to supply it. Returns: (nullable) */
char *gn_bottlenecks_dup_lacks (const GnBottlenecks *self, const GnBottleneck *part);
/* That, or why its counts cannot be judged. Returns: (nullable) */
char *gn_bottleneck_dup_doubt (const GnBottlenecks *self, const GnBottleneck *kernel);

/* These are no sentences: "Bound by the L2 cache", "75% busy", "Vector units". */
char *gn_bottleneck_dup_heading (const GnBottleneck *self, GnVendor vendor);
char *gn_load_describe (const GnLoad *load, const GnBottlenecks *self);
const char *gn_resource_get_label (GnResource resource, GnVendor vendor);

/* Returns: (transfer full): @giga of @unit, such as "B/s", with the prefix M, G or T */
char *gn_format_gpu_rate (double giga, const char *unit);
