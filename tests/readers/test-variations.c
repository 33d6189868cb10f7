/* Every sample, saved again as people and their programs do, gives the clean file's results. */

#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "support/gn-test-samples.h"

#define TITLE "Results of the third attempt"

/* One line of a table. Its cells keep their quotes. */
typedef void (*RowFunc) (GPtrArray *cells, gboolean is_header);

typedef struct
{
  const char *name;
  void (*change) (GString *text); /* for any file */
  RowFunc change_row;             /* or for tables */
  const char *separator;
} Variation;

/* Where a variation does not give the clean results in silence. */
static const struct
{
  const char *sample, *variation; /* patterns */
  const char *message;
  gboolean keeps_results;
} exceptions[] = {
  /* JSON shows by itself where it ends. */
  { "*.json", "no-final-newline", NULL, TRUE },
  { "call-trees/traces", "no-final-newline", NULL, TRUE },
  { "*", "no-final-newline", "so the file may be cut short", TRUE },
  { "call-trees/stacks.folded", "title", ":1: 1 line does not end in a number", TRUE },
  /* Only a file that is named is searched below a title, lest logs pass for profiles. */
  { "call-trees/traces", "title", "No profile was found in this folder" },
  { "call-trees/tau", "title", "profile.0.0.0: This is text, but not a profile" },
  { "sweeps/raw", "title", "clks_mem_g.txt:1: expected one number on each line" },
  /* These have their columns by position. */
  { "sweeps/aggregated.csv", "reversed-columns", "are the columns in their usual order?" },
  { "sweeps/aggregated.csv", "extra-column*", "not a profile in a known format" },
  { "phases/final_stat.csv", "reversed-columns", "must come first" },
  { "phases/final_stat.csv", "extra-column*", "” is not a size" },
};

static void
replace (GString *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *changed = g_regex_replace (regex, text->str, -1, 0, replacement, 0, NULL);

  g_string_assign (text, changed);
}

static void
convert (GString *text, const char *charset)
{
  gsize length;
  g_autofree char *converted = g_convert (text->str, -1, charset, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (converted);
  g_string_append_len (g_string_truncate (text, 0), converted, (gssize) length);
}

static void
use_crlf (GString *text)
{
  replace (text, "\n", "\r\n");
}

static void
use_cr (GString *text)
{
  replace (text, "\n", "\r");
}

static void
add_mark (GString *text)
{
  g_string_prepend (text, "\xef\xbb\xbf");
}

static void
use_utf16 (GString *text)
{
  use_crlf (text);
  add_mark (text);
  convert (text, "UTF-16LE");
}

static void
drop_final_newline (GString *text)
{
  replace (text, "\n$", "");
}

static void
add_blank_lines (GString *text)
{
  replace (text, "\n", "\n\n  \n");
  g_string_prepend_c (text, '\n');
}

static void
add_title (GString *text)
{
  g_string_prepend (text, TITLE "\n\n");
}

static void
compress (GString *text)
{
  g_autoptr (GBytes) packed = gn_test_gzip (text->str, (gssize) text->len);

  g_string_append_len (g_string_truncate (text, 0), g_bytes_get_data (packed, NULL),
                       (gssize) g_bytes_get_size (packed));
}

static void
raise_header (GPtrArray *cells, gboolean is_header)
{
  for (guint i = 0; is_header && i < cells->len; i++)
    g_string_ascii_up (cells->pdata[i]);
}

static void
lower_header (GPtrArray *cells, gboolean is_header)
{
  for (guint i = 0; is_header && i < cells->len; i++)
    g_string_ascii_down (cells->pdata[i]);
}

static void
space_header (GPtrArray *cells, gboolean is_header)
{
  for (guint i = 0; is_header && i < cells->len; i++)
    {
      replace (cells->pdata[i], "^([A-Za-z]+)_(?=[A-Za-z]+$)", "\\1 ");
      g_string_append_c (g_string_prepend_c (cells->pdata[i], ' '), ' ');
    }
}

static void
reverse_columns (GPtrArray *cells, gboolean is_header)
{
  for (guint i = 0, j = cells->len - 1; i < j; i++, j--)
    {
      gpointer first = cells->pdata[i];

      cells->pdata[i] = cells->pdata[j];
      cells->pdata[j] = first;
    }
}

static void
add_column (GPtrArray *cells, gboolean is_header)
{
  g_ptr_array_add (cells, g_string_new (is_header ? "remark" : "\"see 1,2\""));
}

static void
add_column_in_capitals (GPtrArray *cells, gboolean is_header)
{
  add_column (cells, is_header);
  raise_header (cells, is_header);
}

static void
add_empty_columns (GPtrArray *cells, gboolean is_header)
{
  g_ptr_array_add (cells, g_string_new (NULL));
  g_ptr_array_add (cells, g_string_new (NULL));
}

static void
use_decimal_commas (GPtrArray *cells, gboolean is_header)
{
  for (guint i = 0; i < cells->len; i++)
    replace (cells->pdata[i], "(?<=\\d)\\.(?=\\d)", ",");
}

static const Variation variations[] = {
  { "crlf", use_crlf },
  { "cr", use_cr },
  { "byte-order-mark", add_mark },
  { "utf-16", use_utf16 },
  { "no-final-newline", drop_final_newline },
  { "blank-lines", add_blank_lines },
  { "title", add_title },
  { "gzip", compress },
  { "odd-path" },
  { "upper-header", NULL, raise_header, "," },
  { "lower-header", NULL, lower_header, "," },
  { "spaced-header", NULL, space_header, "," },
  { "reversed-columns", NULL, reverse_columns, "," },
  { "extra-column", NULL, add_column, "," },
  { "extra-column-in-capitals", NULL, add_column_in_capitals, "," },
  { "empty-columns", NULL, add_empty_columns, "," },
  { "semicolons", NULL, use_decimal_commas, ";" },
  { "tabs", NULL, use_decimal_commas, "\t" },
};

static void
free_cell (gpointer cell)
{
  g_string_free (cell, TRUE);
}

static void
append_changed_row (GString *text, const char *line, const Variation *variation, gboolean is_header)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (free_cell);
  gboolean is_quoted = FALSE;

  g_ptr_array_add (cells, g_string_new (NULL));
  for (; *line != '\0'; is_quoted ^= *line++ == '"')
    if (*line == ',' && !is_quoted)
      g_ptr_array_add (cells, g_string_new (NULL));
    else
      g_string_append_c (cells->pdata[cells->len - 1], *line);

  variation->change_row (cells, is_header);
  for (guint i = 0; i < cells->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? variation->separator : "",
                            ((GString *) cells->pdata[i])->str);
}

