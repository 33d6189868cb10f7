/* Text is read in the encoding that a mark or the option states, and refused if it is not valid. */

#include "config.h"

#include <string.h>

#include "support/gn-test-samples.h"

#define STACKS "main;solve 3\nmain;café 4\n"
#define STACKS_IN_LATIN_1 "main;solve 3\nmain;caf\xe9 4\n"

/* @encoding: (nullable) */
static GnOpened *
open_in (const char *path, const char *encoding)
{
  g_autoptr (GnLoadOptions) options = gn_load_options_new ();

  g_object_set (options, "panels", gn_test_fixture ("rocprof-compute/panels"), "encoding", encoding,
                NULL);
  return gn_test_open (options, path, NULL);
}

static void
save_in (const char *encoding, const char *folder, const char *name, const char *text)
{
  GString bytes = { NULL };
  g_autofree char *converted = g_convert (text, -1, encoding, "UTF-8", NULL, &bytes.len, NULL);

  bytes.str = converted;
  g_assert_nonnull (converted);
  g_assert_true (gn_test_file_save (&(GnTestFile){ (char *) name, &bytes }, folder));
}

/* Its one name is given an accent. Returns: (transfer full): the path to open */
static char *
save_sample (const GnTestSample *sample, const char *encoding, GnTestDir *dir)
{
  g_autoptr (GPtrArray) files = gn_test_files_load (gn_test_fixture (sample->path));
  g_autofree char *folder = g_build_filename (dir->path, "input", NULL);
  g_autofree char *accented = g_strconcat (sample->name, "é", NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const GnTestFile *file = files->pdata[i];
      g_autofree char *text = NULL;

      if (sample->name != NULL && strstr (file->contents->str, sample->name) != NULL)
        text = gn_test_replace (file->contents->str, sample->name, accented);
      save_in (encoding, folder, file->name, text != NULL ? text : file->contents->str);
    }
  if (g_file_test (gn_test_fixture (sample->path), G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&folder);
  return g_build_filename (folder, ((GnTestFile *) files->pdata[0])->name, NULL);
}

/* The encoding may be stated for the sake of the files beside it. */
static void
check_binary (const char *path)
{
  static const char *const encodings[] = { "ISO-8859-1", "UTF-16LE", "ASCII" };
  g_autoptr (GnOpened) clean = open_in (path, NULL);
  g_autofree char *expected = gn_test_dump_results (clean);

  gn_test_only_run (clean);
  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autoptr (GnOpened) opened = open_in (path, encodings[i]);
      g_autofree char *results = gn_test_dump_results (opened);

      g_assert_cmpstr (results, ==, expected);
    }
}

static void
check_text (const GnTestSample *sample)
{
  static const char *const encodings[] = { "ISO-8859-1", "UTF-16BE", "UTF-16LE" };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = save_sample (sample, "UTF-8", dir);
  g_autoptr (GnOpened) clean = open_in (path, NULL);
  g_autofree char *expected = gn_test_dump_results (clean);
  g_autofree char *usual_messages = gn_test_dump_messages (clean);

  gn_assert_contains (expected, sample->name != NULL ? "é" : ",");
  for (gsize i = sample->name != NULL ? 0 : 1; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *saved = save_sample (sample, encodings[i], dir);
      g_autoptr (GnOpened) stated = open_in (saved, encodings[i]);
      g_autoptr (GnOpened) unstated = open_in (saved, NULL);
      g_autofree char *results = gn_test_dump_results (stated);
      g_autofree char *messages = gn_test_dump_messages (stated);
      g_autofree char *refusal = gn_test_dump_messages (unstated);

      g_assert_cmpstr (results, ==, expected);
      g_assert_cmpstr (messages, ==, usual_messages);
      g_assert_false (stated->needs_encoding);
      gn_assert_contains (refusal, "with --encoding");
      g_assert_true (unstated->needs_encoding);
    }
}

static void
test_sample (gconstpointer data)
{
  const GnTestSample *sample = data;

  if (sample->is_binary)
    check_binary (gn_test_fixture (sample->path));
  else
    check_text (sample);
}

static void
test_line (void)
{
  g_autoptr (GnOpened) stacks = gn_test_open_text (STACKS_IN_LATIN_1, -1);
  g_autoptr (GnOpened) unknown = gn_test_open_text ("Dear\r\nRen\xe9,\r\n", -1);
  g_autoptr (GnOpened) skipped = gn_test_open_text (
      "[{\"ph\": \"X\", \"name\": \"f\", \"ts\": 2, \"dur\": 3,\n\n\"other\": [\"\xe9\"]}]\n", -1);

  gn_assert_contains (gn_test_only_error (stacks), "input:2: The text is not valid UTF-8; state");
  gn_assert_contains (gn_test_only_error (unknown), "input:2: The text is not valid UTF-8");
  gn_assert_contains (gn_test_only_error (skipped), "input:3: The text is not valid UTF-8");
}

static void
test_mark_wins (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16BE" };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autoptr (GnOpened) opened = NULL;
      g_autofree char *results = NULL;

      save_in (encodings[i], dir->path, "stacks", "\ufeff" STACKS);
      opened = open_in (dir->path, "ISO-8859-1");
      results = gn_test_dump_results (opened);
      gn_assert_contains (results, "café");
    }
}

static void
test_search (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) unrelated = NULL, unstated = NULL, wide = NULL;

  save_in ("UTF-8", dir->path, "good", STACKS);
  save_in ("ISO-8859-1", dir->path, "log", "Dear René,\nit is done.\n");
  g_free (gn_test_dir_write (dir, "record", "\4\0\0\0\1\0\0\0\4\0\0\0", 12));
  g_free (gn_test_dir_write (dir, "binary", "\1\0\xe9\xff\0\0\x80", 7));
  unrelated = open_in (dir->path, NULL);
  gn_test_only_run (unrelated);
  g_assert_cmpuint (unrelated->skipped->len, ==, 3);
  g_assert_false (unrelated->needs_encoding);

  save_in ("ISO-8859-1", dir->path, "latin", STACKS);
  save_in ("UTF-16LE", dir->path, "wide", STACKS);
  unstated = open_in (dir->path, NULL);
  g_assert_cmpuint (unstated->runs->len, ==, 1);
  gn_assert_message (unstated->broken, "latin:2: The text is not valid UTF-8");
  gn_assert_message (unstated->broken, "wide:1: The text is not valid UTF-8");

  wide = open_in (dir->path, "UTF-16LE");
  g_assert_cmpuint (wide->runs->len, ==, 1);
  g_assert_true (g_str_has_suffix (gn_run_get_source (wide->runs->pdata[0]), "wide"));
}

static void
test_archive (void)
{
  g_autoptr (GPtrArray) members = gn_test_files_load (gn_test_fixture ("call-trees/cube"));
  g_autoptr (GString) tar = gn_test_files_to_tar (members);
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "profile.cubex", tar->str, (gssize) tar->len);

  check_binary (path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gn_test_add_for_samples ("/encodings", test_sample);
  g_test_add_func ("/encodings/line", test_line);
  g_test_add_func ("/encodings/mark-wins", test_mark_wins);
  g_test_add_func ("/encodings/search", test_search);
  g_test_add_func ("/encodings/archive", test_archive);
  return g_test_run ();
}
