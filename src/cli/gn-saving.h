/* Keeps the figure of a command in an analysis. Options: "save-figure" and "analysis". */

#pragma once

#include "cli/gn-command-line.h"
#include "document/gn-document.h"

/* Returns: (transfer full) */
GnOptions *gn_saving_options_new (void);

gboolean gn_saving_is_wanted (GnCommandLine *line);
/* Before the slow work. Settles which analysis it is. @inputs: (element-type GFile) */
gboolean gn_saving_prepare (GnCommandLine *line, GPtrArray *inputs, GError **error);
/* @result: the command's answer about @runs of @document */
gboolean gn_saving_run (GnCommandLine *line, GnDocument *document, GnRunSet *runs, GnResult *result,
                        GError **error);
