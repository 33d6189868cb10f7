/* Work off the main thread, where only the latest request counts.
 *
 * The owner keeps one `GCancellable *` slot for each kind of work, and cancels it in dispose.
 * A cancelled task never calls back, so it needs no reference to its owner.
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
} GnTask;

/* Cancels what runs in @slot, and starts @task there. @input: (transfer full) */
void gn_task_start (GCancellable **slot, const GnTask *task, gpointer owner, gpointer input);

void gn_task_cancel (GCancellable **slot);

/* For writing files: the task is seen through, even if another starts, @window closes or the user
 * quits. Once @window has gone, an error is printed and nothing is called back.
 * @input: (transfer full) */
void gn_task_see_through (const GnTask *task, GtkApplicationWindow *window, gpointer input);
