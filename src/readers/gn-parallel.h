/* A loop over the cores. Nested ones share them out. */

#pragma once

#include <gio/gio.h>

typedef void (*GnParallelFunc) (guint index, gpointer data);

/* Calls @func for each index below @n in a GThreadPool, and waits. Once cancelled it starts no
 * more. For a result that does not depend on timing, let each call fill a slot of its own. */
void gn_parallel_for (guint n, GnParallelFunc func, gpointer data, GCancellable *cancellable);
