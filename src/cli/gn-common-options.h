/* The options that only the command line has: which runs, under what names, and into which files.
 */

#pragma once

#include "model/gn-options.h"

/* In place of a list of runs, for --repeats. */
#define GN_REPEATS_AUTO "auto"

#define GN_TYPE_COMMON_OPTIONS (gn_common_options_get_type ())
G_DECLARE_FINAL_TYPE (GnCommonOptions, gn_common_options, GN, COMMON_OPTIONS, GnOptions)

GnCommonOptions *gn_common_options_new (void);
