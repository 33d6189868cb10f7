/* Reads analysis files. docs/analysis-file.md describes the format. */

#pragma once

#include "model/gn-analysis.h"

gboolean gn_is_analysis_file (GFile *file, GCancellable *cancellable);

/* Returns: (transfer full) (nullable) */
GnAnalysis *gn_read_analysis (GFile *file, GCancellable *cancellable, GError **error);
