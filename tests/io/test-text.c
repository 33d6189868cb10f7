/* Sources, lines, scans and numbers. */

#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "io/parsers/gn-scan.h"
#include "support/gn-test-open.h"

/* Returns: the lines, each followed by "|" if it ended */
static char *
join_lines (const char *contents, gssize length, GError **error)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnSource) source = gn_test_source_new (dir, contents, length);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  GString *joined = g_string_new (NULL);
  GnLine line;

  while (gn_lines_next (lines, &line))
    g_string_append_printf (joined, "%s%s", line.text, line.ended ? "|" : "");
  gn_lines_check (lines, error);
  return g_string_free (joined, FALSE);
}

static void
check_lines (const char *contents, gssize length, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *joined = join_lines (contents, length, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (joined, ==, expected);
}

static void
test_endings_and_encodings (void)
{
  check_lines ("", -1, "");
  check_lines ("a\nb\r\n\r\nc\rd", -1, "a|b||c|d");
  check_lines ("\xef\xbb\xbf\tx\n", -1, "\tx|");
  check_lines ("a\0b", 3,
               "a\xef\xbf\xbd"
               "b");
  check_lines ("\xff\xfe\xe9\0\x3d\xd8\x00\xde\n\0", 10, "é😀|");
}

static void
check_failure (const char *contents, gssize length, GnInputError code, const char *start)
{
  g_autoptr (GError) error = NULL;

  g_free (join_lines (contents, length, &error));
  g_assert_error (error, GN_INPUT_ERROR, (int) code);
  gn_assert_contains (error->message, start);
}

static void
test_invalid_text (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnSource) source = gn_test_source_new (dir, "a\r\nb\rcaf\xe9\n", -1);
  g_autoptr (GError) error = NULL;

  check_failure ("né\r\ncaf\xe9\n", -1, GN_INPUT_ERROR_ENCODING, "input:2: ");
  check_failure ("\xfe\xff\0\n\xd8\x3d\0y\0\n", 10, GN_INPUT_ERROR_ENCODING,
                 "input:2: The text is not valid UTF-16BE");
  check_failure ("a\ncaf\xc3", -1, GN_INPUT_ERROR_CUT, "cut short");
  check_failure ("\xff\xfe\n\0x", 5, GN_INPUT_ERROR_CUT, "cut short");
  check_failure ("\xff\xfe\n\0\x3d\xd8", 6, GN_INPUT_ERROR_CUT, "cut short");

  g_assert_null (gn_source_read_text (source, 1 << 20, &error));
  gn_assert_contains (error->message, "input:3: The text is not valid UTF-8");
}

static void
test_long_lines (void)
{
  /* Around the first buffer's end, which must also not split a CRLF into two endings. */
  for (gsize length = 65530; length < 65540; length++)
    {
      g_autofree char *filler = g_strnfill (length, 'x');
      g_autofree char *text = g_strconcat (filler, "\r\n", filler, filler, filler, "\n", NULL);
      g_autofree char *expected = g_strconcat (filler, "|", filler, filler, filler, "|", NULL);

      check_lines (text, -1, expected);
    }
}

static void
test_gzip (void)
{
  g_autoptr (GBytes) member = gn_test_gzip ("one\ntwo\n", -1);
  gsize size = g_bytes_get_size (member);
  g_autofree char *data = g_malloc0 (2 * size + 8);
  g_autoptr (GError) error = NULL;

  memcpy (data, g_bytes_get_data (member, NULL), size);
  memcpy (data + size, data, size);
  check_lines (data, 2 * size, "one|two|one|two|");
  check_lines (data, 2 * size + 8, "one|two|one|two|");

  for (gsize length = 2; length < 2 * size; length++)
    if (length != size)
      {
        g_autofree char *joined = join_lines (data, length, &error);

        g_assert_true (g_str_has_prefix ("one|two|one|two|", joined));
        g_assert_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT);
        g_clear_error (&error);
      }

  data[size - 6] ^= 1;
  g_free (join_lines (data, size, &error));
  g_assert_cmpstr (error->message, ==, "input: The gzip data is damaged");
}

