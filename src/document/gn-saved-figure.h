/* A figure that the user keeps by name: a view with its options and runs, or a sheet of other saved
 * figures. Copies of a document share it, so it is never changed once it is in one.
 */

#pragma once

#include "views/gn-export.h"
#include "views/gn-view.h"

typedef struct
{
  GnRunId id;
  char *name;              /* nullable: the user's */
  GArray *repeats;         /* GnRunId: the others of the group that it stands for, or none */
  gboolean is_passed_over; /* it was picked, but had nothing for the view, so it may go */
} GnSavedRun;

#define GN_TYPE_SAVED_FIGURE (gn_saved_figure_get_type ())
G_DECLARE_FINAL_TYPE (GnSavedFigure, gn_saved_figure, GN, SAVED_FIGURE, GObject)

struct _GnSavedFigure
{
  GObject parent_instance;

  char *name;
  GnFigure *figure; /* its style and zoom */
  GnImageFormats formats;

  GnView *view; /* NULL for a sheet */
  /* (nullable): those of its options that fitted the runs when it was saved, unless all did. A page
   * keeps what was chosen for other runs, and only these have to fit later. */
  GnView *fitting;
  GPtrArray *runs; /* GnSavedRun, in the user's order */
  /* Either may be GN_NO_RUN. The second stands in for the view's option, which is a number. */
  GnRunId baseline, view_baseline;

  GPtrArray *parts; /* utf8: the names of a sheet's figures */

  /* (nullable): its JSON, if that holds something which this Gnomon cannot follow. It is written
   * back as it was, and never drawn. */
  char *unreadable;
};

/* An empty one, written as PDF. @name is made printable, and loses the spaces round it. */
GnSavedFigure *gn_saved_figure_new (const char *name);
/* What @view shows of the picked @runs. It copies @view and @figure, and keeps no run alive. */
GnSavedFigure *gn_saved_figure_new_for_view (const char *name, GnView *view, GnRunSet *runs,
                                             GnFigure *figure);
/* Returns: (transfer full): one to change. It shares the view and the runs. @name: (nullable) */
GnSavedFigure *gn_saved_figure_copy (GnSavedFigure *self, const char *name);

/* Returns: (transfer none) */
GnSavedRun *gn_saved_figure_add_run (GnSavedFigure *self, GnRunId id, const char *name);
gboolean gn_saved_figure_is_sheet (GnSavedFigure *self);

/* Blocks. Returns: (transfer full) (nullable): the value of GnSavedFigure.fitting */
GnView *gn_find_fitting_options (GnView *view, GnRunSet *runs, GCancellable *cancellable);

/* Returns: (transfer full): the name of its files without their extension. That is never empty,
 * hidden or a path, and needs no quotes in a shell, a Makefile or LaTeX. */
char *gn_figure_name_to_stem (const char *name);
/* Whether they would share a file, also on a disk that ignores letter case. */
gboolean gn_figure_names_collide (const char *a, const char *b);
