/* Keeps what is written from replacing what was opened. */

#pragma once

#include <gio/gio.h>

#include "model/gn-options.h"

/* Fails if @file is, under any name or through a link, one of @inputs or a profile in one of them,
 * whether that was read or set aside; or if @load_options name it or its folder. Blocks.
 *
 * @inputs: (element-type GFile): the files and folders that were opened, and the files read
 * @summary: (out) (optional) (nullable) (transfer full) (element-type GnRun): for a caller that may
 *   refresh a summary. If @file would be refused but is a whole summary, it passes, and these are
 *   its runs. */
gboolean gn_check_destination (GFile *file, GPtrArray *inputs, GnOptions *load_options,
                               GPtrArray **summary, GError **error);
