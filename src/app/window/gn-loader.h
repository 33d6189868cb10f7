/* Runs a load on a worker thread, and tells the main thread how far it has come.
 * Properties: "busy", "fraction" and "status". Signals: "loaded" (GnLoad *) and "failed"
 * (const char *message).
 */

#pragma once

#include "document/gn-load.h"

#define GN_TYPE_LOADER (gn_loader_get_type ())
G_DECLARE_FINAL_TYPE (GnLoader, gn_loader, GN, LOADER, GObject)

/* Replaces any load in progress. @load: (transfer full). @inputs: (element-type GFile) */
void gn_loader_start (GnLoader *self, GnLoad *load, GPtrArray *inputs, GnLoadOptions *options);
/* Ends any load, but stays busy, saying @status, until the next start or cancellation. */
void gn_loader_wait (GnLoader *self, const char *status);
void gn_loader_cancel (GnLoader *self);
gboolean gn_loader_is_busy (GnLoader *self);
