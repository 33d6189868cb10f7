/* An analysis file as the input of a command. */

#pragma once

#include "cli/gn-command-line.h"

/* Fills in, from the analysis that was @opened, the runs and the view options that the command line
 * leaves open. */
void gn_command_line_take_defaults (GnCommandLine *line, const GnOpened *opened);
