#include "config.h"

#include "readers/gn-entry.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "model/gn-text.h"
#include "readers/gn-reader.h"

#define ATTRIBUTES                                                                                 \
  G_FILE_ATTRIBUTE_STANDARD_NAME                                                                   \
  "," G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE                            \
  "," G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK "," G_FILE_ATTRIBUTE_ID_FILE

/* So many folders are listed side by side. */
#define BATCH_SIZE 512

typedef struct
{
  GnEntry *entry;
  GFileInfo *info;
  guint depth;
} Found;

typedef struct
{
  GQueue folders;   /* Found, still to be listed */
  GQueue links;     /* Found; they wait until last, so that a file goes by its real name */
  GHashTable *seen; /* file ids */
  gint n_entries;   /* atomic */

  Found *batch[BATCH_SIZE];
  GPtrArray *listings[BATCH_SIZE]; /* nullable: GFileInfo, by child */
} Search;

/* @file, @name: (transfer full) */
static GnEntry *
entry_new (GFile *file, char *name, GnEncoding *encoding, GCancellable *cancellable)
{
  GnEntry *self = g_new0 (GnEntry, 1);
  const char *slash = strrchr (name, G_DIR_SEPARATOR);

  self->file = file;
  self->name = name;
  self->encoding = encoding;
  self->cancellable = cancellable;
  self->basename = slash != NULL ? slash + 1 : name;
  return self;
}

void
gn_entry_free (GnEntry *self)
{
  g_autoptr (GPtrArray) all = gn_entry_flatten (self);

  for (guint i = 0; i < all->len; i++)
    {
      GnEntry *entry = g_ptr_array_index (all, i);

      g_clear_pointer (&entry->children, g_ptr_array_unref);
      g_object_unref (entry->file);
      g_free (entry->name);
      g_free (entry->hint);
      g_free (entry->problem);
      g_free (entry);
    }
}

GPtrArray *
gn_entry_flatten (GnEntry *self)
{
  GPtrArray *all = g_ptr_array_new ();
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  g_ptr_array_add (stack, self);
  while (stack->len > 0)
    {
      GnEntry *entry = g_ptr_array_remove_index (stack, stack->len - 1);

      g_ptr_array_add (all, entry);
      for (guint i = entry->children != NULL ? entry->children->len : 0; i > 0; i--)
        g_ptr_array_add (stack, g_ptr_array_index (entry->children, i - 1));
    }
  return all;
}

GnSource *
gn_entry_open (GnEntry *self)
{
  GnSource *source = gn_source_new (self->file, self->name, self->cancellable);

  gn_source_set_encoding (source, self->encoding);
  gn_source_hide_title (source, self->title_size);
  return source;
}

void
gn_entry_set_aside (GnEntry *self, GnEntryState state, const char *cause)
{
  g_free (self->problem);
  self->problem = gn_input_message (self->name, 0, cause);
  self->state = state;
}

void
gn_entry_set_unreadable (GnEntry *self, const GError *error)
{
  g_free (self->problem);
  self->problem = g_strdup (error->message);
  self->state = GN_ENTRY_UNREADABLE;
}

void
gn_entry_expect_profile (GnEntry *self)
{
  if (self->state == GN_ENTRY_FOREIGN || self->state == GN_ENTRY_UNSUITABLE)
    self->state = GN_ENTRY_UNREADABLE;
}

static void
set_failed (GnEntry *self, GError **gio_error)
{
  gn_file_error_set_name (gio_error, self->name);
  gn_entry_set_unreadable (self, *gio_error);
}

static void
enqueue (GQueue *queue, const Found *found)
{
  Found *copy = g_new (Found, 1);

  *copy = *found;
  g_object_ref (copy->info);
  g_queue_push_tail (queue, copy);
}

/* A file system without links may not say, which newer GLibs' own getter takes for a fault. */
static gboolean
is_link (GFileInfo *info)
{
  return g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK);
}

/* Returns: whether a link, or a folder mounted twice, leads to what has been seen before */
static gboolean
is_repeat (Search *search, GFileInfo *info)
{
  const char *id = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE);

  return id != NULL && !g_hash_table_add (search->seen, g_strdup (id)) &&
         (is_link (info) || g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY);
}

/* Returns: (nullable): why the entry is not to be opened */
static const char *
find_objection (Search *search, const Found *found)
{
  GFileType type = g_file_info_get_file_type (found->info);

  if (type == G_FILE_TYPE_SYMBOLIC_LINK)
    return _ ("The link leads nowhere");
  if (type != G_FILE_TYPE_REGULAR && type != G_FILE_TYPE_DIRECTORY)
    return _ ("This is a pipe or a device, not a file; save its contents to a file first");
  if (found->depth > 0 && found->entry->basename[0] == '.')
    return _ ("Hidden files and folders are not searched");
  if (type == G_FILE_TYPE_DIRECTORY && found->depth > GN_MAX_SEARCH_DEPTH)
    return _ ("The folder lies too deep to be searched");
  if (is_repeat (search, found->info))
    return _ ("The link leads to something that was found already");
  return NULL;
}

