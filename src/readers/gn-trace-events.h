/* Parses a file of Chrome's trace events into tracks. */

#pragma once

#include "readers/gn-trace.h"
#include "readers/gn-tree-draft.h"

/* Adds the events of @source, as far as they are sound, on tracks of their own.
 * @draft: (nullable): takes the names; without it, the tracks get no slices */
gboolean gn_trace_read (GnTrace *trace, GnSource *source, GnTreeDraft *draft, GError **error);
