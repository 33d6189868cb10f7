/* Evaluates formulas over the chosen dispatches of a workload. Columns are its counters; variables
 * are its system facts and what follows from them, such as $denom and $numActiveCUs.
 */

#pragma once

#include "analysis/formula/gn-formula.h"
#include "model/gpu/gn-workload.h"

/* What $denom is. */
typedef enum
{
  GN_NORMALIZE_PER_WAVE,
  GN_NORMALIZE_PER_CYCLE,
  GN_NORMALIZE_PER_SECOND,
  GN_NORMALIZE_PER_KERNEL,
} GnNormalization;

/* Returns: "per wave"; like the panels that it appears in, it is not translated */
const char *gn_normalization_get_unit (GnNormalization normalization);

typedef struct _GnWorkloadScope GnWorkloadScope;

/* @rows: (element-type guint32): from gn_dispatch_filter_apply() */
GnWorkloadScope *gn_workload_scope_new (GnWorkload *workload, GArray *rows,
                                        GnNormalization normalization);
void gn_workload_scope_free (GnWorkloadScope *self);

/* @pass: (nullable): where the counters come from, if not from the main pass. A column in @result
 * has an element for each of the rows, and lasts until the next call. A missing counter, pass or
 * fact is GN_FORMULA_ERROR_UNKNOWN_NAME, with a sentence that names it. A dispatch that lacks one
 * of the formula's counters is NaN in all of them. */
gboolean gn_workload_scope_evaluate (GnWorkloadScope *self, const char *formula, const char *pass,
                                     GnValue *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnWorkloadScope, gn_workload_scope_free)
