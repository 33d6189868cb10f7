/* Interned strings, numbered from 0 in order of arrival and packed into large blocks. */

#pragma once

#include <glib.h>

typedef struct _GnStringPool GnStringPool;

GnStringPool *gn_string_pool_new (void);
void gn_string_pool_free (GnStringPool *self);

/* Bytes that are not UTF-8, and NULs, are stored as replacement characters. */
guint32 gn_string_pool_intern (GnStringPool *self, const char *text, gsize length);

/* Gives back the memory that only interning needs; nothing can be added afterwards. */
void gn_string_pool_seal (GnStringPool *self);

guint32 gn_string_pool_get_size (const GnStringPool *self);
const char *gn_string_pool_get (const GnStringPool *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnStringPool, gn_string_pool_free)
