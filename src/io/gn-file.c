#include "config.h"

#include "io/gn-file.h"

#include <errno.h>
#include <stdlib.h>

char *
gn_file_dup_name (GFile *file)
{
  g_autoptr (GFile) here = g_file_new_for_path (".");
  g_autofree char *relative = NULL;

  if (!g_file_is_native (file))
    return g_file_get_parse_name (file);
  if (g_file_has_parent (here, NULL))
    relative = g_file_get_relative_path (here, file);
  return g_filename_display_name (relative != NULL ? relative : g_file_peek_path (file));
}

void
gn_file_error_keep_cause (GError **error)
{
  static const int causes[] = { ENOENT, EACCES, EISDIR, ENOTDIR,     EEXIST,
                                ELOOP,  EROFS,  ENOSPC, ENAMETOOLONG };

  for (gsize i = 0; error != NULL && i < G_N_ELEMENTS (causes); i++)
    if (g_error_matches (*error, G_IO_ERROR, g_io_error_from_errno (causes[i])))
      {
        g_free ((*error)->message);
        (*error)->message = g_strdup (g_strerror (causes[i]));
      }
}

void
gn_file_error_set_name (GError **error, const char *name)
{
  gn_file_error_keep_cause (error);
  g_prefix_error (error, "%s: ", name);
}

GFile *
gn_file_follow_links (GFile *file)
{
  char *path = g_file_is_native (file) ? realpath (g_file_peek_path (file), NULL) : NULL;
  GFile *real = path != NULL ? g_file_new_for_path (path) : g_object_ref (file);

  free (path);
  return real;
}

gboolean
gn_file_ensure_folder (GFile *folder, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = gn_file_dup_name (folder);

  if (g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, cancellable) ==
          G_FILE_TYPE_DIRECTORY ||
      g_file_make_directory_with_parents (folder, cancellable, error))
    return TRUE;
  gn_file_error_set_name (error, name);
  return FALSE;
}

void
gn_files_append (GPtrArray *to, GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add (to, g_object_ref (files->pdata[i]));
}

void
gn_files_append_new (GPtrArray *to, GPtrArray *files)
{
  g_autoptr (GPtrArray) known = gn_files_copy (to);

  for (guint i = 0; i < files->len; i++)
    if (!g_ptr_array_find_with_equal_func (known, files->pdata[i], (GEqualFunc) g_file_equal, NULL))
      g_ptr_array_add (to, g_object_ref (files->pdata[i]));
}

GPtrArray *
gn_files_copy (GPtrArray *files)
{
  GPtrArray *copy = g_ptr_array_new_full (files->len, g_object_unref);

  gn_files_append (copy, files);
  return copy;
}
