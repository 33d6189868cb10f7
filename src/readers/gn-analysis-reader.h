/* Reads analysis files. docs/analysis-file.md describes the format. */

#pragma once

#include "model/gn-analysis.h"

gboolean gn_is_analysis_file (GFile *file, GCancellable *cancellable);

/* Returns: (transfer full) (nullable) */
GnAnalysis *gn_read_analysis (GFile *file, GCancellable *cancellable, GError **error);

/* What tells whether the profiles in @input have changed: the sizes and the beginnings of those of
 * @files (element-type GFile; GnOpened's claimed ones) that are in it. Copying them changes
 * neither. Returns: (transfer full) */
char *gn_fingerprint_input (GFile *input, GPtrArray *files, GCancellable *cancellable);
