#include "config.h"

#include "support/gn-test-profile.h"
#include "support/gn-test.h"
#include "views/gn-views.h"
#include "views/tree/gn-flat-view.h"

static const GnTestRow rows[] = {
  { "main", 0, 1, 8, 1 },
  { "main/io", 0, 1, 1, 2 },
  { "main/solve", 0, 1, 6, 1 },
  { "main/solve/fft", 0, 1, 4, 3 },
  { "main/io/flush", 0, 2 | 4, 2, 1 },
  { NULL },
};

/* Asks @command about @n_runs equal runs. The options are names and values, ending with NULL. */
static GnResult *G_GNUC_NULL_TERMINATED
ask (const char *command, guint n_runs, GnComputeFlags flags, GError **error, ...)
{
  g_autoptr (GnView) view = gn_views_create (command);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnRunSet) set = NULL;
  va_list args;

  va_start (args, error);
  for (const char *name; (name = va_arg (args, const char *)) != NULL;)
    g_assert_true (gn_options_parse (GN_OPTIONS (view), name, va_arg (args, const char *), NULL));
  va_end (args);

  for (guint i = 0; i < n_runs; i++)
    g_ptr_array_add (runs,
                     gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows)));
  set = gn_run_set_new (runs);
  for (guint i = n_runs; i-- > 0;)
    gn_run_set_pick (set, i, NULL);
  return gn_view_compute (view, set, flags, NULL, error);
}

/* Frees @result. */
static void
assert_writes (GnResult *result, GnTableFormat format, const char *expected)
{
  g_autofree char *text = gn_test_write_table (gn_result_get_table (result), format, NULL, NULL);

  gn_assert_contains (text, expected);
  g_object_unref (result);
}

static void
test_outline (void)
{
  assert_writes (ask ("tree", 1, 0, NULL, NULL), GN_TABLE_TEXT,
                 "job · time, threads summed\n\n"
                 "Routine    Calls  Total  Share  Self\n"
                 "main           1    8 s   100%   1 s\n"
                 "├ solve        1    6 s  75.0%   2 s\n"
                 "│ └ fft        3    4 s  50.0%   4 s\n"
                 "└ io           2    1 s  12.5%   1 s\n"
                 "  └ flush      1    2 s  25.0%   2 s\n");
}

static void
test_extent (void)
{
  assert_writes (ask ("tree", 1, 0, NULL, "root", "solve", NULL), GN_TABLE_CSV,
                 "unit\nmain;solve,1,6,2,75,s\nmain;solve;fft,3,4,4,50,s\n");
  assert_writes (ask ("tree", 1, 0, NULL, "depth", "1", NULL), GN_TABLE_CSV,
                 "main;solve,1,6,2,75,s\nmain;io,");
  assert_writes (ask ("tree", 1, 0, NULL, "root", "main;io", NULL), GN_TABLE_JSON,
                 "\"path\": [\"main\", \"io\", \"flush\"]");
}

static void
test_ids_keep_every_parent (void)
{
  assert_writes (ask ("tree", 1, 0, NULL, "ids", "true", "thread", "1", NULL), GN_TABLE_CSV,
                 "id,parent,name,calls,inclusive,exclusive,percent,unit\n"
                 "1,,main,,,,,s\n2,1,io,,,,,s\n3,2,flush,1,2,2,100,s\n");
}

static void
test_long (void)
{
  assert_writes (
      ask ("tree", 1, 0, NULL, "long", "true", "thread", "2", NULL), GN_TABLE_CSV,
      "path,rank,thread,metric,calls,inclusive,exclusive,min,max,stddev,file,line,mean,unit\n"
      "main;io;flush,0,1+2,time,1,2,2,,,,,,,s\n");
}

static void
test_several_runs (void)
{
  assert_writes (ask ("tree", 2, 0, NULL, "root", "fft", NULL), GN_TABLE_CSV,
                 "run,path,calls,inclusive,exclusive,percent,unit\n"
                 "1,main;solve;fft,3,4,4,50,s\n0,main;solve;fft,3,4,4,50,s\n");
}

static void
test_wrong_options (void)
{
  static const char *const cases[][3] = {
    { "metric", "energy", "has: time" },
    { "thread", "9", "has: 0, 1, 2" },
    { "rank", "1", "has: 0" },
    { "root", "main;oi", "“main” calls: io, solve" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (ask ("tree", 1, 0, &error, cases[i][0], cases[i][1], NULL));
      g_assert_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION);
      gn_assert_contains (error->message, cases[i][2]);
      assert_writes (ask ("tree", 1, GN_COMPUTE_FALL_BACK, NULL, cases[i][0], cases[i][1], NULL),
                     GN_TABLE_CSV, "\nmain,1,8,1,100,s\n");
    }
}

static void
test_flat (void)
{
  g_autoptr (GnResult) result = ask ("flat", 1, 0, NULL, "thread", "0", NULL);

  g_assert_cmpuint (gn_flat_result_find_named_row (result, "solve"), ==, 1);
  g_assert_cmpuint (gn_flat_result_find_named_row (result, "absent"), ==, GN_NONE);
  g_assert_cmpuint (gn_result_get_choices (result, "thread")->current, ==, 1);
  g_assert_cmpstr (gn_chart_get_subtitle (gn_result_get_chart (result)), ==, "job; time, thread 0");
  g_assert_cmpstr (gn_chart_get_title (gn_result_get_chart (result)), ==, "Time by routine");
  assert_writes (g_object_ref (result), GN_TABLE_CSV, "unit\nfft,3,4,4,50,s\nsolve,1,6,2,25,s\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/routines/outline", test_outline);
  g_test_add_func ("/routines/extent", test_extent);
  g_test_add_func ("/routines/ids-keep-every-parent", test_ids_keep_every_parent);
  g_test_add_func ("/routines/long", test_long);
  g_test_add_func ("/routines/several-runs", test_several_runs);
  g_test_add_func ("/routines/wrong-options", test_wrong_options);
  g_test_add_func ("/routines/flat", test_flat);
  return g_test_run ();
}
