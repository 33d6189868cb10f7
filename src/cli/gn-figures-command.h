/* `figures`, the one command that is no view: it lists or writes the figures of an analysis. */

#pragma once

#include "cli/gn-command-line.h"
#include "cli/gn-console.h"

extern const GnCommandInfo gn_figures_command;

/* Returns: (transfer full): without a view */
GnCommandLine *gn_figures_command_line_new (void);
GnExitStatus gn_figures_command_run (GnCommandLine *line);