static void
change_table (GString *text, const Variation *variation, int header)
{
  g_auto (GStrv) lines = g_strsplit (text->str, "\n", -1);

  g_string_truncate (text, 0);
  for (int i = 0; lines[i + 1] != NULL; i++)
    {
      if (i < header)
        g_string_append (text, lines[i]);
      else
        append_changed_row (text, lines[i], variation, i == header);
      g_string_append_c (text, '\n');
    }
}

/* Its one name is given an accent, so that encodings matter. Returns: (transfer full) */
static GnOpened *
open_varied (const GnTestSample *sample, const Variation *variation)
{
  gboolean is_folder = g_file_test (gn_test_fixture (sample->path), G_FILE_TEST_IS_DIR);
  gboolean is_odd = g_strcmp0 (variation->name, "odd-path") == 0;
  g_autoptr (GPtrArray) files = gn_test_files_load (gn_test_fixture (sample->path));
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *folder =
      g_build_filename (dir->path, is_odd ? "-a b: *é\xe9%s#?'\"\\測" : "plain", "input", NULL);
  g_autoptr (GFile) input = g_file_new_build_filename (
      folder, is_folder ? NULL : ((GnTestFile *) files->pdata[0])->name, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      GnTestFile *file = files->pdata[i];

      if (sample->name != NULL)
        replace (file->contents, sample->name, "\\0é");
      if (variation->change != NULL)
        variation->change (file->contents);
      if (variation->change_row != NULL && g_pattern_match_simple (sample->tables, file->name))
        change_table (file->contents, variation, sample->header);
      g_assert_true (gn_test_file_save (file, folder));
    }
  return gn_test_open_sample (input);
}

static int
compare_lines (const void *a, const void *b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

/* Counters that are columns take their order and their letter case from the header. */
static gboolean
have_same_rows (const char *a, const char *b)
{
  g_auto (GStrv) left = g_strsplit (a, "\n", -1), right = g_strsplit (b, "\n", -1);
  guint n = g_strv_length (left);

  if (n != g_strv_length (right))
    return FALSE;
  qsort (left, n, sizeof *left, compare_lines);
  qsort (right, n, sizeof *right, compare_lines);
  for (guint i = 0; i < n; i++)
    if (compare_lines (&left[i], &right[i]) != 0)
      return FALSE;
  return TRUE;
}

static guint
count_lines (const char *text)
{
  guint n = 0;

  for (; *text != '\0'; text++)
    n += *text == '\n';
  return n;
}

/* @n_usual: the warnings that the clean sample gives */
static void
check_variation (const GnTestSample *sample, const Variation *variation, const char *expected,
                 guint n_usual)
{
  g_autoptr (GnOpened) opened = open_varied (sample, variation);
  g_autofree char *results = gn_test_dump_results (opened);
  g_autofree char *messages = gn_test_dump_messages (opened);
  gboolean is_same = variation->change_row != NULL ? have_same_rows (results, expected)
                                                   : g_str_equal (results, expected);
  gboolean has_news = count_lines (messages) != n_usual || opened->runs->len == 0;
  const char *message = NULL;
  gboolean keeps_results = TRUE;

  for (gsize i = G_N_ELEMENTS (exceptions); i-- > 0;)
    if (g_pattern_match_simple (exceptions[i].sample, sample->path) &&
        g_pattern_match_simple (exceptions[i].variation, variation->name))
      {
        message = exceptions[i].message;
        keeps_results = exceptions[i].keeps_results;
      }

  g_test_message ("%s: %s results, %s", variation->name, is_same ? "same" : "other",
                  has_news ? "a message" : "no message");
  if (is_same != keeps_results || (message != NULL ? strstr (messages, message) == NULL : has_news))
    {
      g_printerr ("%s as %s gave\n%s%s", sample->path, variation->name, messages,
                  is_same ? "" : results);
      g_test_fail ();
    }
}

static gboolean
suits (const Variation *variation, const GnTestSample *sample)
{
  if (sample->is_binary && variation->change != NULL)
    return variation->change == compress;
  return variation->change_row == NULL || sample->tables != NULL;
}

static void
test_sample (gconstpointer data)
{
  const GnTestSample *sample = data;
  g_autoptr (GnOpened) clean = open_varied (sample, &(Variation){ NULL });
  g_autofree char *expected = gn_test_dump_results (clean);
  g_autofree char *messages = gn_test_dump_messages (clean);

  gn_assert_contains (expected, sample->name != NULL ? "é" : ",");
  for (gsize i = 0; i < G_N_ELEMENTS (variations); i++)
    if (suits (&variations[i], sample))
      check_variation (sample, &variations[i], expected, count_lines (messages));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gn_test_add_for_samples ("/variations", test_sample);
  return g_test_run ();
}
