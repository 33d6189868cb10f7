/* Groups of repeats on the command line. A group takes the number of its first repeat, and the
 * numbers of the others are left out, so that all other runs keep theirs.
 */

#pragma once

#include "readers/gn-opener.h"
#include "views/gn-view.h"

/* Puts the group of @numbers (element-type guint) in the place of the first of them in @runs, and
 * sets @is_grouped, by number, for the rest. */
gboolean gn_group_runs (GPtrArray *runs, GArray *numbers, gboolean *is_grouped, GError **error);

/* Reduces what was @opened from one side's input, called @name, to a single run. A file that was
 * appended to stands for its last run, and a folder for the group of those of its files. Unfinished
 * runs are passed over, unless @view judges: a job may have been killed because it was slow. */
gboolean gn_make_side (GnOpened *opened, const char *name, GnView *view, GError **error);
