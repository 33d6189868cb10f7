#include "io/gn-limits.h"
#include "io/parsers/gn-json.h"
#include "support/gn-test-open.h"

static const char document[] = "{\"skip\": [{\"a]\": \"\\\"}\\\\\"}, true, null],\r\n"
                               " \"name\" : \"a\\n\\u00e9\\ud83d\\ude00\\\\ é\",\n"
                               " \"hash\": 18446744073709551615,\n"
                               " \"values\": [1.5e-3, NaN, -Infinity, null]}";

/* Returns: what was read from an object like the one above */
static char *
read_document (GnTestDir *dir, const char *text, gssize length, GError **error)
{
  g_autoptr (GnSource) source = gn_test_source_new (dir, text, length);
  g_autoptr (GnJson) json = gn_json_new (source);
  GString *seen = g_string_new (NULL);

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "name"))
      g_string_append (seen, gn_json_read_string (json));
    else if (gn_json_key_is (json, "hash"))
      g_string_append_printf (seen, " %" G_GUINT64_FORMAT, gn_json_read_uint64 (json, G_MAXUINT64));
    else if (gn_json_key_is (json, "values") && gn_json_enter_array (json))
      while (gn_json_next_item (json))
        g_string_append_printf (seen, " %g", gn_json_read_double (json));
  gn_json_expect_end (json);
  gn_json_check (json, error);
  return g_string_free (seen, FALSE);
}

static void
test_values_at_every_buffer_edge (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();

  for (gsize shift = 0; shift < sizeof document; shift++)
    {
      g_autofree char *blanks = g_strnfill (65536 - shift, ' ');
      g_autofree char *text = g_strconcat (blanks, document, NULL);
      g_autoptr (GError) error = NULL;
      g_autofree char *seen = read_document (dir, text, -1, &error);

      g_assert_no_error (error);
      g_assert_cmpstr (seen, ==, "a\né😀\\ é 18446744073709551615 0.0015 nan -inf nan");
    }
}

static void
test_cut_at_every_byte (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();

  for (gsize length = 0; length < strlen (document); length++)
    {
      g_autoptr (GError) error = NULL;

      g_free (read_document (dir, document, length, &error));
      g_assert_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT);
    }
}

static void
test_malformed (void)
{
  static const char *const cases[][2] = {
    { "[]", "input:1: Expected an object" },
    { "{\r\n\"a\" 1}", "input:2: Expected a colon" },
    { "{\"a\": 1\n\n\"b\": 2}", "input:3: Expected a comma" },
    { "{\"a\": 1,}", "Expected a key" },
    { "{\"a\": }", "Expected a value" },
    { "{\"a\": [{]}}", "not closed properly" },
    { "{\"a\": \"b\n\"}", "no closing quote" },
    { "{\"name\": \"\\q\"}", "invalid escape" },
    { "{\"name\": 1}", "Expected a string" },
    { "{\"values\": [1.2.3]}", "Expected a number" },
    { "{\"values\": [1,]}", "Expected a number" },
    { "{\"hash\": 18446744073709551616}", "Expected a whole number" },
    { "{\"hash\": 1.5}", "Expected a whole number" },
    { "{} {}", "more text after" },
  };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_free (read_document (dir, cases[i][0], -1, &error));
      g_assert_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_MALFORMED);
      gn_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_depth_limit (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *brackets = g_strnfill (GN_MAX_JSON_DEPTH, '[');
  g_autofree char *text = g_strconcat ("{\"a\":", brackets, NULL);
  g_autoptr (GError) error = NULL;

  g_free (read_document (dir, text, -1, &error));
  g_assert_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/values", test_values_at_every_buffer_edge);
  g_test_add_func ("/json/cut", test_cut_at_every_byte);
  g_test_add_func ("/json/malformed", test_malformed);
  g_test_add_func ("/json/depth-limit", test_depth_limit);
  return g_test_run ();
}
