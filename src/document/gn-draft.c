#include "config.h"

#include "document/gn-draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "document/gn-document-file.h"

#define WORK_FILE "work.gnomon"
#define LOCK_FILE "lock"
#define ABOUT_FILE "about.ini"
#define ABOUT_GROUP "Draft"

struct _GnDraft
{
  GObject parent_instance;

  char *folder;
  GFile *file;
  char *title;
  GFile *analysis;
  gint64 time;

  GMutex mutex; /* guards the folder, and the fields below */
  int lock;     /* a descriptor, or -1 */
  gboolean is_discarded;
};

G_DEFINE_TYPE (GnDraft, gn_draft, G_TYPE_OBJECT)

static void
gn_draft_finalize (GObject *object)
{
  GnDraft *self = GN_DRAFT (object);

  if (self->lock >= 0)
    close (self->lock);
  g_mutex_clear (&self->mutex);
  g_free (self->folder);
  g_object_unref (self->file);
  g_free (self->title);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (gn_draft_parent_class)->finalize (object);
}

static void
gn_draft_class_init (GnDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_draft_finalize;
}

static void
gn_draft_init (GnDraft *self)
{
  self->lock = -1;
  g_mutex_init (&self->mutex);
}

static GnDraft *
draft_new_named (const char *drafts, const char *name)
{
  GnDraft *self = g_object_new (GN_TYPE_DRAFT, NULL);

  self->folder = g_build_filename (drafts, name, NULL);
  self->file = g_file_new_build_filename (self->folder, WORK_FILE, NULL);
  return self;
}

GnDraft *
gn_draft_new (const char *drafts)
{
  g_autofree char *name = g_uuid_string_random ();

  return draft_new_named (drafts, name);
}

/* Where the file system has no locks, as on some clusters, a draft is better offered twice than
 * never. Returns: FALSE, with errno set, if another has the draft or it cannot be reached */
static gboolean
take_lock (GnDraft *self)
{
  g_autofree char *path = g_build_filename (self->folder, LOCK_FILE, NULL);

  if (self->lock < 0)
    self->lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return self->lock >= 0 && (flock (self->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

static void
read_about (GnDraft *self)
{
  g_autofree char *path = g_build_filename (self->folder, ABOUT_FILE, NULL);
  g_autoptr (GKeyFile) about = g_key_file_new ();
  g_autofree char *uri = NULL;

  g_key_file_load_from_file (about, path, G_KEY_FILE_NONE, NULL);
  self->title = g_key_file_get_string (about, ABOUT_GROUP, "Title", NULL);
  uri = g_key_file_get_string (about, ABOUT_GROUP, "Analysis", NULL);
  self->analysis = uri != NULL ? g_file_new_for_uri (uri) : NULL;
}

GnDraft *
gn_draft_adopt (const char *drafts)
{
  g_autoptr (GDir) listing = g_dir_open (drafts, 0, NULL);
  GnDraft *latest = NULL;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autoptr (GnDraft) draft = draft_new_named (drafts, name);
      GStatBuf status;

      /* Discarding must never empty a folder that is not a draft. */
      if (g_uuid_string_is_valid (name) && g_stat (g_file_peek_path (draft->file), &status) == 0 &&
          (latest == NULL || status.st_mtime > latest->time) && take_lock (draft))
        {
          draft->time = status.st_mtime;
          g_set_object (&latest, draft);
        }
    }
  if (latest != NULL)
    read_about (latest);
  return latest;
}

gboolean
gn_draft_write (GnDraft *self, GnDocument *document, const char *title, GFile *analysis,
                GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  g_autofree char *path = g_build_filename (self->folder, ABOUT_FILE, NULL);
  g_autofree char *uri = analysis != NULL ? g_file_get_uri (analysis) : NULL;
  g_autoptr (GKeyFile) about = g_key_file_new ();

  if (self->is_discarded)
    return TRUE;
  if (g_mkdir_with_parents (self->folder, 0700) != 0 || !take_lock (self))
    {
      int code = errno;
      g_autofree char *name = g_filename_display_name (self->folder);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name,
                   g_strerror (code));
      return FALSE;
    }

  g_key_file_set_string (about, ABOUT_GROUP, "Title", title);
  if (uri != NULL)
    g_key_file_set_string (about, ABOUT_GROUP, "Analysis", uri);
  return g_key_file_save_to_file (about, path, error) &&
         gn_document_write (document, self->file, error);
}

void
gn_draft_discard (GnDraft *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->mutex);
  g_autoptr (GDir) listing = g_dir_open (self->folder, 0, NULL);
  const char *name;

  self->is_discarded = TRUE;
  g_file_delete (self->file, NULL, NULL);
  /* NFS keeps a file that is open, and with it the folder. */
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
  /* A crash in the middle of a write leaves a temporary file too. */
  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      g_unlink (path);
    }
  g_rmdir (self->folder);
}

GFile *
gn_draft_get_file (GnDraft *self)
{
  return self->file;
}

const char *
gn_draft_get_title (GnDraft *self)
{
  return self->title != NULL ? self->title : WORK_FILE;
}

GFile *
gn_draft_get_analysis (GnDraft *self)
{
  return self->analysis;
}

gint64
gn_draft_get_time (GnDraft *self)
{
  return self->time;
}
