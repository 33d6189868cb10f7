#include "config.h"

#include <string.h>

#include "support/gn-test-profile.h"
#include "support/gn-test.h"
#include "writers/gn-json-text.h"
#include "writers/gn-shortest.h"

static GnTable *
make_table (const char *first, const char *second)
{
  static const GnColumn columns[] = {
    { "name", "Name", GN_COLUMN_TEXT },
    { "time", "Time", GN_COLUMN_QUANTITY, "s" },
    { "extra", "Extra", GN_COLUMN_COUNT, .audience = GN_AUDIENCE_PEOPLE,
      .layout = GN_LAYOUT_OPTIONAL },
  };
  GnTable *table = gn_table_new ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  gn_table_append_text (table, first);
  gn_table_append_number (table, -0.25);
  gn_table_append_number (table, 3);
  gn_table_append_text (table, second);
  gn_table_append_number (table, NAN);
  gn_table_append_number (table, 12);
  return table;
}

static void
test_csv (void)
{
  g_autoptr (GnTable) table = make_table ("=f(\"a\",b)", "two\nlines");
  g_autofree char *csv = gn_test_write_table (table, GN_TABLE_CSV, NULL, NULL);
  g_autofree char *shown = gn_test_write_table (table, GN_TABLE_CSV, NULL, &(GnTerminal){ TRUE });

  g_assert_cmpstr (csv, ==, "name,time\n\"'=f(\"\"a\"\",b)\",-0.25\n\"two\nlines\",\n");
  g_assert_null (strstr (shown, "two\nlines"));
}

static void
test_json (void)
{
  g_autoptr (GnTable) table = make_table ("\"é\\", "\033\xff");
  g_autofree char *json = gn_test_write_table (table, GN_TABLE_JSON, NULL, NULL);

  g_assert_cmpstr (json, ==,
                   "[\n  {\"name\": \"\\\"é\\\\\", \"time\": -0.25},\n"
                   "  {\"name\": \"\\u001b\\ufffd\", \"time\": null}\n]\n");
}

/* What json-glib alone would write otherwise. */
static void
test_json_is_finished (void)
{
  static const double numbers[] = { 0.1, 3, 1e20, 1e300, 0x1p64, INFINITY };
  JsonObject *object = json_object_new ();
  JsonArray *array = json_array_new ();
  g_autoptr (GString) json = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    json_array_add_element (array, gn_json_number_new (numbers[i]));
  json_object_set_array_member (object, "\x1f\x7f\xc2\x9b\u2028 1.50,a:\\", array);
  gn_append_json_object (json, object);
  g_assert_cmpstr (json->str, ==,
                   "{\"\\u001f\\u007f\\u009b\u2028 1.50,a:\\\\\": "
                   "[0.1, 3, 1e+20, 1e+300, 1.8446744073709552e+19, null]}");
}

static void
test_text_aligns_wide_characters (void)
{
  g_autoptr (GnTable) table = make_table ("計算式", "e\u0301");
  g_autofree char *text = gn_test_write_table (table, GN_TABLE_TEXT, NULL, NULL);

  g_assert_cmpstr (text, ==,
                   "Name       Time  Extra\n"
                   "計算式  -250 ms      3\n"
                   "e\u0301                   12\n");
}

static void
test_text_fits (void)
{
  g_autoptr (GnTable) table = make_table ("a_name_that_is_far_too_long_for_this", "\033[2J");
  g_autofree char *text =
      gn_test_write_table (table, GN_TABLE_TEXT, NULL, &(GnTerminal){ TRUE, FALSE, 30 });
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    g_assert_cmpint (g_utf8_strlen (lines[i], -1), <=, 30);
  gn_assert_contains (text, "-250 ms");
  g_assert_null (strstr (text, "Extra"));
  g_assert_null (strchr (text, '\033'));
}

static void
test_text_style (void)
{
  g_autoptr (GnTable) table = make_table ("a", "b");
  g_autoptr (GnTableStyle) style = gn_table_style_new ();
  g_autofree char *text = NULL;

  g_object_set (style, "decimal", "1", "time-unit", "us", "top", "1", NULL);
  text = gn_test_write_table (table, GN_TABLE_TEXT, style, NULL);
  gn_assert_contains (text, "-250000.0 µs      3\n… and 1 more row\n");
}

static void
test_shortest (void)
{
  static const char *const cases[] = {
    "0",      "-7",      "0.1", "0.30000000000000004", "123456.789", "0.000001", "9007199254740992",
    "1e+300", "1.5e-12", "0.5",
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gn_append_shortest (g_string_truncate (text, 0), g_ascii_strtod (cases[i], NULL));
      g_assert_cmpstr (text->str, ==, cases[i]);
    }
}

static void
test_shortest_round_trips (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 200000; i++)
    {
      double mantissa = i % 100 == 0 ? 1 : g_rand_double_range (random, -2, 2);
      double value = ldexp (mantissa, g_rand_int_range (random, -45, 60));

      gn_append_shortest (g_string_truncate (text, 0), value);
      g_assert_cmpfloat (g_ascii_strtod (text->str, NULL), ==, value);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tables/csv", test_csv);
  g_test_add_func ("/tables/json", test_json);
  g_test_add_func ("/tables/text-aligns-wide-characters", test_text_aligns_wide_characters);
  g_test_add_func ("/tables/text-fits", test_text_fits);
  g_test_add_func ("/tables/text-style", test_text_style);
  g_test_add_func ("/tables/json-is-finished", test_json_is_finished);
  g_test_add_func ("/tables/shortest", test_shortest);
  g_test_add_func ("/tables/shortest-round-trips", test_shortest_round_trips);
  return g_test_run ();
}
