#include "config.h"

#include "app/gn-task.h"

typedef struct
{
  const GnTask *task;
  GCancellable **slot; /* NULL if it is seen through */
  gpointer owner;
  gpointer input;
  guint window_id; /* of the owner, if it is seen through */
} Running;

static void
running_free (gpointer data)
{
  Running *running = data;

  running->task->free_input (running->input);
  g_free (running);
}

static void
work_cb (GTask *gtask, gpointer source, gpointer data, GCancellable *cancellable)
{
  Running *running = data;
  GError *error = NULL;
  gpointer output = running->task->work (running->input, cancellable, &error);

  if (output != NULL)
    g_task_return_pointer (gtask, output, running->task->free_output);
  else
    g_task_return_error (gtask, error);
}

static void
finish (GTask *gtask, gpointer owner)
{
  Running *running = g_task_get_task_data (gtask);
  g_autoptr (GError) error = NULL;
  gpointer output = g_task_propagate_pointer (gtask, &error);

  if (owner != NULL)
    running->task->done (owner, running->input, output, error);
  else if (error != NULL)
    g_printerr ("%s\n", error->message);
  if (output != NULL && running->task->free_output != NULL)
    running->task->free_output (output);
}

static void
run (const Running *running, GCancellable *cancellable, GAsyncReadyCallback callback)
{
  Running *copy = g_memdup2 (running, sizeof *running);
  g_autoptr (GTask) gtask = g_task_new (NULL, cancellable, callback, copy);

  g_task_set_task_data (gtask, copy, running_free);
  g_task_run_in_thread (gtask, work_cb);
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
gn_task_start (GCancellable **slot, const GnTask *task, gpointer owner, gpointer input)
{
  gn_task_cancel (slot);
  *slot = g_cancellable_new ();
  run (&(Running){ task, slot, owner, input }, *slot, done_cb);
}

void
gn_task_cancel (GCancellable **slot)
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
gn_task_see_through (const GnTask *task, GtkApplicationWindow *window, gpointer input)
{
  g_application_hold (g_application_get_default ());
  run (&(Running){ task, .input = input, .window_id = gtk_application_window_get_id (window) },
       NULL, seen_through_cb);
}
