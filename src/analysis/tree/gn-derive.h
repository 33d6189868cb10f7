/* Metrics computed from others, such as "ipc=PAPI_TOT_INS/PAPI_TOT_CYC".
 *
 * The formula is applied after ranks and threads are reduced, so a ratio is one of totals and not
 * a mean of ratios.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

/* For a GnOption's check. */
gboolean gn_derive_check (const char *definition, GError **error);

/* Returns: (transfer full) (nullable): @tree with the metric of @definition added */
GnCallTree *gn_derive (GnCallTree *tree, const char *definition, GError **error);

/* Gives the reduced values of the metric at @index. Returns: (transfer full) (nullable) */
typedef double *(*GnOperandFunc) (guint index, gpointer data);

/* Returns: (transfer full) (nullable): @n_values results of @formula; NULL if an operand was */
double *gn_derive_compute (GnCallTree *tree, const char *formula, gsize n_values,
                           GnOperandFunc get_operand, gpointer data);

/* Returns: the first measured metric that the derived one at @index rests on, or else @index */
guint gn_derive_find_basis (GnCallTree *tree, guint index);
