/* Notices that open files have changed, or that a profile has appeared in an open folder.
 *
 * It polls, off the main thread: a file monitor hears nothing of what another machine writes to
 * NFS, Lustre or an sftp:// location, which is how jobs write. Signal: "changed", after which it
 * rests until it is started again.
 */

#pragma once

#include "document/gn-document.h"

#define GN_TYPE_WATCHER (gn_watcher_get_type ())
G_DECLARE_FINAL_TYPE (GnWatcher, gn_watcher, GN, WATCHER, GObject)

void gn_watcher_start (GnWatcher *self, const GnSources *sources);
void gn_watcher_stop (GnWatcher *self);
