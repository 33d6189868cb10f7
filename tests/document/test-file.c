#include "config.h"

#include <sys/stat.h>

#include "document/gn-document-file.h"
#include "document/gn-fingerprint.h"
#include "gn-test-document.h"

/* The fixture stands for the files that users have saved, and so must never be edited. */
static void
test_version_1 (void)
{
  g_autoptr (GnLoad) load =
      gn_test_load (NULL, GN_LOAD_REPLACE, gn_test_fixture ("analysis/version-1.gnomon"));
  GnView *tree = gn_document_get_view (load->document, "tree");

  gn_assert_message (load->opened->errors, "gone.yaml");
  gn_assert_message (load->opened->warnings, "time-16.yaml: has changed");
  gn_assert_message (load->opened->warnings, "1 run of the analysis is no longer there");
  g_assert_cmpuint (load->opened->warnings->len, ==, 2);
  g_assert_true (g_str_has_suffix (
      gn_options_get_text (gn_document_get_sources (load->document)->options, "idle"),
      "/fixtures/analysis/idle.txt"));

  gn_assert_list (load->document, "1:after*|0:8-1-^");
  g_assert_cmpstr (gn_options_get_text (tree, "chart"), ==, "flame");
  g_assert_null (gn_options_get_text (tree, "depth"));
  g_assert_true (gn_document_get_shown (load->document) == tree);
}

#define LABEL "a \"b\" \\ {é😀}\n\x01\x1f\x7f["

