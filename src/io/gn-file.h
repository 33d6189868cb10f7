/* How files, and failures to reach them, are named in messages. */

#pragma once

#include <gio/gio.h>

/* Returns: (transfer full): @file as a user would type it, in UTF-8: relative if it lies below
 * the current folder */
char *gn_file_dup_name (GFile *file);

/* Words a common @error from GIO by its code alone, such as "Permission denied". GIO's own wording
 * names the file only sometimes, and then by its absolute or temporary name. */
void gn_file_error_keep_cause (GError **error);

/* Likewise, and puts @name in front. */
void gn_file_error_set_name (GError **error, const char *name);

/* Returns: (transfer full): where @file really lies, with all links followed; @file itself if it is
 * not local or not there */
GFile *gn_file_follow_links (GFile *file);

/* Makes @folder and those above it, unless it is there. The error names it. */
gboolean gn_file_ensure_folder (GFile *folder, GCancellable *cancellable, GError **error);

/* Adds a reference to each of @files (element-type GFile). */
void gn_files_append (GPtrArray *to, GPtrArray *files);
/* Likewise, but not to those that @to had before. One that is in @files twice is added twice. */
void gn_files_append_new (GPtrArray *to, GPtrArray *files);

/* Returns: (transfer full) (element-type GFile): another array of the same @files */
GPtrArray *gn_files_copy (GPtrArray *files);
