/* A document as an analysis file. docs/analysis-file.md describes the format. All of these block.
 */

#pragma once

#include "document/gn-document.h"

/* What an analysis file tells of the profiles as they were. */
typedef struct
{
  GPtrArray *fingerprints; /* utf8, nullable: one for each input */
  guint n_runs;
} GnSaved;

gboolean gn_is_analysis_file (GFile *file, GCancellable *cancellable);

/* Fills in the empty @self and @saved. No profile is read: that is for gn_load_run() to go on with.
 */
gboolean gn_document_read (GnDocument *self, GFile *file, GnSaved *saved, GCancellable *cancellable,
                           GError **error);

/* Paths are written relative to @file, so that a project's folder can be moved as a whole. Fails if
 * @file is one of the sources. */
gboolean gn_document_write (GnDocument *self, GFile *file, GError **error);
