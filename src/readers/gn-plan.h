/* Decides which files are read together, and reads them. For the opener alone. */

#pragma once

#include "readers/gn-reader.h"

/* Everything passed must outlive the plan. @progress, @cancellable: (nullable) */
GnPlan *gn_plan_new (GnLoadOptions *options, GnEncoding *encoding, GnProgressFunc progress,
                     gpointer progress_data, GCancellable *cancellable);
void gn_plan_free (GnPlan *self);

/* Sniffs what is in or below @inputs (GnEntry), and gives every profile a job. */
void gn_plan_make (GnPlan *self, GPtrArray *inputs);

/* Leaves each job with its runs or its error. */
void gn_plan_run (GnPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPlan, gn_plan_free)
