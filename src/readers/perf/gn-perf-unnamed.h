/* Where the samples lie that perf could not name. They all count as one routine, but their files
 * tell MPI's waiting from a program that has lost its symbols.
 */

#pragma once

#include "readers/perf/gn-perf-recording.h"

typedef struct _GnPerfUnnamed GnPerfUnnamed;

GnPerfUnnamed *gn_perf_unnamed_new (GnPerfRecording *recording);
void gn_perf_unnamed_free (GnPerfUnnamed *self);

/* Counts a sample that ends in @node. @module: a string of the recording */
void gn_perf_unnamed_add (GnPerfUnnamed *self, guint32 node, guint32 module);

/* Gives each node whose samples nearly all lie in MPI or OpenMP one of those files as its module,
 * and GN_MIXED_MODULE if only some do.
 * Returns: (transfer full) (nullable): a warning, if the other samples are many of @n_samples */
char *gn_perf_unnamed_finish (GnPerfUnnamed *self, guint64 n_samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPerfUnnamed, gn_perf_unnamed_free)
