/* Notices that open files have changed, or that a profile has appeared in an open folder.
 *
 * It polls, off the main thread: a file monitor hears nothing of what another machine writes to
 * NFS, Lustre or an sftp:// location, which is how jobs write. Signal: "changed", after which it
 * rests until it is started again.
 */

#pragma once

#include <gio/gio.h>

#define GN_TYPE_WATCHER (gn_watcher_get_type ())
G_DECLARE_FINAL_TYPE (GnWatcher, gn_watcher, GN, WATCHER, GObject)

/* @inputs, @files: (element-type GFile): what was opened, and all that was read of it
 * @since: when reading began, as g_get_real_time() tells it */
void gn_watcher_start (GnWatcher *self, GPtrArray *inputs, GPtrArray *files, gint64 since);
void gn_watcher_stop (GnWatcher *self);
