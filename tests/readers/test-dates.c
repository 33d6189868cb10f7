/* The inputs are synthetic. The expected seconds are those that GNU date gives, as in
 * date -u -d '2024-03-21 15:52:12 CDT' +%s */

#include "config.h"

#include "analysis/compare/gn-repeats.h"
#include "io/parsers/gn-date.h"
#include "support/gn-test-open.h"

#define SLICE_AT(start)                                                                            \
  "{\"ph\":\"X\",\"name\":\"a\",\"pid\":1,\"tid\":1,\"dur\":5,\"ts\":" start "}"
#define TAU_WITH(name, value)                                                                      \
  "1 templated_functions_MULTI_TIME\n# Name Calls # <metadata><attribute><name>" name              \
  "</name><value>" value "</value></attribute></metadata>\n\"main\" 1 0 5 5 0 GROUP=\"A\"\n"

static void
assert_date (GDateTime *date, gint64 seconds)
{
  g_assert_cmpint (date != NULL ? g_date_time_to_unix (date) : 0, ==, seconds);
}

static void
test_forms (void)
{
  static const struct
  {
    const char *text;
    gint64 seconds;
  } cases[] = {
    { "2015-03-17 15:35:32.262", 1426606532 },
    { "2021-03-01T07:16:01-08:00", 1614611761 },
    { "2021-03-01T15:16:01Z", 1614611761 },
    { "2017-8-9 22:6:4", 1502316364 },
    { "2024-Jul-13 19:18:31", 1720898311 },
    { "01/31/22 12:30", 1643632200 },
    { "Thu 21 Mar 2024 03:52:12 PM  (CDT)", 1711054332 },
    { "Thu 21 Mar 2024 12:02:12 AM CET (CET)", 1710975732 },
    { "Thu 21 Mar 2024 12:02:12 PM  (+08)", 1710993732 },
    { "Wed Sep  7 19:50:13 2022 ()", 1662580213 },
    { "Wed Sep 7 19:50:13" },
    { "2023-02-30 10:00:00" },
    { "2023-02-03 25:00:00" },
    { "Do 21 Okt 2024 15:52:12" },
    { "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GDateTime) date = gn_parse_date (cases[i].text);

      g_test_message ("%s", cases[i].text);
      assert_date (date, cases[i].seconds);
    }
}

static void
test_formats (void)
{
  static const struct
  {
    const char *text, *fact;
  } cases[] = {
    { "[" SLICE_AT ("1700000000250000") "]", "2023-11-14 22:13:20.250" },
    { "[" SLICE_AT ("4458676388068") "]" },
    { "{\"traceEvents\":[" SLICE_AT ("60000000") "],\"baseTimeNanoseconds\":1700000000000000000}",
      "2023-11-14 22:14:20" },
    { "{\"traceEvents\":[" SLICE_AT ("0") "],\"beginningOfTime\":1600000000000000}",
      "2020-09-13 12:26:40" },
    { "{\"traceEvents\":[" SLICE_AT (
          "9") "],\"metadata\":{\"trace-capture-datetime\":\"2017-8-9 22:56:24\"}}",
      "2017-08-09 22:56:24" },
    { TAU_WITH ("Starting Timestamp", "1500000000000000"), "2017-07-14 02:40:00" },
    { TAU_WITH ("Local Time", "2021-03-01T07:16:01-08:00"), "2021-03-01 07:16:01 -08:00" },
    { "{\"data\":[[1,0]],\"columns\":[\"time\",\"path\"],\"column_metadata\":[{\"is_value\":true},"
      "{\"is_value\":false}],\"nodes\":[{\"label\":\"main\"}],\"launchdate\":\"1616614379\"}",
      "2021-03-24 19:32:59" },
    { "{\"graph\":[{\"0\":{\"data\":{\"name\":\"main\"}}}],\"dataframe\":[{\"node\":0,\"profile\":"
      "7,"
      "\"time\":1}],\"metadata\":[{\"profile\":7,\"launchdate\":1654654475}]}",
      "2022-06-08 02:14:35" },
    { "timestamp, power.draw [W]\n2024/10/30 18:42:33.189, 22.89 W\n2024/10/30 18:42:34.189, 23.89 "
      "W\n",
      "2024-10-30 18:42:33.189" },
    { "\"ID\",\"Kernel Name\",\"Kernel Time\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"\n"
      "\"0\",\"k\",\"2024-Jul-13 19:18:31\",\"Duration\",\"us\",\"5\"\n",
      "2024-07-13 19:18:31" },
    { "{\"tune_params_keys\":[\"nvml_gr_clock\"],\"cache\":{"
      "\"900\":{\"nvml_gr_clock\":900,\"time\":2,\"nvml_power\":50,\"timestamp\":\"2023-04-17 "
      "12:25:42+00:00\"},"
      "\"1000\":{\"nvml_gr_clock\":1000,\"time\":1,\"nvml_power\":60,\"timestamp\":\"2023-04-18 "
      "08:00:00+00:00\"}}}",
      "2023-04-18 08:00:00" },
    { "main;work 5\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GnOpened) opened = gn_test_open_text (cases[i].text, -1);
      GnRun *run = gn_test_only_run (opened);

      g_assert_cmpstr (gn_run_get_fact (run, "date"), ==, cases[i].fact);
      g_assert_cmpint (gn_run_get_date (run) != NULL, ==, cases[i].fact != NULL);
    }
}

static void
test_workload (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *counters = gn_test_read_fixture ("rocprof-compute/after/pmc_perf.csv");
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "pmc_perf.csv", counters, -1));
  g_free (gn_test_dir_write (
      dir, "sysinfo.csv",
      "workload_name,timestamp,gpu_arch\nw,Thu 21 Mar 2024 03:52:12 PM  (CDT),gfx90a\n", -1));
  opened = gn_test_open (NULL, dir->path, NULL);
  assert_date (gn_run_get_date (opened->runs->pdata[0]), 1711054332);
}

