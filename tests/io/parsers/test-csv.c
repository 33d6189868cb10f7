#include "config.h"

#include <string.h>

#include "io/parsers/gn-csv.h"
#include "support/gn-test-open.h"

static gboolean
is_header (const GnCsvRow *row, gpointer data)
{
  return gn_csv_row_find (row, "kernel_name") >= 0 && gn_csv_row_find (row, "time") >= 0;
}

/* Returns: "name=time|" for each row, and then any error */
static char *
dump (const char *text)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "table", text, -1);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GnSource) source = gn_source_new (file, "t.csv", NULL);
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  g_autoptr (GError) error = NULL;
  const GnCsvRow *row = gn_csv_find_header (csv, is_header, NULL);
  GString *out = g_string_new (NULL);
  int name_column, time_column;
  double time;

  g_assert_nonnull (row);
  g_assert_true (gn_csv_text_has_header (text, strlen (text), is_header, NULL));
  name_column = gn_csv_row_find (row, "kernel_name");
  time_column = gn_csv_row_find (row, "time");
  while ((row = gn_csv_next (csv)) != NULL && gn_csv_get_number (csv, time_column, &time, &error))
    g_string_append_printf (out, "%s=%.10g|", gn_csv_row_get (row, name_column), time);
  if (error != NULL || !gn_csv_check (csv, &error))
    g_string_append (out, error->message);
  return g_string_free (out, FALSE);
}

static void
test_forms (void)
{
  static const char *const cases[][2] = {
    { "kernel_name,time\na,1.5\n\"f(int, \"\"x\"\")\",2\n", "a=1.5|f(int, \"x\")=2|" },
    { "My \"title\n\n TIME , Kernel Name\r\n,\r\n 1.5 , \"a\"\r\n", "a=1.5|" },
    { "sep=;\nkernel_name;time\na,b;1,5\nc;1.234,5\nd;1.234\n", "a,b=1.5|c=1234.5|d=1234|" },
    { "kernel_name;time\na;1,234\nb;0.5\nc;1.234\n", "a=1.234|b=0.5|c=1.234|" },
    { "kernel_name\ttime\na\t0,25\nb\t1,234\n", "a=0.25|b=1.234|" },
    { "kernel_name,time\na,\"8,192\"\nb,\"1,234,567.5\"\nc\n", "a=8192|b=1234567.5|c=nan|" },
    { "kernel_name,time\n\"two\nlines\",3\n5\" disk,4", "two\nlines=3|5\" disk=4|" },
    { "kernel_name,time\na,1\n\"b,2\nc,3\n", "a=1|t.csv:3: a quoted cell is never closed" },
    { "kernel_name,time\na,1\nb,fast\n", "a=1|t.csv:3: expected a number, but found “fast”" },
    { "kernel_name,time\na,\"1,23,45,678\"\nb,\"2,50,000.5\"\n", "a=12345678|b=250000.5|" },
    { "kernel_name,time\na,\"1,23,456,789\"\n",
      "t.csv:2: expected a number, but found “1,23,456,789”" },
    { "kernel_name;time\na;1\u202f234,5\nb;12'345\n", "a=1234.5|b=12345|" },
    { "kernel_name,time\na,0.5\nb,1.234\nc,\"2,5\"\n", "a=0.5|b=1.234|c=2.5|" },
    { "kernel_name;time\na;1,2,3\n", "t.csv:2: expected a number, but found “1,2,3”" },
  };
  g_autofree char *ambiguous = dump ("kernel_name\ttime\na\t1,234\n");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *result = dump (cases[i][0]);

      g_assert_cmpstr (result, ==, cases[i][1]);
    }
  gn_assert_contains (ambiguous, "t.csv:2: in “1,234” the comma could mark decimals or thousands");
  g_assert_false (gn_csv_text_has_header ("kernel_name\ntime\n", 17, is_header, NULL));
}

