/* Finds a row again in a table that was made anew, where rows may have come, gone and moved. */

#pragma once

#include "model/gn-table.h"

typedef struct _GnRowKey GnRowKey;

/* A row is known by its first name or path, and by how many rows before it share that. */
GnRowKey *gn_row_key_new (GnTable *table, guint32 row);
void gn_row_key_free (GnRowKey *self);

/* Returns: the row, or GN_NONE */
guint32 gn_row_key_find (const GnRowKey *self, GnTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRowKey, gn_row_key_free)
