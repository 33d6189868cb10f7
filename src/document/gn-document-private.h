#pragma once

#include "document/gn-document.h"

/* What the user has made of one run. */
typedef struct
{
  GnRunId id;
  guint number; /* in GnSources.runs; GN_NONE until the run has been read */
  char *name;   /* nullable */
  gboolean is_ticked;

  GPtrArray *repeats; /* GnRunState: the others of the group that it stands for, or none */
  GnRun *mean;        /* (nullable): of that group */
} GnRunState;

struct _GnDocument
{
  GObject parent_instance;

  GnSources sources;
  GPtrArray *listed;  /* GnRunState, in the user's order */
  GPtrArray *removed; /* GnRunState, none of them a group */
  GnRunId current, baseline;
  GPtrArray *views;
  GPtrArray *figures;       /* GnFigure: one for each view */
  GPtrArray *saved_figures; /* GnSavedFigure; copies share it, so it is replaced as a whole */
  GnView *shown;
  gboolean is_restoring;

  /* These follow from the above, through gn_document_settle(). */
  GnRunSet *all;
  GHashTable *positions; /* GnRunId -> its index in @listed, plus 1 */
};

/* States are counted by hand: whoever takes one out of an array frees it or puts it in another. */
GnRunState *gn_run_state_new (GnRunId id, guint number, const char *name, gboolean is_ticked);
void gn_run_states_free (GPtrArray *states);
/* Puts the repeats of the group at @position of @states behind it. */
void gn_run_states_unfold (GPtrArray *states, guint position);

/* Copies the list of @other, with its baseline. The caller settles or relists. */
void gn_document_assign_list (GnDocument *self, GnDocument *other);

/* @figures: (element-type GnSavedFigure) */
void gn_document_set_saved_figures (GnDocument *self, GPtrArray *figures);

void gn_sources_init (GnSources *sources);
void gn_sources_clear (GnSources *sources);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnSources, gn_sources_clear)
void gn_sources_assign (GnSources *sources, const GnSources *other);

/* Follows every change to the list, and emits "runs-changed". */
void gn_document_settle (GnDocument *self);

/* Makes the list that of the sources' runs: those that are gone leave it, and new ones join its
 * end. Groups are averaged again, unless @donor (nullable) has their means.
 * Returns: (transfer full) (element-type GnRunId): the new runs */
GArray *gn_document_relist (GnDocument *self, GnDocument *donor);
