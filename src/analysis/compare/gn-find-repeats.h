/* Which runs are repeats of one another. A mean of different things would be a wrong number that
 * looks right, so in doubt they are not.
 *
 * Repeats agree in all that gn_repeats_group() asks, in most of their routines or kernels, and in
 * their facts, apart from when and where they ran and what they measured. They lie in one file, or
 * their paths differ only in a number that counts up from 0 or 1, as in run1/ and run2/.
 */

#pragma once

#include "model/gn-run.h"

/* @runs: (element-type GnRun): groups and unfinished runs among them are left alone
 * Returns: (transfer full) (element-type GnRun): a group for each set of repeats, in the order of
 * their first runs. Slow, and safe on any thread. */
GPtrArray *gn_repeats_find_groups (GPtrArray *runs);
