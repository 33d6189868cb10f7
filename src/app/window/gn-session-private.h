#pragma once

#include "app/window/gn-session.h"

typedef struct
{
  gboolean ticked;
  char *name; /* the user's, or NULL */

  /* Of a run that stands for a group, else NULL. */
  GArray *repeats; /* guint: their numbers, its own first */
  GnRun *original;
} GnRunState;

struct _GnSession
{
  GObject parent_instance;

  GPtrArray *inputs;
  GnLoadOptions *load_options;
  GPtrArray *broken_files;
  GPtrArray *skipped_files;

  GPtrArray *runs; /* by number */
  GArray *states;  /* GnRunState, by number */
  GArray *order;   /* guint: numbers, as the user has arranged them; no later repeats of groups */
  GnRunSet *all;   /* every run, picked in that order */
  guint current;
  guint baseline;
};

/* Returns: (transfer full) (element-type GnRunState) */
GArray *gn_run_states_new (void);

GnRunState *gn_session_get_state (GnSession *self, guint number);

/* Picks run @number in @set, under the user's name for it. */
void gn_session_pick (GnSession *self, GnRunSet *set, guint number);

/* Emits "replaced". */
void gn_session_close_all (GnSession *self);

/* Those below change the runs quietly, so this must follow. */
void gn_session_emit_runs_changed (GnSession *self);

void gn_session_forget_all (GnSession *self);
void gn_session_place (GnSession *self, guint number, guint position);
gboolean gn_session_form_group (GnSession *self, GArray *numbers, GError **error);

/* Returns: (transfer full) (element-type GArray): the numbers that each group had */
GPtrArray *gn_session_dissolve_groups (GnSession *self);
