#include "config.h"

#include "readers/gn-change-check.h"

#include "io/gn-file.h"
#include "readers/gn-reader.h"

#define STAMP_ATTRIBUTES                                                                           \
  G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_TIME_MODIFIED                                \
                                 "," G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC

typedef struct
{
  gint64 size;     /* -1 if it cannot be had */
  gint64 modified; /* in microseconds */
} Stamp;

struct _GnChangeCheck
{
  GObject parent_instance;

  GPtrArray *inputs;
  GHashTable *read;   /* GFile -> Stamp */
  GHashTable *others; /* GFile -> Stamp: whatever else is in the folders, by size alone */
  GHashTable *read_at;
  gboolean is_first;
};

G_DEFINE_TYPE (GnChangeCheck, gn_change_check, G_TYPE_OBJECT)

static GHashTable *
stamps_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_free);
}

static Stamp
take_stamp (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, STAMP_ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, NULL);

  if (info == NULL)
    return (Stamp){ -1, 0 };
  return (Stamp){
    g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
    g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC +
        g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
  };
}

/* The first look has only the clock to go by. A time in the future is another machine's clock. */
static gboolean
is_recent (GnChangeCheck *self, GFile *read, Stamp stamp)
{
  const gint64 *since = g_hash_table_lookup (self->read_at, read);

  return stamp.modified > *since && stamp.modified <= g_get_real_time ();
}

static gboolean
has_read_file_changed (GnChangeCheck *self, GCancellable *cancellable)
{
  GHashTableIter iter;
  gpointer file, value;

  g_hash_table_iter_init (&iter, self->read);
  while (!g_cancellable_is_cancelled (cancellable) && g_hash_table_iter_next (&iter, &file, &value))
    {
      Stamp *old = value, now = take_stamp (file, cancellable);

      if (self->is_first ? now.size < 0 || is_recent (self, file, now)
                         : now.size != old->size || now.modified != old->modified)
        return TRUE;
      *old = now;
    }
  return FALSE;
}

/* A job's log, or a figure exported into the folder, is no reason to reload. */
static gboolean
is_new_profile (GnChangeCheck *self, GFile *input, GnEntry *entry)
{
  const Stamp *old = g_hash_table_lookup (self->others, entry->file);
  Stamp *now;

  if (entry->children != NULL || entry->state != GN_ENTRY_UNSEEN ||
      g_hash_table_contains (self->read, entry->file) ||
      (old != NULL && old->size == (gint64) entry->size))
    return FALSE;

  now = g_new0 (Stamp, 1);
  now->size = entry->size;
  g_hash_table_insert (self->others, g_object_ref (entry->file), now);
  if (self->is_first && !is_recent (self, input, take_stamp (entry->file, entry->cancellable)))
    return FALSE;
  gn_entry_sniff (entry);
  return entry->state == GN_ENTRY_PROFILE || entry->state == GN_ENTRY_COMPANION;
}

static gboolean
has_new_profile (GnChangeCheck *self, GFile *input, GCancellable *cancellable)
{
  GnEncoding unstated = { NULL };
  g_autoptr (GnEntry) root = gn_entry_new_for_input (input, &unstated, cancellable);
  g_autoptr (GPtrArray) entries = gn_entry_flatten (root);
  gboolean is_found = FALSE;

  for (guint i = 0; i < entries->len && !is_found && !g_cancellable_is_cancelled (cancellable); i++)
    is_found = is_new_profile (self, input, entries->pdata[i]);
  return is_found;
}

static void
gn_change_check_finalize (GObject *object)
{
  GnChangeCheck *self = GN_CHANGE_CHECK (object);

  g_ptr_array_unref (self->inputs);
  g_hash_table_unref (self->read);
  g_hash_table_unref (self->others);
  g_hash_table_unref (self->read_at);

  G_OBJECT_CLASS (gn_change_check_parent_class)->finalize (object);
}

static void
gn_change_check_class_init (GnChangeCheckClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_change_check_finalize;
}

static void
gn_change_check_init (GnChangeCheck *self)
{
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  self->read = stamps_new ();
  self->others = stamps_new ();
  self->is_first = TRUE;
}

GnChangeCheck *
gn_change_check_new (GPtrArray *inputs, GPtrArray *files, GHashTable *read_at)
{
  GnChangeCheck *self = g_object_new (GN_TYPE_CHANGE_CHECK, NULL);

  self->read_at = g_hash_table_ref (read_at);
  gn_files_append (self->inputs, inputs);
  for (guint i = 0; i < files->len; i++)
    g_hash_table_insert (self->read, g_object_ref (files->pdata[i]), g_new0 (Stamp, 1));
  return self;
}

gboolean
gn_change_check_run (GnChangeCheck *self, GCancellable *cancellable)
{
  gboolean has_changed = has_read_file_changed (self, cancellable);

  for (guint i = 0; i < self->inputs->len && !has_changed; i++)
    has_changed = has_new_profile (self, self->inputs->pdata[i], cancellable);
  self->is_first = FALSE;
  return has_changed;
}
