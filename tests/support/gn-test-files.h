/* A file, or the files below a folder, held in memory so that a test can change and save them. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  char *name; /* a relative path */
  GString *contents;
} GnTestFile;

/* Returns: (transfer full) (element-type GnTestFile) */
GPtrArray *gn_test_files_new (void);
GnTestFile *gn_test_files_add (GPtrArray *files, const char *name, const char *contents,
                               gsize length);

/* Returns: (transfer full): the file at @path under its base name, or what is below that folder, in
 * order of name */
GPtrArray *gn_test_files_load (const char *path);

/* Makes folders on the way, and does not wait for the disk. Returns: FALSE if it cannot be saved */
gboolean gn_test_file_save (const GnTestFile *self, const char *folder);

/* Returns: (transfer full): a tar archive of @files */
GString *gn_test_files_to_tar (GPtrArray *files);
