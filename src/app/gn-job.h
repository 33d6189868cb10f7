/* Work off the main thread, where only the latest request counts.
 *
 * The owner keeps one `GCancellable *` slot for each kind of work, and cancels it in dispose.
 * A cancelled job never calls back, so it needs no reference to its owner.
 */

#pragma once

#include <gtk/gtk.h>

typedef struct
{
  /* On a worker thread. Returns: (transfer full): the output, or NULL with @error set */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);
  /* On the main thread. @output and @error are borrowed, and one of them is NULL. */
  void (*done) (gpointer owner, gpointer input, gpointer output, const GError *error);
  GDestroyNotify free_input;
  GDestroyNotify free_output;
} GnJob;

/* Cancels what runs in @slot, and starts @job there. @input: (transfer full) */
void gn_job_start (GCancellable **slot, const GnJob *job, gpointer owner, gpointer input);

void gn_job_cancel (GCancellable **slot);

/* For writing files: the job is seen through, even if another starts, @window closes or the user
 * quits. Once @window has gone, an error is printed and nothing is called back.
 * @input: (transfer full) */
void gn_job_see_through (const GnJob *job, GtkApplicationWindow *window, gpointer input);
