#include "support/gn-test-files.h"

#include <stdio.h>
#include <string.h>

#define TAR_BLOCK 512

static void
file_free (gpointer data)
{
  GnTestFile *self = data;

  g_free (self->name);
  g_string_free (self->contents, TRUE);
  g_free (self);
}

GPtrArray *
gn_test_files_new (void)
{
  return g_ptr_array_new_with_free_func (file_free);
}

GnTestFile *
gn_test_files_add (GPtrArray *files, const char *name, const char *contents, gsize length)
{
  GnTestFile *file = g_new (GnTestFile, 1);

  *file = (GnTestFile){ g_strdup (name), g_string_new_len (contents, (gssize) length) };
  g_ptr_array_add (files, file);
  return file;
}

static void
load_file (GPtrArray *files, const char *path, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  gsize length;

  g_file_get_contents (path, &contents, &length, &error);
  g_assert_no_error (error);
  gn_test_files_add (files, name, contents, length);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(GnTestFile *const *) a)->name, (*(GnTestFile *const *) b)->name);
}

GPtrArray *
gn_test_files_load (const char *path)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *basename = g_path_get_basename (path);
  GPtrArray *files = gn_test_files_new ();

  g_ptr_array_add (found, g_strdup (path));
  for (guint i = 0; i < found->len; i++)
    {
      const char *member = found->pdata[i], *name;
      g_autoptr (GDir) folder = g_dir_open (member, 0, NULL);

      if (folder == NULL)
        load_file (files, member, i == 0 ? basename : member + strlen (path) + 1);
      while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
        g_ptr_array_add (found, g_strconcat (member, "/", name, NULL));
    }
  g_ptr_array_sort (files, compare_names);
  return files;
}

gboolean
gn_test_file_save (const GnTestFile *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, self->name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  gsize n_written;
  FILE *stream;

  /* Some file systems flush a file that is truncated and written again. */
  (void) remove (path);
  if (g_mkdir_with_parents (parent, 0700) != 0 || (stream = fopen (path, "wb")) == NULL)
    return FALSE;
  n_written = fwrite (self->contents->str, 1, self->contents->len, stream);
  return fclose (stream) == 0 && n_written == self->contents->len;
}

static void
append_member (GString *tar, const char *name, const char *data, gsize size)
{
  char header[TAR_BLOCK] = "";

  g_strlcpy (header, name, 100);
  g_snprintf (header + 124, 12, "%011o", (guint) size);
  g_strlcpy (header + 257, "ustar", 6);
  g_string_append_len (tar, header, sizeof header);
  g_string_append_len (tar, data, (gssize) size);
  while (tar->len % TAR_BLOCK != 0)
    g_string_append_c (tar, '\0');
}

GString *
gn_test_files_to_tar (GPtrArray *files)
{
  GString *tar = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const GnTestFile *file = files->pdata[i];

      append_member (tar, file->name, file->contents->str, file->contents->len);
    }
  append_member (tar, "", "", 0);
  return tar;
}
