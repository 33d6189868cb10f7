/* How the numbers that a view gives for a group of repeats vary from one repeat to the next. */

#pragma once

#include "model/tree/gn-call-tree.h"
#include "views/gn-view.h"

/* Returns: number @index of the @group's result as @repeat has it, in the unit of @metric (out);
 * NaN if it has none */
typedef double (*GnRepeatValueFunc) (GnResult *group, GnResult *repeat, guint index,
                                     const GnMetric **metric);

/* Asks @view about each repeat of the run of @request, whose result is in @metric. A repeat that
 * lacks a routine counts as 0, as it does in the mean.
 * Returns: (transfer full): @n_values sample standard deviations; NaN unless the run is a group */
double *gn_deviations_new (GnView *view, const GnRequest *request, const GnMetric *metric,
                           guint n_values, GnRepeatValueFunc get_value);
