#include "config.h"

#include "model/gn-format.h"
#include "support/gn-test.h"

#define assert_text(call, expected)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text = (call);                                                                \
    g_assert_cmpstr (text, ==, (expected));                                                        \
  }                                                                                                \
  G_STMT_END

static void
test_units (void)
{
  g_assert_cmpstr (gn_unit_normalize ("msec"), ==, "ms");
  g_assert_cmpstr (gn_unit_normalize ("Seconds"), ==, "s");
  g_assert_cmpstr (gn_unit_normalize ("µs"), ==, "us");
  g_assert_cmpstr (gn_unit_normalize (""), ==, "");
  g_assert_cmpstr (gn_unit_normalize ("flops"), ==, "flops");
  g_assert_null (gn_unit_normalize (NULL));
  gn_assert_close (gn_unit_seconds ("us"), 1e-6);
  gn_assert_close (gn_unit_factor ("MiB", "kB"), 1048.576);
  g_assert_true (isnan (gn_unit_seconds ("MB")));
  g_assert_true (isnan (gn_unit_factor (NULL, "s")));
  gn_assert_close (gn_unit_factor ("kWh", "kJ"), 3600);
  g_assert_cmpstr (gn_unit_find_alike ("MHZ", "Hz"), ==, "MHz");
  g_assert_cmpstr (gn_unit_find_alike ("Milliwatts", "W"), ==, "mW");
  g_assert_null (gn_unit_find_alike ("ms", "W"));
}

static void
test_numbers (void)
{
  assert_text (gn_format_number (0.012345, 0), "0.0123");
  assert_text (gn_format_number (4523, 0), "4523");
  assert_text (gn_format_number (4523, 2), "4500");
  assert_text (gn_format_number (-123456, 0), "-123\u2009456");
  assert_text (gn_format_number (-0.0, 0), "0");
  assert_text (gn_format_number (1.5e300, 0), "1.5e300");
  assert_text (gn_format_quantity (0.34, "s", 0), "340 ms");
  assert_text (gn_format_quantity (684, "s", 0), "11.4 min");
  assert_text (gn_format_quantity (0.99996, "s", 0), "1 s");
  assert_text (gn_format_quantity (2500, "ns", 0), "2.5 µs");
  assert_text (gn_format_quantity (2048, "MB", 0), "2.05 GB");
  assert_text (gn_format_quantity (7, NULL, 0), "7");
  assert_text (gn_format_quantity (NAN, "s", 0), "–");
  assert_text (gn_format_percent (99.71), "99.7%");
  assert_text (gn_format_percent (100), "100%");
  assert_text (gn_format_percent (0.03), "<0.1%");
  assert_text (gn_format_count (1234567), "1\u2009234\u2009567");
  assert_text (gn_format_count (100), "100");
  assert_text (gn_format_count (2.5), "2.5");
}

static void
test_text (void)
{
  const char *name = "void ns::Grid<std::pair<int, int> >::relax(double*, int) const";

  assert_text (gn_text_printable ("a\n\033[1m\xff<b>é\xc3"), "a\\n\\x1b[1m\\xff<b>é\\xc3");
  assert_text (gn_text_shorten (name, 100), name);
  assert_text (gn_text_shorten (name, 45), "void ns::Grid<std::pair<int, int> >::relax");
  assert_text (gn_text_shorten (name, 12), "Grid::relax");
  assert_text (gn_text_shorten (name, 5), "relax");
  assert_text (gn_text_shorten ("/usr/lib/json/encoder.py:183(encode)", 30),
               "json/encoder.py:183(encode)");
  assert_text (gn_text_shorten ("/usr/lib/json/encoder.py:183(encode)", 25),
               "encoder.py:183(encode)");
  assert_text (gn_text_shorten ("/usr/lib/json/encoder.py:183(encode)", 10), "encode");
  assert_text (gn_text_shorten ("app.py:1(<module>)", 10), "app.py:1");
  assert_text (gn_text_shorten ("epoll_wait [libc-2.28.so]", 20), "epoll_wait");
  assert_text (gn_text_shorten ("Functor<T>::operator()(int)", 12), "operator()");
  assert_text (gn_text_shorten ("std::operator<<(ostream&, int)", 12), "operator<<");
  assert_text (gn_text_shorten ("void axpy<double, 256>(double*) [clone .kd]", 17),
               "axpy<double, 256>");
  assert_text (gn_text_shorten ("void axpy<double, 256>(double*) [clone .kd]", 13),
               "axpy<double…>");
  assert_text (gn_text_shorten ("void axpy<double, 256>(double*) [clone .kd]", 8), "axpy");
  assert_text (gn_text_shorten ("αβγδεζηθ", 5), "αβ…ηθ");
  assert_text (gn_text_shorten ("abc", 1), "…");
  g_assert_cmpint (gn_text_compare_natural ("time-32", "time-164"), <, 0);
  g_assert_cmpint (gn_text_compare_natural ("a100000000000000000000", "a9"), >, 0);
  g_assert_cmpint (gn_text_compare_natural ("a01", "a1"), !=, 0);
  g_assert_cmpint (gn_text_compare_natural ("a", "a1"), <, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/format/units", test_units);
  g_test_add_func ("/format/numbers", test_numbers);
  g_test_add_func ("/format/text", test_text);
  return g_test_run ();
}