static void
test_mixed_marks (void)
{
  static const char *const cases[][2] = {
    { "kernel_name,time\na,1.234\nb,\"2,5\"\nc,1.234\n",
      "a=1.234|t.csv:3: “2,5” has a decimal comma" },
    { "kernel_name,time\na,\"1,234\"\nb,\"2,5\"\n", "a=1234|t.csv:3: “2,5” has a decimal comma" },
    { "kernel_name,time\na,0.5\nb,\"2,5\"\nc,1.234\n",
      "b=2.5|t.csv:4: “1.234” could have decimals" },
    { "kernel_name;time\na;0.5\nb;2,5\nc;1.234\n", "b=2.5|t.csv:4: “1.234” could have decimals" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *result = dump (cases[i][0]);

      gn_assert_contains (result, cases[i][1]);
    }
}

/* Long enough to cross the edge of the buffer, with rows that the short cut must leave alone. */
static void
test_plain_rows (gconstpointer ending)
{
  static const char *const others[] = { ",1e0", ", 1", ",1,", ",\"1\"", ",1.000000000" };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GString) text = g_string_new ("kernel_name,time");
  g_autoptr (GnSource) source = NULL;
  g_autoptr (GnCsv) csv = NULL;
  const guint n_rows = 20000, columns[] = { 0, 1 };
  guint n_read = 0, n_plain = 0;
  const GnCsvRow *row;

  for (guint i = 0; i < n_rows; i++)
    {
      g_string_append_printf (text, "%s%u", (const char *) ending, i);
      g_string_append (text, i % 100 == 0 ? others[i / 100 % 5] : ",0.25");
    }
  source = gn_test_source_new (dir, text->str, text->len);
  csv = gn_csv_new (source);
  gn_csv_find_header (csv, is_header, NULL);
  while ((row = gn_csv_next (csv)) != NULL)
    {
      GnPlainNumber plain[500][2];
      double values[2];

      g_assert_cmpuint (row->line, ==, n_read + 2);
      g_assert_true (gn_csv_get_numbers (csv, columns, 2, values, NULL));
      g_assert_cmpfloat (values[0], ==, n_read);
      g_assert_cmpfloat (values[1], ==, n_read % 100 == 0 ? 1 : 0.25);
      n_read++;
      for (guint i = 0, n = gn_csv_read_plain_rows (csv, 2, plain[0], 500); i < n; i++, n_plain++)
        {
          g_assert_cmpfloat (plain[i][0].value, ==, n_read++);
          g_assert_cmpfloat (plain[i][1].value, ==, 0.25);
          g_assert_cmpuint (plain[i][1].tail, ==, 3);
        }
    }
  g_assert_cmpuint (n_read, ==, n_rows);
  g_assert_cmpuint (n_plain, >, n_rows * 0.98);
}

/* Both short cuts, over every length of the whole part and of the decimals. */
static void
test_short_cuts_like_strtod (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new ("kernel_name,time\n");
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnSource) source = NULL;
  g_autoptr (GnCsv) csv = NULL;
  guint n_read = 0, n_plain = 0;

  for (guint i = 0; i < 100000; i++)
    {
      int length = g_rand_int_range (rand, 1, 24), point = g_rand_int_range (rand, 1, 24);
      char *number = g_malloc0 (length + 1);

      for (int j = 0; j < length; j++)
        number[j] = j == point ? '.' : (char) g_rand_int_range (rand, '0', '9' + 1);
      g_string_append_printf (text, "0.5,%s\n", number);
      g_ptr_array_add (numbers, number);
    }
  source = gn_test_source_new (dir, text->str, text->len);
  csv = gn_csv_new (source);
  gn_csv_find_header (csv, is_header, NULL);
  while (gn_csv_next (csv) != NULL)
    {
      GnPlainNumber plain[2];
      double values[2];

      g_assert_true (gn_csv_get_numbers (csv, (const guint[]){ 0, 1 }, 2, values, NULL));
      g_assert_cmpfloat (values[1], ==, g_ascii_strtod (numbers->pdata[n_read++], NULL));
      if (gn_csv_read_plain_rows (csv, 2, plain, 1) == 0)
        continue;
      g_assert_cmpfloat (plain[1].value, ==, g_ascii_strtod (numbers->pdata[n_read++], NULL));
      n_plain++;
    }
  g_assert_cmpuint (n_read, ==, numbers->len);
  g_assert_cmpuint (n_plain, >, 20000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/forms", test_forms);
  g_test_add_func ("/csv/mixed-marks", test_mixed_marks);
  g_test_add_data_func ("/csv/plain-rows/lf", "\n", test_plain_rows);
  g_test_add_data_func ("/csv/plain-rows/crlf", "\r\n", test_plain_rows);
  g_test_add_func ("/csv/short-cuts-like-strtod", test_short_cuts_like_strtod);
  return g_test_run ();
}