static void
test_gzip_bomb (void)
{
  g_autofree char *blanks = g_strnfill (1 << 20, ' ');
  g_autoptr (GBytes) member = gn_test_gzip (blanks, -1);
  g_autoptr (GString) data = g_string_new (NULL);
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnSource) source = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 300; i++)
    g_string_append_len (data, g_bytes_get_data (member, NULL), g_bytes_get_size (member));
  source = gn_test_source_new (dir, data->str, data->len);
  while (gn_source_read (source, blanks, 1 << 20, &error) > 0)
    ;
  g_assert_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_LIMIT);
}

static void
test_scans_agree (void)
{
  static const char fillers[] = { ' ', 'x', 'x', 'x', '7' };
  char text[40 + GN_SCAN_PADDING] = "";

  for (GnScan scan = 0; scan < G_N_ELEMENTS (fillers); scan++)
    for (guint byte = 0; byte < 256; byte++)
      for (gsize at = 0; at < 40; at++)
        {
          memset (text, fillers[scan], 40);
          text[at] = byte;
          g_assert_cmpuint (gn_scan (scan, text), ==, gn_scan_portable (scan, text));
          g_assert_cmphex (gn_scan_separators (text + 24, ';'), ==,
                           gn_scan_separators_portable (text + 24, ';'));
        }
}

static void
check_like_strtod (const char *text)
{
  double expected = g_ascii_strtod (text, NULL), value;

  g_assert_true (gn_parse_double (text, strlen (text), &value));
  if (value != expected || !signbit (value) != !signbit (expected))
    g_error ("%s gave %.17g", text, value);
}

static void
test_doubles (void)
{
  static const char *const good[] = {
    "54.",
    "-.5",
    "+1.08E-02",
    "-0",
    "9007199254740993",
    "1e23",
    "4.9e-324",
    "1e999",
    "-Infinity",
    "1e-99999999999999999999999",
    "0.000000000000000000000000000000000000000000000000000000000000000000000000000000012",
  };
  static const char *const bad[] = { "", "-", ".", "1e", "1,5", "0x10", " 1", "1 ", "e5", "infi" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++)
    check_like_strtod (good[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (gn_parse_double (bad[i], strlen (bad[i]), &value));
  g_assert_true (gn_parse_double ("NaN", 3, &value) && isnan (value));

  for (guint i = 0; i < 100000; i++)
    {
      g_autofree char *text = g_strdup_printf ("%u.%ue%d", g_rand_int (random) >> (i % 32),
                                               g_rand_int (random) >> (i / 32 % 32),
                                               g_rand_int_range (random, -30, 30));

      check_like_strtod (text);
    }
}

static void
test_integers (void)
{
  guint64 value;

  g_assert_true (gn_parse_uint64 ("18446744073709551615", 20, &value));
  g_assert_cmpuint (value, ==, G_MAXUINT64);
  g_assert_false (gn_parse_uint64 ("18446744073709551616", 20, &value));
  g_assert_false (gn_parse_uint64 ("-1", 2, &value));
  g_assert_false (gn_parse_uint64 ("", 0, &value));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lines/endings-and-encodings", test_endings_and_encodings);
  g_test_add_func ("/lines/invalid-text", test_invalid_text);
  g_test_add_func ("/lines/long", test_long_lines);
  g_test_add_func ("/source/gzip", test_gzip);
  g_test_add_func ("/source/gzip-bomb", test_gzip_bomb);
  g_test_add_func ("/scan/paths-agree", test_scans_agree);
  g_test_add_func ("/number/doubles", test_doubles);
  g_test_add_func ("/number/integers", test_integers);
  return g_test_run ();
}
