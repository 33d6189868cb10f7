/* One kind of measurements of a run, such as its call tree, and what was derived from it. */

#pragma once

#include <gio/gio.h>

#define GN_TYPE_PART (gn_part_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnPart, gn_part, GN, PART, GObject)

struct _GnPartClass
{
  GObjectClass parent_class;

  /* Returns: (transfer full): one line on what the part offers: "call tree: wall_clock, cpu_clock"
   */
  char *(*summarize) (GnPart *self);
};

/* Makes another part out of @part. Returns: (transfer full) (nullable): NULL if that failed */
typedef GnPart *(*GnPartFunc) (GnPart *part, gconstpointer input, GCancellable *cancellable,
                               GError **error);

/* What @func makes of @self, which keeps the last answer of each function. @key (nullable) spells
 * out @input, and another key replaces the answer. Safe on any thread; a failure is not kept.
 * Returns: (transfer full) (nullable) */
GnPart *gn_part_dup_cached (GnPart *self, GnPartFunc func, const char *key, gconstpointer input,
                            GCancellable *cancellable, GError **error);
/* Likewise without an input, so that the answer lives as long as @self. Returns: (transfer none)
 * (nullable) */
GnPart *gn_part_get_cached (GnPart *self, GnPartFunc func, GCancellable *cancellable);
