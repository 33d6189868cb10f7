/* Turns the slices of a track into call paths. No slice is ever shortened: one that outlasts the
 * slice in which it starts goes under the nearest one that holds it.
 */

#pragma once

#include "readers/common/gn-tree-draft.h"
#include "readers/trace/gn-trace.h"

/* Whether @track will give a slice, which a stray end does not. */
gboolean gn_track_has_slices (const GnTrack *track);

/* Adds the slices of @track at @location, in microseconds. One that never ends does so at @last. */
void gn_track_nest (GnTrack *track, gint64 last, GnTreeDraft *draft, guint metric,
                    guint32 location);
