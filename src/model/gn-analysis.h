/* A user's work on some profiles, as it is kept in an analysis file: what was opened and how, what
 * became of each run, and how each view was set. Options are as gn_options_save() gives them.
 */

#pragma once

#include <gio/gio.h>

#include "model/gn-run.h"

/* The key that marks an analysis file, and holds the version of its format. */
#define GN_ANALYSIS_KEY "gnomon-analysis"
#define GN_ANALYSIS_VERSION 1

typedef struct
{
  GFile *file;
  char *fingerprint; /* nullable */
} GnSavedInput;

typedef struct
{
  GFile *source;
  guint index; /* among the runs of that source */
  char *label; /* nullable */
  gboolean is_ticked, is_current, is_baseline;
  guint group;  /* repeats of one configuration share a number above 0 */
  guint number; /* among the runs that were opened from the file, or GN_NONE if it is gone */
} GnSavedRun;

typedef struct
{
  GArray *inputs;         /* GnSavedInput */
  GVariant *load_options; /* nullable */
  GArray *runs;           /* GnSavedRun, in the user's order */
  GHashTable *views;      /* command -> GVariant */
  char *shown;            /* nullable: the command of the view on screen */
} GnAnalysis;

GnAnalysis *gn_analysis_new (void);
void gn_analysis_free (GnAnalysis *self);

/* Returns: the entry for open run @number of @runs (element-type GnRun), to be filled in */
GnSavedRun *gn_analysis_add_run (GnAnalysis *self, GPtrArray *runs, guint number);

/* Sets the number of each saved run. Returns: how many are not among @runs */
guint gn_analysis_find_runs (GnAnalysis *self, GPtrArray *runs);

/* Options name runs by the numbers that they had, which change when files come or go.
 * Returns: (transfer full) (nullable) (element-type guint): by those, their numbers now; empty if
 * runs are gone, so that nothing tells; NULL unless the window saved every run that it had */
GArray *gn_analysis_map_numbers (const GnAnalysis *self);

/* Returns: the index of the saved run that stands for the one at @index: the first of its group
 * that is still there, or else itself */
guint gn_analysis_find_leader (const GnAnalysis *self, guint index);
/* Returns: (transfer full) (element-type guint): the numbers of the group of saved run @index */
GArray *gn_analysis_list_repeats (const GnAnalysis *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnAnalysis, gn_analysis_free)
