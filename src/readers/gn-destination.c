#include "config.h"

#include "readers/gn-destination.h"

#include <glib/gi18n.h>

#include "io/gn-file.h"
#include "readers/gn-reader.h"

/* Returns: (transfer full) (nullable): what all names and links of an existing file share */
static char *
identify (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *id =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;

  return info == NULL ? NULL : id != NULL ? g_strdup (id) : g_file_get_uri (file);
}

static gboolean
has_id (GFile *file, const char *id)
{
  g_autofree char *own = identify (file);

  return g_strcmp0 (own, id) == 0;
}

static gboolean
is_named_by (GnOptions *options, GFile *file, const char *id)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];

      for (const char *const *path = gn_options_get_list (options, option->name);
           gn_option_takes_path (option) && *path != NULL; path++)
        {
          g_autoptr (GFile) named = g_file_new_for_commandline_arg (*path);

          if (has_id (named, id) || g_file_has_prefix (file, named))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_of_type (GFile *file, GFileType type)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == type;
}

/* Judges @file as the search of a folder would, for which a table of numbers such as an earlier
 * export is no profile. Returns: (transfer full) (nullable): its entry, if it may be a profile */
static GnEntry *
sniff_profile (GFile *file, GnEncoding *encoding)
{
  g_autoptr (GnEntry) entry = NULL;

  if (!is_of_type (file, G_FILE_TYPE_REGULAR))
    return NULL;
  entry = gn_entry_new_for_input (file, encoding, NULL);
  entry->is_input = FALSE;
  gn_entry_sniff (entry);
  if (entry->state == GN_ENTRY_FOREIGN || entry->state == GN_ENTRY_UNSUITABLE ||
      (entry->state == GN_ENTRY_COMPANION && g_strcmp0 (entry->hint, GN_HINT_COPY) == 0))
    return NULL;
  return g_steal_pointer (&entry);
}

/* Its path covers what a search passes over, and the search what links lead to. */
static gboolean
is_in_folder (GFile *file, const char *id, GFile *folder)
{
  g_autoptr (GFile) real_file = gn_file_follow_links (file);
  g_autoptr (GFile) real_folder = gn_file_follow_links (folder);
  GnEncoding unstated = { NULL };
  g_autoptr (GnEntry) root = NULL;
  g_autoptr (GPtrArray) entries = NULL;

  if (g_file_has_prefix (file, folder) || g_file_has_prefix (real_file, real_folder))
    return TRUE;
  root = gn_entry_new_for_input (folder, &unstated, NULL);
  entries = gn_entry_flatten (root);
  for (guint i = 0; i < entries->len; i++)
    if (has_id (((GnEntry *) entries->pdata[i])->file, id))
      return TRUE;
  return FALSE;
}

static gboolean
is_among (GFile *file, const char *id, gboolean is_profile, GPtrArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++)
    if (has_id (inputs->pdata[i], id) ||
        (is_profile && is_of_type (inputs->pdata[i], G_FILE_TYPE_DIRECTORY) &&
         is_in_folder (file, id, inputs->pdata[i])))
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full) (nullable) (element-type GnRun): NULL unless all of it is known */
static GPtrArray *
open_summary (GnEntry *entry)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_autoptr (GnOpened) opened = NULL;

  if (entry->state != GN_ENTRY_PROFILE || g_strcmp0 (entry->hint, GN_HINT_SUMMARY) != 0)
    return NULL;
  g_ptr_array_add (inputs, entry->file);
  opened = gn_open (inputs, NULL, NULL, NULL, NULL, NULL);
  return opened->runs->len > 0 && gn_run_is_complete (opened->runs->pdata[0])
             ? g_ptr_array_ref (opened->runs)
             : NULL;
}

gboolean
gn_check_destination (GFile *file, GPtrArray *inputs, GnOptions *load_options, GPtrArray **summary,
                      GError **error)
{
  g_autofree char *id = identify (file);
  g_autofree char *name = gn_file_dup_name (file);
  GnEncoding encoding = { gn_options_get_text (load_options, "encoding") };
  g_autoptr (GnEntry) profile = sniff_profile (file, &encoding);

  if (summary != NULL)
    *summary = NULL;
  if (id == NULL ||
      (!is_named_by (load_options, file, id) && !is_among (file, id, profile != NULL, inputs)))
    return TRUE;
  if (summary != NULL && profile != NULL && (*summary = open_summary (profile)) != NULL)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("%s is one of the inputs, and will not be overwritten"), name);
  return FALSE;
}
