/* The targets that open an input as a user would. */

#include "config.h"

#include "fuzz/gn-fuzz.h"

#include <string.h>

#include "document/gn-document-file.h"
#include "support/gn-test-open.h"
#include "views/gn-views.h"

#define OPENING "\n-- "
#define CLOSING " --\n"
#define MAX_FILES 32
#define MAX_NAME_LENGTH 100

/* Readers look for a GPU's files and for panels a few folders up, so an input lies that deep. */
#define INPUT "1/2/3/4/input"

GString *
gn_fuzz_pack (GPtrArray *files)
{
  GString *pack = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const GnTestFile *file = files->pdata[i];

      g_string_append_printf (pack, OPENING "%s" CLOSING, file->name);
      g_string_append_len (pack, file->contents->str, (gssize) file->contents->len);
    }
  return g_string_erase (pack, 0, 1);
}

/* Always the same one: each path becomes a quark, and GLib leaks its table of those as it grows. */
static GnTestDir *
make_folder (void)
{
  static char *path;
  GnTestDir *dir;

  if (path == NULL)
    {
      dir = gn_test_dir_new ();
      path = g_strdup (dir->path);
      return dir;
    }
  g_assert_cmpint (g_mkdir_with_parents (path, 0700), ==, 0);
  dir = g_new0 (GnTestDir, 1);
  dir->path = g_strdup (path);
  return dir;
}

/* Returns: (transfer full): the files of a folder; none if the input is a plain file */
static GPtrArray *
unpack (const char *data, gsize size)
{
  g_autoptr (GString) text = g_string_append_len (g_string_new ("\n"), data, (gssize) size);
  const char *start = text->str, *end = start + text->len, *closing;
  GPtrArray *files = gn_test_files_new ();

  while (files->len < MAX_FILES && g_str_has_prefix (start, OPENING) &&
         (closing = strstr (start + strlen (OPENING), CLOSING)) != NULL)
    {
      g_autofree char *name =
          g_strndup (start + strlen (OPENING), closing - start - strlen (OPENING));
      const char *contents = closing + strlen (CLOSING);
      const char *next = memmem (contents, end - contents, OPENING, strlen (OPENING));

      start = next != NULL ? next : end;
      /* No name may lead out of the folder. */
      if (strstr (name, "..") == NULL && strlen (name) < MAX_NAME_LENGTH)
        gn_test_files_add (files, name, contents, start - contents);
    }
  return files;
}

static void
check_texts (GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    if (!g_utf8_validate (messages->pdata[i], -1, NULL))
      g_error ("A message is not UTF-8: %s", g_strescape (messages->pdata[i], NULL));
}

/* Odd numbers do their harm after reading. Asking every view would leave little time for the
 * readers, so @choice picks one. */
static void
ask_a_view (GPtrArray *runs, gsize choice)
{
  static GPtrArray *views;
  g_autoptr (GPtrArray) fitting = g_ptr_array_new ();
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GnResult) result = NULL;

  if (views == NULL)
    views = gn_views_list ();
  for (guint i = 0; i < views->len; i++)
    if (!GN_VIEW_GET_CLASS (views->pdata[i])->uses_peers &&
        gn_view_supports (views->pdata[i], runs->pdata[0]))
      g_ptr_array_add (fitting, views->pdata[i]);
  for (guint i = 0; i < runs->len; i++)
    gn_run_set_pick (set, i, NULL);

  result =
      gn_view_compute (fitting->pdata[choice % fitting->len], set, GN_COMPUTE_DEFAULT, NULL, NULL);
  if (result != NULL)
    gn_result_write (result, choice / fitting->len % 2 ? GN_TABLE_CSV : GN_TABLE_TEXT, NULL, NULL,
                     stream, NULL, NULL);
}

static void
open_input (const char *path, gsize choice)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, path, NULL);

  g_assert_true ((opened->runs->len > 0) != (opened->errors->len > 0));
  check_texts (opened->errors);
  check_texts (opened->broken);
  check_texts (opened->warnings);
  check_texts (opened->skipped);
  for (guint i = 0; i < opened->runs->len; i++)
    check_texts (gn_run_get_warnings (opened->runs->pdata[i]));
  if (opened->runs->len > 0)
    ask_a_view (opened->runs, choice);
}

static void
open_file (const char *data, gsize size)
{
  g_autoptr (GnTestDir) dir = make_folder ();
  g_autofree char *path = gn_test_dir_write (dir, INPUT, data, (gssize) size);

  open_input (path, size);
}

void
gn_fuzz_profile (const char *data, gsize size)
{
  g_autoptr (GPtrArray) files = unpack (data, size);
  g_autoptr (GnTestDir) dir = NULL;
  g_autofree char *path = NULL;

  if (files->len == 0)
    {
      open_file (data, size);
      return;
    }
  dir = make_folder ();
  path = g_build_filename (dir->path, INPUT, NULL);
  for (guint i = 0; i < files->len; i++)
    gn_test_file_save (files->pdata[i], path);
  open_input (path, size);
}

void
gn_fuzz_archive (const char *data, gsize size)
{
  g_autoptr (GPtrArray) files = unpack (data, size);
  g_autoptr (GString) tar = gn_test_files_to_tar (files);

  if (files->len > 0)
    open_file (tar->str, tar->len);
  else
    open_file (data, size);
}

void
gn_fuzz_analysis (const char *data, gsize size)
{
  g_autoptr (GnTestDir) dir = make_folder ();
  g_autofree char *path = gn_test_dir_write (dir, "input", data, (gssize) size);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GnDocument) document = gn_document_new ();
  g_autoptr (GPtrArray) fingerprints = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  if (gn_document_read (document, file, &(GnSaved){ fingerprints }, NULL, &error))
    g_assert_cmpuint (fingerprints->len, ==, gn_document_get_sources (document)->inputs->len);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
}