static void
test_timemory (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *profile = gn_test_read_fixture ("timemory/wall.tree.json");
  g_autofree char *own = gn_test_dir_write (dir, "job-wall-7.tree.json", profile, -1);
  g_autofree char *renamed = gn_test_dir_write (dir, "before.json", profile, -1);
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "job-metadata-7.json",
                             "{\"omnitrace\":{\"metadata\":{\"info\":{\"LAUNCH_TIME\":\"12:30\","
                             "\"LAUNCH_DATE\":\"01/31/22\"}}}}",
                             -1));
  g_free (gn_test_dir_write (dir, "metadata.json",
                             "{\"timemory\":{\"metadata\":{\"info\":{\"LAUNCH_TIME\":\"09:00\","
                             "\"LAUNCH_DATE\":\"02/01/22\"}}}}",
                             -1));
  opened = gn_test_open (NULL, own, renamed, NULL);
  assert_date (gn_run_get_date (opened->runs->pdata[0]), 1643632200);
  g_assert_null (gn_run_get_date (opened->runs->pdata[1]));
}

static void
test_repeats (void)
{
  static const char *const texts[] = { "[" SLICE_AT ("1600000000000000") "]",
                                       "[" SLICE_AT ("1700000000000000") "]",
                                       "[" SLICE_AT ("1500000000000000") "]",
                                       "[" SLICE_AT ("0") "]" };
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnRun) group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GnOpened) opened = gn_test_open_text (texts[i], -1);

      g_ptr_array_add (runs, g_object_ref (gn_test_only_run (opened)));
    }
  group = gn_repeats_group (runs, NULL);
  assert_date (gn_run_get_date (group), 1700000000);
}

int
main (int argc, char **argv)
{
  /* The reader's own zone must not matter. */
  g_setenv ("TZ", "NZST-12", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dates/forms", test_forms);
  g_test_add_func ("/dates/formats", test_formats);
  g_test_add_func ("/dates/workload", test_workload);
  g_test_add_func ("/dates/timemory", test_timemory);
  g_test_add_func ("/dates/repeats", test_repeats);
  return g_test_run ();
}
