#include "config.h"

#include "app/gn-job.h"

typedef struct
{
  const GnJob *job;
  GCancellable **slot; /* NULL if it is seen through */
  gpointer owner;
  gpointer input;
  guint window_id; /* of the owner, if it is seen through */
} Running;

static void
running_free (gpointer data)
{
  Running *running = data;

  running->job->free_input (running->input);
  g_free (running);
}

static void
work_cb (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Running *running = data;
  GError *error = NULL;
  gpointer output = running->job->work (running->input, cancellable, &error);

  if (output != NULL)
    g_task_return_pointer (task, output, running->job->free_output);
  else
    g_task_return_error (task, error);
}

static void
finish (GTask *task, gpointer owner)
{
  Running *running = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  gpointer output = g_task_propagate_pointer (task, &error);

  if (owner != NULL)
    running->job->done (owner, running->input, output, error);
  else if (error != NULL)
    g_printerr ("%s\n", error->message);
  if (output != NULL && running->job->free_output != NULL)
    running->job->free_output (output);
}

static void
run (const Running *running, GCancellable *cancellable, GAsyncReadyCallback callback)
{
  Running *copy = g_memdup2 (running, sizeof *running);
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, copy);

  g_task_set_task_data (task, copy, running_free);
  g_task_run_in_thread (task, work_cb);
}

static void
done_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Running *running = data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  g_clear_object (running->slot);
  finish (G_TASK (result), running->owner);
}

void
gn_job_start (GCancellable **slot, const GnJob *job, gpointer owner, gpointer input)
{
  gn_job_cancel (slot);
  *slot = g_cancellable_new ();
  run (&(Running){ job, slot, owner, input }, *slot, done_cb);
}

void
gn_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

static void
seen_through_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());

  finish (G_TASK (result),
          gtk_application_get_window_by_id (application, ((Running *) data)->window_id));
  g_application_release (G_APPLICATION (application));
}

void
gn_job_see_through (const GnJob *job, GtkApplicationWindow *window, gpointer input)
{
  g_application_hold (g_application_get_default ());
  run (&(Running){ job, .input = input, .window_id = gtk_application_window_get_id (window) }, NULL,
       seen_through_cb);
}
