/* What one window has open: the runs, and how the user has ticked, named and ordered them.
 *
 * A run is known by its number, which is also its number on the command line. Signals:
 *   "runs-changed"     runs came, went, or changed their order, names, groups or baseline
 *   "replaced"         everything was closed; "runs-changed" follows
 *   "baseline-marked"  another run, or none, is the baseline; follows "runs-changed"
 *   "renumbered"       (GArray *of guint): by its old number, each run's new one after a reload, or
 *                      GN_NONE; "runs-changed" follows
 *   "ticks-changed"
 *   "current-changed"  the run that pages of one run show
 */

#pragma once

#include "analysis/compare/gn-run-order.h"
#include "readers/gn-opener.h"
#include "views/gn-view.h"

typedef enum
{
  GN_ADD_REPLACE, /* closes everything else */
  GN_ADD_BESIDE,  /* leaves out runs from a file that is open already */
  GN_ADD_RELOAD,  /* replaces, but a run that is still there keeps its tick, name and place */
} GnAddMode;

#define GN_TYPE_SESSION (gn_session_get_type ())
G_DECLARE_FINAL_TYPE (GnSession, gn_session, GN, SESSION, GObject)

GnSession *gn_session_new (void);

/* Adds what was opened from @inputs with @options, which become the session's. */
void gn_session_add (GnSession *self, GnOpened *opened, GPtrArray *inputs, GnLoadOptions *options,
                     GnAddMode mode);
void gn_session_clear (GnSession *self);

/* Returns: (transfer none) (element-type GFile) */
GPtrArray *gn_session_get_inputs (GnSession *self);
GnLoadOptions *gn_session_get_load_options (GnSession *self);

/* Files that gave no run, each with the reason. Returns: (transfer none) (element-type utf8) */
GPtrArray *gn_session_get_broken_files (GnSession *self);
GPtrArray *gn_session_get_skipped_files (GnSession *self);

/* A group of repeats counts as one. */
guint gn_session_get_n_runs (GnSession *self);
/* The run at @position in the user's order, under the user's name; valid until "runs-changed". */
const GnRunEntry *gn_session_get_entry (GnSession *self, guint position);
const GnRunEntry *gn_session_find_entry (GnSession *self, guint number);

/* Returns: the position of run @number, or GN_NONE */
guint gn_session_get_position (GnSession *self, guint number);
void gn_session_move (GnSession *self, guint number, guint position);
void gn_session_sort (GnSession *self, GnRunOrder order);
/* @name: (nullable): NULL gives the run its own title again */
void gn_session_rename (GnSession *self, guint number, const char *name);

/* Ticks the last complete run of each file, and no other. */
void gn_session_tick_last (GnSession *self);
gboolean gn_session_is_ticked (GnSession *self, guint number);
void gn_session_set_ticked (GnSession *self, guint number, gboolean ticked);

/* GN_NONE if nothing is open. */
guint gn_session_get_current (GnSession *self);
void gn_session_set_current (GnSession *self, guint number);

/* GN_NONE unless the user has marked one. */
guint gn_session_get_baseline (GnSession *self);
void gn_session_set_baseline (GnSession *self, guint number);

/* Makes one run of two or more listed runs (element-type guint). It takes the number and the place
 * of the first; the others keep their numbers, but have no position until they are ungrouped. */
gboolean gn_session_group (GnSession *self, GArray *numbers, GError **error);
void gn_session_ungroup (GnSession *self, guint number);
/* Returns: (transfer none) (nullable) (element-type guint): if run @number is a group, the numbers
 * that gn_session_group() makes it from */
GArray *gn_session_get_repeats (GnSession *self, guint number);
guint gn_session_get_n_opened_runs (GnSession *self);
/* Returns: (transfer none): run @number as it was read, whether or not it is in a group */
GnRun *gn_session_get_opened_run (GnSession *self, guint number);

/* Whether enough open runs have something for @view. */
gboolean gn_session_supports (GnSession *self, GnView *view);

/* Returns: (transfer full): the ticked runs or, for a view of one run, the current one if it has
 * something to show, else that view's default; for a view of two, the baseline and the current one
 */
GnRunSet *gn_session_pick_runs (GnSession *self, GnView *view);
