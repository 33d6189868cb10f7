/* Repeats of one configuration as one run. Its call tree, breakdown and kernels hold the means, in
 * which a repeat that lacks a routine counts as 0. It keeps the repeats, for their spread.
 */

#pragma once

#include "model/gn-run-set.h"

/* @runs: (element-type GnRun): two or more; a group among them stands for its repeats. Fails if
 * they differ in ranks or threads, or have no part in common that can be averaged. Returns:
 * (transfer full) (nullable) */
GnRun *gn_repeats_group (GPtrArray *runs, GError **error);

/* For a reader whose file says that @runs (element-type GnRun) are repeats. The group is described
 * as the first is, and the user cannot take it apart. Returns: (transfer full) */
GnRun *gn_repeats_merge (GPtrArray *runs);

/* Returns: (transfer none) (nullable): in what @a and @b are not of one configuration */
const char *gn_repeats_find_mismatch (GnRun *a, GnRun *b);

gboolean gn_run_is_group (GnRun *run);
/* Returns: (transfer full) (element-type GnRun): the repeats of a group, or else @run itself */
GPtrArray *gn_run_list_repeats (GnRun *run);
/* Likewise, but as they were opened, so that a group which a reader has made is one. */
GPtrArray *gn_run_list_members (GnRun *run);
/* A group has taken the place of its first repeat; the others are still among the open @runs.
 * Returns: (transfer container) (element-type GnRunEntry): those others */
GPtrArray *gn_repeats_list_others (GnRun *group, GnRunSet *runs);
