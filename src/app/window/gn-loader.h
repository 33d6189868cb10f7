/* Runs the opener on a worker thread, and tells the main thread how far it has come.
 * Properties: "busy", "fraction" and "status". Signal: "loaded" (GnOpened *, GPtrArray *inputs,
 * GnLoadOptions *).
 */

#pragma once

#include "readers/gn-opener.h"

#define GN_TYPE_LOADER (gn_loader_get_type ())
G_DECLARE_FINAL_TYPE (GnLoader, gn_loader, GN, LOADER, GObject)

/* Replaces any load in progress. @inputs: (element-type GFile). Both arguments are copied. */
void gn_loader_start (GnLoader *self, GPtrArray *inputs, GnLoadOptions *options);
/* Ends any load, but stays busy, saying @status, until the next start or cancellation. */
void gn_loader_wait (GnLoader *self, const char *status);
void gn_loader_cancel (GnLoader *self);
gboolean gn_loader_is_busy (GnLoader *self);
