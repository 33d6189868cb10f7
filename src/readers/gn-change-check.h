/* Tells whether opening the same inputs again would give something else: a file that was read has
 * changed or gone, or a profile has appeared in a folder.
 */

#pragma once

#include <gio/gio.h>

#define GN_TYPE_CHANGE_CHECK (gn_change_check_get_type ())
G_DECLARE_FINAL_TYPE (GnChangeCheck, gn_change_check, GN, CHANGE_CHECK, GObject)

/* Touches no file. @inputs, @files: (element-type GFile): what was opened, and all that was read
 * @read_at: (element-type GFile gint64): when reading each began, as g_get_real_time() tells it */
GnChangeCheck *gn_change_check_new (GPtrArray *inputs, GPtrArray *files, GHashTable *read_at);

/* Blocks; for one thread at a time. Once it has said TRUE, it has no more to say. */
gboolean gn_change_check_run (GnChangeCheck *self, GCancellable *cancellable);
