/* A command's arguments. Every flag is an option of one of the objects here, so that a new view or
 * a new option needs no code in this folder.
 */

#pragma once

#include "charts/gn-figure.h"
#include "cli/gn-common-options.h"
#include "readers/gn-opener.h"
#include "views/gn-view.h"
#include "writers/tables/gn-table-style.h"

typedef struct
{
  const char *name;
  const char *summary;  /* N_() */
  const char *examples; /* command lines */
} GnCommandInfo;

typedef struct
{
  GnCommandInfo info;
  GnOptions *own;          /* the command's options, which hide others of their names */
  GnView *view;            /* the same, unless the command is no view */
  GnCommonOptions *common; /* NULL without a view */
  GnLoadOptions *load;
  GnTableStyle *style;
  GnFigure *figure;    /* NULL for a view without a chart */
  GnOptions *saving;   /* likewise */
  GStrv paths;         /* NULL if there are none */
  gboolean is_ordered; /* options have put the runs in an order */
} GnCommandLine;

GnCommandLine *gn_command_line_new (GnView *view);
/* For a command that is no view. @own has "help" and "version". */
GnCommandLine *gn_command_line_new_for_options (const GnCommandInfo *info, GnOptions *own);
void gn_command_line_free (GnCommandLine *self);

/* @argv starts with the command's name. */
gboolean gn_command_line_parse (GnCommandLine *self, char **argv, GError **error);

/* @name: "help" or "version" */
gboolean gn_command_line_asks_for (GnCommandLine *self, const char *name);

/* Whether any of its output is for programs to read. */
gboolean gn_command_line_writes_data (GnCommandLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnCommandLine, gn_command_line_free)
