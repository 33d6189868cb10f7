/* The parsers of src/io, each on its own. */

#include "config.h"

#include "fuzz/gn-fuzz.h"

#include "io/parsers/gn-csv.h"
#include "io/parsers/gn-json.h"
#include "io/parsers/gn-number.h"
#include "io/parsers/gn-tar.h"
#include "io/parsers/gn-yaml.h"
#include "support/gn-test-open.h"

static void
check_number (const char *text, gsize length)
{
  double value;

  if (gn_parse_double (text, length, &value) && !isnan (value))
    g_assert_cmpfloat (value, ==, g_ascii_strtod (text, NULL));
}

static void
read_lines (GnSource *source)
{
  g_autoptr (GnLines) lines = gn_lines_new (source);
  GnLine line;

  for (guint64 number = 1; gn_lines_next (lines, &line); number++)
    {
      g_assert_cmpuint (line.number, ==, number);
      g_assert_cmpuint (strcspn (line.text, "\r\n"), ==, line.length);
      g_assert_true (g_utf8_validate (line.text, (gssize) line.length, NULL));
    }
}

static gboolean
is_header_cb (const GnCsvRow *row, gpointer data)
{
  return row->n_cells > 1;
}

static void
read_csv (GnSource *source)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  double value;

  for (const GnCsvRow *row = gn_csv_find_header (csv, is_header_cb, NULL); row != NULL;
       row = gn_csv_next (csv))
    for (guint i = 0; i < row->n_cells; i++)
      {
        g_assert_cmpuint (strlen (row->cells[i]), ==, row->lengths[i]);
        check_number (row->cells[i], row->lengths[i]);
        gn_csv_get_number (csv, i, &value, NULL);
      }
}

/* @open: the types of the containers that have been entered */
static void
read_json_value (GnJson *json, GString *open)
{
  GnJsonType type = gn_json_peek (json);

  if (type == GN_JSON_OBJECT ? gn_json_enter_object (json)
                             : type == GN_JSON_ARRAY && gn_json_enter_array (json))
    g_string_append_c (open, (char) type);
  else if (type == GN_JSON_STRING)
    g_assert_true (g_utf8_validate (gn_json_read_string (json), -1, NULL));
  else if (type == GN_JSON_NUMBER)
    gn_json_read_double (json);
  else if (type == GN_JSON_BOOLEAN)
    gn_json_read_boolean (json);
}

static void
read_json (GnSource *source)
{
  g_autoptr (GnJson) json = gn_json_new (source);
  g_autoptr (GnJson) skipper = NULL;
  g_autoptr (GString) open = g_string_new (NULL);

  read_json_value (json, open);
  while (open->len > 0)
    if (open->str[open->len - 1] == GN_JSON_OBJECT ? gn_json_next_member (json)
                                                   : gn_json_next_item (json))
      read_json_value (json, open);
    else
      g_string_truncate (open, open->len - 1);
  gn_json_expect_end (json);

  /* What can be read can be skipped. */
  skipper = gn_json_new (source);
  gn_json_expect_end (skipper);
  g_assert_true (gn_json_has_failed (json) || !gn_json_has_failed (skipper));
}

void
gn_fuzz_tokens (const char *data, gsize size)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnSource) source = gn_test_source_new (dir, data, (gssize) size);
  G_GNUC_UNUSED g_autoptr (GnYaml) yaml = gn_yaml_parse (data, size, "input", 1, NULL);
  G_GNUC_UNUSED g_autoptr (GHashTable) members = gn_tar_read (source, NULL);

  read_lines (source);
  read_csv (source);
  read_json (source);
}