static void
test_round_trip (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnDocument) saved = gn_document_new ();
  g_autofree char *runs = g_build_filename (dir->path, "old/runs", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (dir->path, "old/study.gnomon", NULL);
  g_autoptr (GFile) old = g_file_get_parent (file);
  g_autoptr (GFile) moved = g_file_new_build_filename (dir->path, "new", NULL);
  g_autofree char *path = g_build_filename (dir->path, "new/study.gnomon", NULL);
  g_autoptr (GnRun) mean = NULL;
  g_autoptr (GnLoad) load = NULL;
  GnDocument *read;

  gn_test_write_profile (dir, "old/runs/b", 1);
  gn_test_write_profile (dir, "old/runs/c", 2);
  gn_test_write_profile (dir, "old/runs/d", 3);
  gn_test_load_into (saved, GN_LOAD_REPLACE, runs);
  gn_document_rename (saved, gn_test_find_run (saved, "b"), LABEL);
  gn_document_set_ticked (saved, gn_test_find_run (saved, "c"), FALSE);
  gn_document_set_baseline (saved, gn_test_find_run (saved, "c"));
  mean = gn_test_average (saved, "d|" LABEL);
  gn_document_add_group (saved, mean);
  g_object_set (gn_document_get_view (saved, "scaling"), "baseline", "1", NULL);
  gn_document_set_shown (saved, gn_document_get_view (saved, "work"));
  g_assert_true (gn_document_write (saved, file, NULL));

  /* The project is moved as a whole, and gains a run that changes all numbers. */
  g_assert_true (g_file_move (old, moved, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  gn_test_write_profile (dir, "new/runs/a", 4);
  load = gn_test_load (NULL, GN_LOAD_REPLACE, path);
  read = load->document;
  gn_assert_message (load->opened->warnings, "runs: has changed");
  gn_assert_list (read, "2:c-^|3:d, mean of 2*|0:a");
  g_assert_cmpstr (gn_options_get_text (gn_document_get_view (read, "scaling"), "baseline"), ==,
                   "2");
  g_assert_cmpstr (gn_view_get_id (gn_document_get_shown (read)), ==, "work");
  gn_document_ungroup (read, gn_document_get_current (read));
  gn_assert_list (read, "2:c-^|3:d*|1:" LABEL "|0:a");
}

static void
test_invalid_values (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path =
      gn_test_dir_write (dir, "study.gnomon",
                         "{\"gnomon-analysis\": 1, \"inputs\": [{\"path\": \"runs\"}], \"runs\": ["
                         "{\"source\": \"runs/b\", \"index\": true, \"group\": true},"
                         "{\"source\": \"runs/a\", \"group\": true, \"label\": 7, \"ticked\": 1}]}",
                         -1);
  g_autoptr (GnLoad) load = NULL;

  gn_test_write_profile (dir, "runs/a", 1);
  gn_test_write_profile (dir, "runs/b", 2);
  load = gn_test_load (NULL, GN_LOAD_REPLACE, path);
  gn_assert_list (load->document, "1:b-|0:a-");
}

static void
test_spares_profiles (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnDocument) document = gn_document_new ();
  g_autoptr (GFile) profile = g_file_new_build_filename (dir->path, "a", NULL);
  g_autoptr (GError) error = NULL;

  gn_test_write_profile (dir, "a", 1);
  gn_test_load_into (document, GN_LOAD_REPLACE, dir->path);
  g_assert_false (gn_document_write (document, profile, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
}

/* Some versions of json-glib refuse it, and others let it through as invalid UTF-8. */
static void
test_half_a_character (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path =
      gn_test_dir_write (dir, "study.gnomon",
                         "{\"gnomon-analysis\": 1, \"inputs\": [{\"path\": \"a\"}], "
                         "\"runs\": [{\"source\": \"a\", \"label\": \"x\\ud800y\"}]}",
                         -1);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnLoad) load = gn_load_new (NULL, GN_LOAD_REPLACE);
  g_autoptr (GError) error = NULL;

  gn_test_write_profile (dir, "a", 1);
  g_ptr_array_add (inputs, g_file_new_for_path (path));
  if (gn_load_run (load, inputs, NULL, NULL, NULL, NULL, &error))
    gn_assert_list (load->document, "0:a-");
  else
    gn_assert_contains (error->message, "study.gnomon");
}

static void
test_refusals (void)
{
  g_autofree char *brackets = g_strnfill (600000, '[');
  g_autofree char *deep = g_strconcat ("{\"gnomon-analysis\": 1, \"inputs\": ", brackets, NULL);
  const char *const cases[][2] = {
    { "{\"gnomon-analysis\": 3}", "needs a newer Gnomon" },
    { "{\"gnomon-analysis\": 1, \"inputs\": [", "cut short" },
    { "{\"gnomon-analysis\": 1, \"inputs\": [1, null, {\"path\": 2}], \"views\": {\"tree\": "
      "{\"a\": [null, 1]}}}",
      "names no profile" },
    { "{\"gnomon-analysis\": 1,\n\"inputs\": [1,,]}", "input:2: " },
    { deep, "nested more than" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GnTestDir) dir = gn_test_dir_new ();
      g_autofree char *path = gn_test_dir_write (dir, "input", cases[i][0], -1);
      g_autoptr (GFile) file = g_file_new_for_path (path);
      g_autoptr (GnDocument) document = gn_document_new ();
      g_autoptr (GPtrArray) fingerprints = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GError) error = NULL;

      g_assert_false (gn_document_read (document, file, &(GnSaved){ fingerprints }, NULL, &error));
      gn_assert_contains (error->message, cases[i][1]);
    }
}

static guint
count_warnings (const char *path)
{
  g_autoptr (GnLoad) load = gn_test_load (NULL, GN_LOAD_REPLACE, path);

  g_assert_cmpuint (load->opened->runs->len, ==, 1);
  return load->opened->warnings->len;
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
  g_test_add_func ("/analysis/invalid-values", test_invalid_values);
  g_test_add_func ("/analysis/half-a-character", test_half_a_character);
  g_test_add_func ("/analysis/spares-profiles", test_spares_profiles);
  g_test_add_func ("/analysis/refusals", test_refusals);
  g_test_add_func ("/analysis/fingerprint", test_fingerprint);
  return g_test_run ();
}
