/* What Nsight Compute's tables hold beyond the means by kernel: the values of each launch, the
 * sections that list the metrics, and the advice. Together they make a GnWorkload.
 */

#pragma once

#include "model/gpu/gn-workload.h"

typedef struct _GnNcuDetails GnNcuDetails;

/* Kernels and counters are indices into @counted, which must outlive the details. A launch is the
 * index of a dispatch, or GN_NONE in a summary. */
GnNcuDetails *gn_ncu_details_new (GnKernels *counted);
void gn_ncu_details_free (GnNcuDetails *self);

/* @section: "" where the file has none. @label: the metric's name as the file has it */
void gn_ncu_details_add_value (GnNcuDetails *self, guint32 launch, const char *section,
                               const char *label, guint32 counter, double value);
/* It goes with the section of the latest value. @advice is copied; its table is filled in. */
void gn_ncu_details_add_advice (GnNcuDetails *self, const GnKernelAdvice *advice);

/* Gives @run its workload. @kernels: the run's, with the counters of all @files.
 * @files: (element-type GnNcuDetails): at least one
 * @has_launches: whether the launches of the first of them are the dispatches of @kernels */
void gn_ncu_add_workload (GnRun *run, GnKernels *kernels, GPtrArray *files, gboolean has_launches);
