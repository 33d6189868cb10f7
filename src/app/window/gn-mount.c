#include "config.h"

#include "app/window/gn-mount.h"

typedef struct
{
  GQueue files; /* GFile: those still to be tried */
  GMountOperation *operation;
} Mounting;

static gboolean
is_remote (GFile *file)
{
  return !g_file_is_native (file) && !g_file_has_uri_scheme (file, "resource");
}

gboolean
gn_mount_is_needed (GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    if (is_remote (files->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
mounting_free (gpointer data)
{
  Mounting *mounting = data;

  g_queue_clear_full (&mounting->files, g_object_unref);
  g_object_unref (mounting->operation);
  g_free (mounting);
}

static void mount_next (GTask *task);

static void
mounted_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autofree char *name = g_file_get_parse_name (G_FILE (file));
  g_autoptr (GError) error = NULL;

  /* Some kinds of location need no mount. If it is an unknown kind, reading it will say so. */
  if (g_file_mount_enclosing_volume_finish (G_FILE (file), result, &error) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_ALREADY_MOUNTED) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    mount_next (task);
  else
    g_task_return_new_error (task, error->domain, error->code, "%s: %s", name, error->message);
}

static void
mount_next (GTask *task)
{
  Mounting *mounting = g_task_get_task_data (task);
  g_autoptr (GFile) file = g_queue_pop_head (&mounting->files);

  if (file == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_file_mount_enclosing_volume (file, G_MOUNT_MOUNT_NONE, mounting->operation,
                                   g_task_get_cancellable (task), mounted_cb, g_object_ref (task));
}

void
gn_mount_async (GtkWindow *parent, GPtrArray *files, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Mounting *mounting = g_new0 (Mounting, 1);

  mounting->operation = gtk_mount_operation_new (parent);
  for (guint i = 0; i < files->len; i++)
    if (is_remote (files->pdata[i]))
      g_queue_push_tail (&mounting->files, g_object_ref (files->pdata[i]));
  g_task_set_task_data (task, mounting, mounting_free);
  mount_next (task);
}

gboolean
gn_mount_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
