/* Carries out a parsed command line: opens the inputs, asks the view and writes its answer. */

#pragma once

#include "cli/gn-command-line.h"
#include "cli/gn-console.h"

/* An unreadable input costs only itself, but makes the status GN_EXIT_TROUBLE. */
GnExitStatus gn_command_run (GnCommandLine *line);