static void
examine (Search *search, const Found *found)
{
  const char *objection = find_objection (search, found);

  if (objection != NULL)
    gn_entry_set_aside (found->entry, GN_ENTRY_UNSUITABLE, objection);
  else if (g_file_info_get_file_type (found->info) == G_FILE_TYPE_DIRECTORY)
    enqueue (&search->folders, found);
  else
    found->entry->size = g_file_info_get_size (found->info);
}

static int
compare_infos (gconstpointer a, gconstpointer b)
{
  return gn_text_compare_natural (g_file_info_get_name (*(GFileInfo *const *) a),
                                  g_file_info_get_name (*(GFileInfo *const *) b));
}

/* Returns: (transfer full): what could be listed of @folder, in natural order */
static GPtrArray *
list_infos (Search *search, GnEntry *folder)
{
  GPtrArray *infos = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileEnumerator) list = g_file_enumerate_children (
      folder->file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, folder->cancellable, &error);
  GFileInfo *info;

  while (list != NULL &&
         (info = g_file_enumerator_next_file (list, folder->cancellable, &error)) != NULL)
    {
      g_ptr_array_add (infos, info);
      if (g_atomic_int_add (&search->n_entries, 1) >= GN_MAX_SEARCH_ENTRIES)
        {
          gn_entry_set_aside (folder, GN_ENTRY_UNREADABLE,
                              _ ("The search stopped here, as there are too many files"));
          break;
        }
    }
  if (error != NULL)
    set_failed (folder, &error);
  g_ptr_array_sort (infos, compare_infos);
  return infos;
}

static void
list_folder_cb (guint index, gpointer data)
{
  Search *search = data;
  GnEntry *folder = search->batch[index]->entry;
  GPtrArray *infos;

  if (g_atomic_int_get (&search->n_entries) > GN_MAX_SEARCH_ENTRIES)
    return;
  infos = search->listings[index] = list_infos (search, folder);
  folder->children = g_ptr_array_sized_new (infos->len);
  for (guint i = 0; i < infos->len; i++)
    {
      const char *name = g_file_info_get_name (infos->pdata[i]);
      g_autofree char *shown = g_filename_display_name (name);

      g_ptr_array_add (folder->children, entry_new (g_file_get_child (folder->file, name),
                                                    g_build_filename (folder->name, shown, NULL),
                                                    folder->encoding, folder->cancellable));
    }
}

static void
found_free (Found *found)
{
  g_object_unref (found->info);
  g_free (found);
}

/* @infos: (nullable): NULL if the folder was not listed */
static void
examine_children (Search *search, const Found *folder, GPtrArray *infos)
{
  if (infos == NULL)
    gn_entry_set_aside (folder->entry, GN_ENTRY_UNSUITABLE, _ ("The search stopped earlier"));
  for (guint i = 0; infos != NULL && i < infos->len; i++)
    {
      Found child = { folder->entry->children->pdata[i], infos->pdata[i], folder->depth + 1 };

      if (is_link (child.info))
        enqueue (&search->links, &child);
      else
        examine (search, &child);
    }
}

/* What is found is examined in order, so that the outcome does not depend on the threads. */
static void
search_folders (Search *search)
{
  guint n_folders = MIN (search->folders.length, BATCH_SIZE);

  for (guint i = 0; i < n_folders; i++)
    search->batch[i] = g_queue_pop_head (&search->folders);
  gn_parallel_for (n_folders, list_folder_cb, search, search->batch[0]->entry->cancellable);
  for (guint i = 0; i < n_folders; i++)
    {
      examine_children (search, search->batch[i], search->listings[i]);
      g_clear_pointer (&search->listings[i], g_ptr_array_unref);
      found_free (search->batch[i]);
    }
}

static void
finish_search (Search *search)
{
  while (search->folders.length + search->links.length > 0)
    if (search->folders.length > 0)
      search_folders (search);
    else
      {
        Found *link = g_queue_pop_head (&search->links);

        examine (search, link);
        found_free (link);
      }
}

GnEntry *
gn_entry_new_for_input (GFile *file, GnEncoding *encoding, GCancellable *cancellable)
{
  GnEntry *self = entry_new (g_object_ref (file), gn_file_dup_name (file), encoding, cancellable);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { .seen = seen };
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, &error);

  self->is_input = TRUE;
  if (info == NULL)
    set_failed (self, &error);
  else
    examine (&search, &(Found){ self, info, 0 });
  finish_search (&search);
  return self;
}
