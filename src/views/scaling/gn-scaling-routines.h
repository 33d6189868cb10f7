/* The routines of each series of a scaling study, ranked by the self time that they lose as it
 * grows or, with a target, by what they will take there.
 */

#pragma once

#include "views/scaling/gn-scaling-view.h"

/* The first rows are drawn, each as the series of its own number. */
#define GN_SCALING_MAX_DRAWN 7

/* Gives @result its table, its chart and its routines. Its study is of call trees.
 * Returns: FALSE if cancelled */
gboolean gn_scaling_routines_show (GnScalingResult *result, GCancellable *cancellable,
                                   GError **error);
