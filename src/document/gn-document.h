/* The user's work: what was opened and how, what became of each run, and how each view is set.
 * Both front ends use it, and an analysis file holds it. A copy shares the runs, so it is a cheap
 * record of one moment, which another thread may use.
 *
 * Signals:
 *   "runs-changed"     runs came, went, or changed their order, names, groups or baseline
 *   "replaced"         everything is about to be closed; "runs-changed" follows
 *   "baseline-marked"  another run, or none, is the baseline; follows "runs-changed"
 *   "ticks-changed"
 *   "current-changed"  the run that views of one run show
 *   "shown-changed"    the view on screen
 *   "figures-changed"  the saved figures, of gn-document-figures.h
 */

#pragma once

#include "readers/gn-opener.h"
#include "views/gn-view.h"

/* What was read. Copies of a document share these, so none is changed in place. */
typedef struct
{
  GPtrArray *inputs; /* GFile: as the user named them */
  GnLoadOptions *options;
  GPtrArray *runs;     /* GnRun, by number, with none grouped */
  GPtrArray *files;    /* GFile: what was read in them, or may be a profile */
  GPtrArray *profiles; /* GFile: those of them that are profiles */
  GPtrArray *broken;   /* utf8: why profiles gave no run */
  GPtrArray *skipped;  /* utf8: why other files are no profiles */
  GHashTable *read_at; /* GFile -> gint64: when reading each input and file began, in real time */
} GnSources;

#define GN_TYPE_DOCUMENT (gn_document_get_type ())
G_DECLARE_FINAL_TYPE (GnDocument, gn_document, GN, DOCUMENT, GObject)

GnDocument *gn_document_new (void);
/* @runs: (element-type GnRun): for runs that no load gave as they are */
GnDocument *gn_document_new_for_runs (GPtrArray *runs);
/* Returns: (transfer full) */
GnDocument *gn_document_copy (GnDocument *self);
/* Becomes what @other is. @other: (nullable): NULL closes everything */
void gn_document_replace (GnDocument *self, GnDocument *other);
/* Whether the options that are changing come from a stored state, and not from the user. */
gboolean gn_document_is_restoring (GnDocument *self);

const GnSources *gn_document_get_sources (GnDocument *self);
/* Fails if writing @file would replace a source. Blocks. @summary: as for gn_check_destination() */
gboolean gn_document_check_destination (GnDocument *self, GFile *file, GPtrArray **summary,
                                        GError **error);

/* Views. Returns: (transfer none) (element-type GnView): one of each */
GPtrArray *gn_document_get_views (GnDocument *self);
/* @id: as gn_view_get_id() gives it. Returns: (transfer none) (nullable) */
GnView *gn_document_get_view (GnDocument *self, const char *id);
/* How the chart of the view with @view's id is zoomed, and dressed for an export.
 * (transfer none) */
GnFigure *gn_document_get_figure (GnDocument *self, GnView *view);
/* The view on screen. (transfer none) (nullable) */
GnView *gn_document_get_shown (GnDocument *self);
void gn_document_set_shown (GnDocument *self, GnView *view);

/* The list of runs, in gn-document-runs.c. A group of repeats is listed as one run. Changing a run
 * that is not listed does nothing, as a caller may act on an answer from before a reload. */
guint gn_document_get_n_runs (GnDocument *self);
/* The run at @position in the user's order, under the user's name; valid until "runs-changed". */
const GnRunEntry *gn_document_get_entry (GnDocument *self, guint position);
/* Returns: (nullable) */
const GnRunEntry *gn_document_find_entry (GnDocument *self, GnRunId id);
/* Returns: GN_NONE unless it is listed */
guint gn_document_get_position (GnDocument *self, GnRunId id);
/* Returns: the run that the command line knows by @number, or GN_NO_RUN */
GnRunId gn_document_get_id (GnDocument *self, guint number);

void gn_document_move (GnDocument *self, GnRunId id, guint position);
void gn_document_sort (GnDocument *self, GnRunOrder order);
/* @name: (nullable): NULL gives the run its own title again */
void gn_document_rename (GnDocument *self, GnRunId id, const char *name);
/* Takes a run or a group off the list, until its file is added again. It stays open, so no number
 * changes. */
void gn_document_remove (GnDocument *self, GnRunId id);
/* Likewise for several. @ids: (element-type GnRunId) */
void gn_document_unlist (GnDocument *self, GArray *ids);

gboolean gn_document_is_ticked (GnDocument *self, GnRunId id);
void gn_document_set_ticked (GnDocument *self, GnRunId id, gboolean is_ticked);
/* Ticks the last complete run of each file, and no other. */
void gn_document_tick_last (GnDocument *self);

/* Either may be GN_NO_RUN. Marking a baseline overrides the views that have one of their own. */
GnRunId gn_document_get_current (GnDocument *self);
void gn_document_set_current (GnDocument *self, GnRunId id);
GnRunId gn_document_get_baseline (GnDocument *self);
void gn_document_set_baseline (GnDocument *self, GnRunId id);

/* Returns: (transfer full): the open runs, each group in place of its first repeat, none picked */
GnRunSet *gn_document_new_run_set (GnDocument *self);
/* Returns: (transfer none): the same with the whole list picked; valid until "runs-changed" */
GnRunSet *gn_document_get_runs (GnDocument *self);
/* Returns: (transfer full): the ticked runs or, for a view of one run, the current one if it has
 * something to show, else that view's default; for a view of two, the baseline and the current one
 */
GnRunSet *gn_document_pick_runs (GnDocument *self, GnView *view);

/* Groups, in gn-document-groups.c. Lists @mean in place of its repeats, under the identity of the
 * first. The caller makes it with gn_repeats_group(), which is slow and safe on any thread.
 * Returns: FALSE if one of the repeats has been closed or read again since */
gboolean gn_document_add_group (GnDocument *self, GnRun *mean);
void gn_document_ungroup (GnDocument *self, GnRunId id);
gboolean gn_document_is_group (GnDocument *self, GnRunId id);
