/* Connects to the servers of locations such as sftp://, so that they can be read like any folder.
 */

#pragma once

#include <gtk/gtk.h>

/* Mounts whatever @files (element-type GFile) need, asking for passwords above @parent.
 * Fails with G_IO_ERROR_FAILED_HANDLED if the user gave up. */
void gn_mount_async (GtkWindow *parent, GPtrArray *files, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer data);
gboolean gn_mount_finish (GAsyncResult *result, GError **error);

/* Whether any of @files is on a server, connected or not. */
gboolean gn_mount_is_needed (GPtrArray *files);
