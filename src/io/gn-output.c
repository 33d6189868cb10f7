/* g_file_replace() will not do. Cancelled, it leaves half a file if the name is new, and has
 * overwritten the old contents if the name is a link. It refuses pipes, empties a file that
 * /dev/stdout appends to, and hides its temporary name, which a signal then leaves behind.
 */

#include "config.h"

#include "io/gn-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/gn-file.h"

#define MAX_LINKS 40
#define BUFFER_SIZE (64 * 1024)

struct _GnOutput
{
  char *name;
  GFile *target;
  GFile *temporary; /* NULL when writing directly, and after the commit */
  GOutputStream *stream;
};

/* The temporary file for the signal handler to remove, which can use neither heap nor locks. */
static struct
{
  gboolean is_watched;
  volatile sig_atomic_t is_set;
  char path[PATH_MAX];
} unfinished;

void
gn_output_clean_up (void)
{
  if (unfinished.is_set)
    unlink (unfinished.path);
}

static void
interrupted_cb (int number)
{
  gn_output_clean_up ();
  signal (number, SIG_DFL);
  raise (number);
}

void
gn_output_clean_up_on_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU };

  unfinished.is_watched = TRUE;
  /* What nohup or a shell has set to be ignored stays so. */
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (signal (numbers[i], interrupted_cb) == SIG_IGN)
      signal (numbers[i], SIG_IGN);
}

static void
note_unfinished (GFile *temporary)
{
  if (!unfinished.is_watched || !g_file_is_native (temporary))
    return;
  unfinished.is_set = FALSE;
  unfinished.is_set =
      g_strlcpy (unfinished.path, g_file_peek_path (temporary), PATH_MAX) < PATH_MAX;
}

static gboolean
fail_with_errno (int code, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
names_descriptor (const char *path)
{
  return g_str_has_prefix (path, "/proc/") || g_str_has_prefix (path, "/dev/fd/");
}

/* Unlike realpath(), this accepts a link to a file that is yet to be made. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint i = 0; i < MAX_LINKS && !names_descriptor (path); i++)
    {
      g_autofree char *link = g_file_read_link (path, NULL);
      g_autofree char *folder = NULL;
      g_autofree char *real_folder = NULL;

      if (link == NULL)
        break;
      folder = g_path_get_dirname (path);
      real_folder = realpath (folder, NULL);
      g_free (path);
      path = g_path_is_absolute (link)
                 ? g_steal_pointer (&link)
                 : g_build_filename (real_folder != NULL ? real_folder : folder, link, NULL);
    }
  return path;
}

static GFileOutputStream *
create_temporary (GnOutput *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (self->target);
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (".gnomon-", unique, NULL);
  GFileOutputStream *stream;

  if (folder == NULL)
    {
      fail_with_errno (EISDIR, error);
      return NULL;
    }
  self->temporary = g_file_get_child (folder, name);
  note_unfinished (self->temporary);
  stream = g_file_create (self->temporary, G_FILE_CREATE_NONE, cancellable, error);
  if (stream == NULL)
    g_clear_object (&self->temporary);
  return stream;
}

static GFileOutputStream *
open_local (GnOutput *self, const char *given, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = follow_links (given);
  struct stat status;
  gboolean exists = stat (path, &status) == 0;
  GFileOutputStream *stream;

  if (exists ? access (path, W_OK) != 0 : errno != ENOENT)
    {
      fail_with_errno (errno, error);
      return NULL;
    }

  self->target = g_file_new_for_path (path);
  if (names_descriptor (path) || (exists && !S_ISREG (status.st_mode)))
    return g_file_append_to (self->target, G_FILE_CREATE_NONE, cancellable, error);

  stream = create_temporary (self, cancellable, error);
  /* Some file systems have no modes, which is no reason to refuse them. */
  if (stream != NULL && exists)
    chmod (g_file_peek_path (self->temporary), status.st_mode & 0777);
  return stream;
}

GnOutput *
gn_output_open (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GnOutput) self = g_new0 (GnOutput, 1);
  g_autoptr (GFileOutputStream) stream = NULL;

  self->name = gn_file_dup_name (file);
  if (g_file_is_native (file))
    stream = open_local (self, g_file_peek_path (file), cancellable, error);
  else
    {
      self->target = g_object_ref (file);
      stream = create_temporary (self, cancellable, error);
    }

  if (stream == NULL)
    {
      gn_output_prefix_error (self, error);
      return NULL;
    }
  self->stream = g_buffered_output_stream_new_sized (G_OUTPUT_STREAM (stream), BUFFER_SIZE);
  return g_steal_pointer (&self);
}

GOutputStream *
gn_output_get_stream (GnOutput *self)
{
  return self->stream;
}

void
gn_output_prefix_error (GnOutput *self, GError **error)
{
  gn_file_error_keep_cause (error);
  g_prefix_error (error, _ ("Cannot write %s: "), self->name);
}

/* The bytes must reach the disk before the name does, or a crash leaves an empty file. */
static gboolean
sync_to_disk (GFile *file, GError **error)
{
  int fd = g_file_is_native (file) ? open (g_file_peek_path (file), O_WRONLY | O_CLOEXEC) : -1;
  int code;

  if (fd < 0)
    return TRUE;
  code = fsync (fd) == 0 ? 0 : errno;
  close (fd);
  return code == 0 || code == EINVAL || fail_with_errno (code, error);
}

static gboolean
put_in_place (GnOutput *self, GCancellable *cancellable, GError **error)
{
  return sync_to_disk (self->temporary, error) &&
         g_file_move (self->temporary, self->target, G_FILE_COPY_OVERWRITE, cancellable, NULL, NULL,
                      error);
}

gboolean
gn_output_commit (GnOutput *self, GCancellable *cancellable, GError **error)
{
  if (!g_output_stream_close (self->stream, cancellable, error) ||
      (self->temporary != NULL && !put_in_place (self, cancellable, error)))
    {
      gn_output_prefix_error (self, error);
      return FALSE;
    }
  g_clear_object (&self->temporary);
  return TRUE;
}

void
gn_output_free (GnOutput *self)
{
  g_clear_object (&self->stream);
  if (self->temporary != NULL)
    g_file_delete (self->temporary, NULL, NULL);
  g_clear_object (&self->temporary);
  g_clear_object (&self->target);
  g_free (self->name);
  g_free (self);
}
