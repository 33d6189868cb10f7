/* Writes a file whole or not at all: to a temporary file beside it, renamed at the end.
 *
 * A link is followed, so it stays a link. What cannot be replaced (/dev/stdout, a pipe, a device)
 * is written to directly.
 */

#pragma once

#include <gio/gio.h>

typedef struct _GnOutput GnOutput;

/* For a program that writes one file at a time: Ctrl+C, a hang-up or a batch system's SIGTERM
 * still ends it, but leaves no temporary file. */
void gn_output_clean_up_on_signals (void);
/* After that, does the same at once, for a program that has to end abruptly. */
void gn_output_clean_up (void);

/* Returns: (transfer full) (nullable). Errors, here and below, name the file. */
GnOutput *gn_output_open (GFile *file, GCancellable *cancellable, GError **error);

/* Returns: (transfer none): a buffered stream, which the caller does not close */
GOutputStream *gn_output_get_stream (GnOutput *self);

/* Puts the file's name into an @error that came from writing to the stream. */
void gn_output_prefix_error (GnOutput *self, GError **error);

/* Flushes, and puts the new file in place. @self can only be freed afterwards. */
gboolean gn_output_commit (GnOutput *self, GCancellable *cancellable, GError **error);

/* Without a successful commit, this aborts: an existing file stays, and nothing is left behind. */
void gn_output_free (GnOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnOutput, gn_output_free)
