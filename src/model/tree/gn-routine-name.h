/* What makes routines of different runs the same routine. */

#pragma once

#include "model/tree/gn-tree-values.h"

/* What perf calls every routine that it cannot name. */
#define GN_UNKNOWN_ROUTINE "[unknown]"
/* The module of such a routine, if it lies partly in MPI or OpenMP and partly elsewhere. */
#define GN_MIXED_MODULE "[mixed]"

/* Returns: how to get such routines named, as a translated sentence */
const char *gn_unknown_routine_get_advice (void);

/* Whether the file at @path is a part of an MPI library or of an OpenMP runtime. */
gboolean gn_module_is_parallel_runtime (const char *path);

/* Returns: the bytes of @name without a trailing (id="..."), which holds the name of the job */
gsize gn_routine_name_measure (const char *name);

/* Follows @path, as gn_call_tree_dup_path() gave it for any run, as far as @values have it.
 * @is_whole: (out) (optional): whether that is to its end. Returns: the node, at worst the top */
guint32 gn_tree_values_follow_path (GnTreeValues *values, const char *path, gboolean *is_whole);
