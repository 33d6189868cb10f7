/* Reads a source line by line. LF, CRLF and CR all end a line. It reports damage to the source. */

#pragma once

#include "io/gn-source.h"

typedef struct
{
  char *text; /* valid UTF-8, without its ending; the caller may change it until the next line */
  gsize length;
  guint64 number; /* from 1 */
  gboolean ended; /* FALSE for a last line that just stops, perhaps because the file was cut */
} GnLine;

/* Sets @error to @cause, or if @line has no ending, to GN_INPUT_ERROR_CUT as the likelier one.
 * Returns: FALSE */
gboolean gn_line_fail (const GnLine *line, const char *name, const char *cause, GError **error);

typedef struct _GnLines GnLines;

/* Starts from the beginning of @source, which must outlive the reader. */
GnLines *gn_lines_new (GnSource *source);
void gn_lines_free (GnLines *self);

/* Returns: FALSE at the end or after a failure; gn_lines_check() tells which */
gboolean gn_lines_next (GnLines *self, GnLine *line);

/* Returns: FALSE if reading failed. Cut gzip data gives GN_INPUT_ERROR_CUT. */
gboolean gn_lines_check (GnLines *self, GError **error);

/* Returns: as much of the coming lines as is at hand, unrepaired, and padded for gn_scan() */
const char *gn_lines_peek (GnLines *self);
/* Passes over whole lines of that, the last of which ends in LF. */
void gn_lines_skip (GnLines *self, gsize n_bytes, guint n_lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnLines, gn_lines_free)
