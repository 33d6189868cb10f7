/* Stretches of a name, with "…" for what lies between them, in a limited number of characters. */

#pragma once

#include <glib.h>

/* In bytes. It is widened to whole characters. */
typedef struct
{
  gsize start, end;
} GnStretch;

typedef struct
{
  const char *text; /* not owned; valid UTF-8 */
  GnStretch core;   /* the brackets of a list that follows this are kept */
  guint max_chars;
  GArray *kept; /* private: ascending, and apart */
} GnExcerpt;

GnExcerpt *gn_excerpt_new (const char *text, GnStretch core, guint max_chars);
void gn_excerpt_free (GnExcerpt *self);

/* Keeps all of @stretches, or none if they do not fit. Returns: whether it did */
gboolean gn_excerpt_keep (GnExcerpt *self, const GnStretch *stretches, guint n_stretches);

/* Returns: (transfer full) */
char *gn_excerpt_to_string (const GnExcerpt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnExcerpt, gn_excerpt_free)
