#include "config.h"

#include <sys/stat.h>

#include "readers/gn-analysis-reader.h"
#include "readers/gn-fingerprint.h"
#include "support/gn-test-open.h"
#include "views/gn-views.h"
#include "writers/gn-analysis-writer.h"

/* The fixture stands for the files that users have saved, and so must never be edited. */
static void
test_version_1 (void)
{
  g_autoptr (GnOpened) opened =
      gn_test_open (NULL, gn_test_fixture ("analysis/version-1.gnomon"), NULL);
  const GnSavedRun *runs = (gconstpointer) opened->analysis->runs->data;
  g_autoptr (GnView) tree = gn_views_create ("tree");

  g_assert_cmpuint (opened->runs->len, ==, 2);
  gn_assert_message (opened->errors, "gone.yaml");
  gn_assert_message (opened->warnings, "time-16.yaml: has changed");
  gn_assert_message (opened->warnings, "1 run of the analysis is no longer there");
  g_assert_cmpuint (opened->warnings->len, ==, 2);
  g_assert_true (g_str_has_suffix (gn_options_get_text (opened->options, "idle"),
                                   "/fixtures/analysis/idle.txt"));

  g_assert_cmpuint (runs[0].number, ==, 1);
  g_assert_cmpstr (runs[0].label, ==, "after");
  g_assert_true (runs[0].is_ticked && runs[0].is_current && !runs[0].is_baseline);
  g_assert_cmpuint (runs[1].number, ==, GN_NONE);
  g_assert_cmpuint (runs[2].number, ==, 0);
  g_assert_true (!runs[2].is_ticked && runs[2].is_baseline);

  gn_options_restore (GN_OPTIONS (tree), g_hash_table_lookup (opened->analysis->views, "tree"));
  g_assert_cmpstr (gn_options_get_text (tree, "chart"), ==, "flame");
  g_assert_null (gn_options_get_text (tree, "depth"));
}

static void
test_round_trip (void)
{
  static const char label[] = "a \"b\" \\ {é}\n[";
  g_autoptr (GFile) fixture = g_file_new_for_path (gn_test_fixture ("analysis/version-1.gnomon"));
  g_autoptr (GnAnalysis) saved = gn_read_analysis (fixture, NULL, NULL);
  g_autoptr (GnLoadOptions) declared = gn_load_options_new ();
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, NULL);
  g_autoptr (GnAnalysis) read = NULL;
  GnSavedRun *run = &g_array_index (saved->runs, GnSavedRun, 2);

  run->label = g_strdup (label);
  run->group = 7;
  g_assert_true (gn_write_analysis (saved, GN_OPTIONS (declared), file, NULL, NULL));
  read = gn_read_analysis (file, NULL, NULL);
  g_file_delete (file, NULL, NULL);

  g_assert_cmpuint (read->inputs->len, ==, 3);
  g_assert_cmpstr (g_array_index (read->inputs, GnSavedInput, 1).fingerprint, ==, "1-1-0");
  g_assert_true (g_file_equal (g_array_index (read->runs, GnSavedRun, 2).source, run->source));
  run = &g_array_index (read->runs, GnSavedRun, 2);
  g_assert_cmpstr (run->label, ==, label);
  g_assert_true (run->group == 7 && run->is_baseline && !run->is_ticked);
  g_assert_true (g_variant_equal (read->load_options, saved->load_options));
  g_assert_true (g_variant_equal (g_hash_table_lookup (read->views, "tree"),
                                  g_hash_table_lookup (saved->views, "tree")));
  g_assert_cmpstr (read->shown, ==, "tree");
}

static void
test_refusals (void)
{
  g_autofree char *brackets = g_strnfill (600000, '[');
  g_autofree char *deep = g_strconcat ("{\"gnomon-analysis\": 1, \"inputs\": ", brackets, NULL);
  const char *const cases[][2] = {
    { "{\"gnomon-analysis\": 2}", "needs a newer Gnomon" },
    { "{\"gnomon-analysis\": 1, \"inputs\": [", "cut short" },
    { "{\"gnomon-analysis\": 1, \"inputs\": [1, null, {\"path\": 2}], \"views\": {\"tree\": "
      "{\"a\": [null, 1]}}}",
      "names no profile" },
    { deep, "nested more than" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GnOpened) opened = gn_test_open_text (cases[i][0], -1);

      gn_assert_contains (gn_test_only_error (opened), cases[i][1]);
    }
}

static guint
count_warnings (const char *path)
{
  g_autoptr (GnOpened) opened = gn_test_open (NULL, path, NULL);

  g_assert_cmpuint (opened->runs->len, ==, 1);
  return opened->warnings->len;
}

#define DISPATCH "Dispatch_ID,Kernel_Name,GPU_ID,Start_Timestamp,End_Timestamp\n0,k,0,1,"

static void
test_fingerprint (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *main_file = gn_test_dir_write (dir, "w/pmc_perf.csv", DISPATCH "2\n", -1);
  g_autofree char *folder = g_path_get_dirname (main_file);
  g_autofree char *pipe_path = g_build_filename (folder, "SQ_PIPE.csv", NULL);
  g_autoptr (GFile) input = g_file_new_for_path (folder);
  /* The window may have been given an input twice, which it saves once. */
  g_autoptr (GnOpened) opened = gn_test_open (NULL, folder, folder, NULL);
  g_autofree char *fingerprint = gn_fingerprint_input (input, opened->claimed, NULL);
  g_autofree char *text = g_strdup_printf (
      "{\"gnomon-analysis\": 1, \"inputs\": [{\"path\": \"w\", \"fingerprint\": \"%s\"}]}",
      fingerprint);
  g_autofree char *path = gn_test_dir_write (dir, "saved.gnomon", text, -1);

  g_assert_cmpuint (count_warnings (path), ==, 0);
  g_free (gn_test_dir_write (dir, "w/pmc_kernel_top.csv", "an analysis by the profiler\n", -1));
  g_assert_cmpuint (count_warnings (path), ==, 0);
  g_free (gn_test_dir_write (dir, "w/pmc_perf.csv", DISPATCH "3\n", -1));
  g_assert_cmpuint (count_warnings (path), ==, 1);
  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  g_assert_cmpuint (count_warnings (path), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/analysis/version-1", test_version_1);
  g_test_add_func ("/analysis/round-trip", test_round_trip);
  g_test_add_func ("/analysis/refusals", test_refusals);
  g_test_add_func ("/analysis/fingerprint", test_fingerprint);
  return g_test_run ();
}
