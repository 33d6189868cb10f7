/* Brings profiles, or an analysis file, into a document. The slow part works on a document of its
 * own, so that the user can go on meanwhile.
 */

#pragma once

#include "document/gn-document.h"

typedef enum
{
  GN_LOAD_REPLACE, /* closes everything else; an analysis file always does */
  GN_LOAD_BESIDE,  /* leaves out runs from a file that is open already */
  GN_LOAD_AGAIN,   /* a run that is still there keeps its tick, name, place and group */
} GnLoadMode;

typedef struct
{
  GnLoadMode mode;
  GnDocument *document; /* the outcome */
  GnOpened *opened;     /* for its messages */
  GArray *added;        /* GnRunId: the runs that were not listed before, or in the analysis */
  gboolean is_analysis;
} GnLoad;

/* @document: (nullable): what is open, of which this takes a copy; NULL for GN_LOAD_REPLACE */
GnLoad *gn_load_new (GnDocument *document, GnLoadMode mode);
void gn_load_free (GnLoad *self);

/* Blocks. @options win over those of an analysis. Fails if that cannot be read, or if cancelled;
 * profiles that give no run are told of in GnLoad.opened. The arguments are those of gn_open(). */
gboolean gn_load_run (GnLoad *self, GPtrArray *inputs, GnLoadOptions *options,
                      GnProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
                      GError **error);

/* Gives @document the outcome, and a current run. What was done to it since gn_load_new() stays,
 * unless it is replaced. */
void gn_load_apply (GnLoad *self, GnDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnLoad, gn_load_free)
