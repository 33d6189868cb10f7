/* Names that are shown together, and so must be shortened together: each keeps the words in which
 * it differs from those that resemble it. A set belongs to one thread.
 */

#pragma once

#include <glib-object.h>

/* Nobody sees more names at once. A set forgets its oldest beyond this many. */
#define GN_NAME_SET_CAPACITY 512

#define GN_TYPE_NAME_SET (gn_name_set_get_type ())
G_DECLARE_FINAL_TYPE (GnNameSet, gn_name_set, GN, NAME_SET, GObject)

GnNameSet *gn_name_set_new (void);
/* @name: (nullable) */
void gn_name_set_add (GnNameSet *self, const char *name);

/* Shortens each of @names (element-type utf8) among its neighbours.
 * Returns: (transfer full) (element-type utf8) */
GPtrArray *gn_names_shorten (GPtrArray *names, guint max_chars);

/* Like gn_text_shorten(), which it is for a name that resembles no other in the set. Where the
 * differences do not fit, a number tells the names apart, as in "kernel #2".
 * @self: (nullable). Returns: (transfer full) */
char *gn_name_set_shorten (GnNameSet *self, const char *name, guint max_chars);
