/* A window that slides over a source, for the parsers in this folder. */

#pragma once

#include "io/gn-source.h"

typedef struct
{
  GnSource *source;
  char *data;
  char *next; /* the first byte not yet consumed */
  char *end;  /* NULs follow, enough for gn_scan() */
  gsize capacity;
  guint64 offset; /* of @data in the source */
  GError *error;  /* once set, nothing more is read */
} GnBuffer;

/* Rewinds @source, which must outlive the buffer. */
void gn_buffer_init (GnBuffer *self, GnSource *source);
void gn_buffer_clear (GnBuffer *self);

/* Reads more, keeping the bytes from @next on, though not in place.
 * Returns: FALSE at the end of the source, or with @error set */
gboolean gn_buffer_refill (GnBuffer *self);

/* Appends @text to @out as valid UTF-8: a stray byte, or a run of NULs, becomes one U+FFFD. */
void gn_append_repaired_text (GString *out, const char *text, gsize length);

/* Puts enough NULs after @text for gn_scan(). Returns: its characters */
char *gn_pad_for_scans (GString *text);
