#include "support/gn-test-open.h"

#include <string.h>

GnSource *
gn_test_source_new (GnTestDir *dir, const char *contents, gssize length)
{
  g_autofree char *path = g_build_filename (dir->path, "input", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  /* Replacing a file would wait for the disk, which adds up over thousands of cuts. */
  g_file_delete (file, NULL, NULL);
  g_free (gn_test_dir_write (dir, "input", contents, length));
  return gn_source_new (file, "input", NULL);
}

char *
gn_test_read_fixture (const char *name)
{
  g_autoptr (GError) error = NULL;
  char *contents;

  g_file_get_contents (gn_test_fixture (name), &contents, NULL, &error);
  g_assert_no_error (error);
  return contents;
}

GBytes *
gn_test_gzip (const char *contents, gssize length)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));

  g_assert_true (g_output_stream_write_all (
      stream, contents, length < 0 ? strlen (contents) : (gsize) length, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

char *
gn_test_replace (const char *text, const char *old, const char *replacement)
{
  g_auto (GStrv) pieces = g_strsplit (text, old, -1);

  gn_assert_contains (text, old);
  return g_strjoinv (replacement, pieces);
}

GnOpened *
gn_test_open (GnLoadOptions *options, const char *path, ...)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  GnOpened *opened;
  va_list args;

  va_start (args, path);
  for (; path != NULL; path = va_arg (args, const char *))
    g_ptr_array_add (inputs, g_file_new_for_path (path));
  va_end (args);
  opened = gn_open (inputs, options, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return opened;
}

GnOpened *
gn_test_open_text (const char *contents, gssize length)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "input", contents, length);

  return gn_test_open (NULL, path, NULL);
}

GnRun *
gn_test_only_run (GnOpened *opened)
{
  if (opened->errors->len > 0)
    g_error ("Opening failed: %s", (char *) g_ptr_array_index (opened->errors, 0));
  g_assert_cmpuint (opened->broken->len + opened->warnings->len, ==, 0);
  g_assert_cmpuint (opened->runs->len, ==, 1);
  return g_ptr_array_index (opened->runs, 0);
}

const char *
gn_test_only_error (GnOpened *opened)
{
  g_assert_cmpuint (opened->runs->len, ==, 0);
  g_assert_cmpuint (opened->errors->len, ==, 1);
  return g_ptr_array_index (opened->errors, 0);
}

void
gn_test_check_message (GPtrArray *messages, const char *part, const char *where)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < messages->len; i++)
    g_string_append_printf (all, "%s\n", (char *) g_ptr_array_index (messages, i));
  gn_test_check_contains (all->str, part, where);
}

const GnMetric *
gn_test_find_metric (GnRun *run, const char *name)
{
  GnCallTree *tree = gn_run_get_call_tree (run);

  g_assert_nonnull (tree);
  for (guint i = 0; i < gn_call_tree_get_n_metrics (tree); i++)
    if (strcmp (gn_call_tree_get_metric (tree, i)->name, name) == 0)
      return gn_call_tree_get_metric (tree, i);
  g_error ("There is no metric %s", name);
}

static void
append_number (GString *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (
      text, " %s", isnan (value) ? "-" : g_ascii_formatd (digits, sizeof digits, "%.9g", value));
}

static char *
dump_samples (GnRun *run, const char *name)
{
  const GnMetric *metric = gn_test_find_metric (run, name);
  GnCallTree *tree = gn_run_get_call_tree (run);
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < metric->n_samples; i++)
    {
      const GnSample *sample = &metric->samples[i];
      const GnLocation *location = &locations[sample->location];
      g_autofree char *path = gn_call_tree_dup_path (tree, sample->node);

      g_string_append_printf (text, "%u", location->rank);
      for (guint32 j = 0; j < location->n_threads; j++)
        g_string_append_printf (text, "%c%u", j == 0 ? ':' : ',', location->threads[j]);
      g_string_append_printf (text, " %s", path);
      append_number (text, sample->calls);
      append_number (text, sample->inclusive);
      append_number (text, sample->exclusive);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

void
gn_test_check_samples (GnRun *run, const char *metric, const char *expected, const char *where)
{
  g_autofree char *actual = dump_samples (run, metric);

  if (strcmp (actual, expected) != 0)
    g_error ("%s: the samples are\n%sexpected\n%s", where, actual, expected);
}

static void
check_same_tree (const char *contents, gssize length, const char *metric, const char *expected)
{
  g_autoptr (GnOpened) opened = gn_test_open_text (contents, length);

  gn_assert_samples (gn_test_only_run (opened), metric, expected);
  g_assert_cmpuint (gn_run_get_warnings (gn_test_only_run (opened))->len, ==, 0);
}

void
gn_test_check_encodings (const char *fixture, const char *metric)
{
  static const char *const charsets[] = { "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" };
  g_autofree char *text = gn_test_read_fixture (fixture);
  g_autoptr (GnOpened) clean = gn_test_open_text (text, -1);
  g_autofree char *expected = dump_samples (gn_test_only_run (clean), metric);
  g_autofree char *crlf = gn_test_replace (text, "\n", "\r\n");
  g_autofree char *cr = gn_test_replace (text, "\n", "\r");
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", crlf, NULL);
  g_autoptr (GBytes) packed = gn_test_gzip (marked, -1);

  check_same_tree (crlf, -1, metric, expected);
  check_same_tree (cr, -1, metric, expected);
  check_same_tree (marked, -1, metric, expected);
  check_same_tree (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed), metric, expected);
  for (gsize i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      gsize length;
      g_autofree char *wide = g_convert (marked, -1, charsets[i], "UTF-8", NULL, &length, NULL);

      check_same_tree (wide, length, metric, expected);
    }
}

void
gn_test_check_cuts (const char *fixture, gsize n_spare)
{
  g_autofree char *text = gn_test_read_fixture (fixture);

  for (gsize length = 0; length + n_spare < strlen (text); length++)
    {
      g_autoptr (GnOpened) opened = gn_test_open_text (text, length);

      if (opened->runs->len == 0)
        gn_assert_contains (gn_test_only_error (opened), "input:");
      else if (gn_run_get_warnings (gn_test_only_run (opened))->len == 0)
        g_error ("A cut after %" G_GSIZE_FORMAT " bytes went unnoticed", length);
    }
}
