#include <sys/stat.h>
#include <unistd.h>

#include "support/gn-test-open.h"

static void
copy_fixture (GnTestDir *dir, const char *fixture, const char *name)
{
  g_autofree char *text = gn_test_read_fixture (fixture);

  g_free (gn_test_dir_write (dir, name, text, -1));
}

static void
make_link (GnTestDir *dir, const char *name, const char *target)
{
  g_autofree char *path = g_build_filename (dir->path, name, NULL);

  g_assert_cmpint (symlink (target, path), ==, 0);
}

static GnTestDir *
make_job_folder (void)
{
  GnTestDir *dir = gn_test_dir_new ();
  g_autofree char *pipe_path = g_build_filename (dir->path, "pipe", NULL);

  copy_fixture (dir, "futile/time.yaml", "data/time-164.yaml");
  copy_fixture (dir, "futile/oldest.yaml", "data/time-32.yaml");
  copy_fixture (dir, "futile/time.yaml", ".snapshot/time.yaml");
  copy_fixture (dir, "futile/time.yaml", "1/2/3/4/5/6/7/time.yaml");
  copy_fixture (dir, "timemory/wall.tree.json", "output/wall.tree.json");
  copy_fixture (dir, "timemory/wall.json", "output/wall.json");
  copy_fixture (dir, "timemory/wall.json", "output/zeta.dat");
  g_free (gn_test_dir_write (dir, "data/time-killed.yaml", "---\n", -1));
  g_free (gn_test_dir_write (dir, "output/metadata.json",
                             "{\"timemory\": {\"metadata\": {\"mpi\": []}}}", -1));
  g_free (gn_test_dir_write (dir, "input.yaml", "dft:\n  Classes:\n    a: 1\n", -1));
  g_free (gn_test_dir_write (dir, "job.json", "{\"a\": {\"b\": {\"ranks\": [1, 2]}}}", -1));
  g_free (gn_test_dir_write (dir, "job.log", "Total time 12\n", -1));
  g_free (gn_test_dir_write (dir, "job.err", "", -1));
  make_link (dir, "data/loop", "..");
  make_link (dir, "a-latest", "output");
  make_link (dir, "a-time.yaml", "data/time-32.yaml");
  make_link (dir, "dangling", "absent");
  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  return dir;
}

static void
test_job_folder (void)
{
  static const char *const sources[] = { "/data/time-32.yaml", "/data/time-164.yaml", "/output",
                                         "/output/zeta.dat" };
  g_autoptr (GnTestDir) dir = make_job_folder ();
  g_autoptr (GnOpened) opened = gn_test_open (NULL, dir->path, NULL);

  g_assert_cmpuint (opened->errors->len, ==, 0);
  g_assert_cmpuint (opened->runs->len, ==, G_N_ELEMENTS (sources));
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_assert_true (g_str_has_suffix (gn_run_get_source (opened->runs->pdata[i]), sources[i]));
  g_assert_cmpuint (opened->files->len, ==, 7); /* with metadata.json, for its date */
  g_assert_cmpuint (opened->broken->len, ==, 1);
  gn_assert_message (opened->broken, "time-killed.yaml: There are no timings");
  gn_assert_message (opened->skipped, "job.log: This is text, but not a profile");
  gn_assert_message (opened->skipped, "pipe: This is a pipe");
  gn_assert_message (opened->skipped, "7: The folder lies too deep");
}

static void
test_bad_inputs (void)
{
  static const char *const cases[][2] = {
    { "job.err", "job.err: The file is empty" },
    { "job.log", "job.log: This is text, but not a profile in a known format; the manual" },
    { "job.json", "job.json: This is JSON, but not a profile" },
    { "pipe", "pipe: This is a pipe" },
    { "absent", "absent: No such file or directory" },
    { "dangling", "dangling: The link leads nowhere" },
    { "logs", "logs: No profile was found in this folder; the manual lists" },
    { "broken", "broken/a.json:1: The file is cut short" },
    { "a.gz", "a.gz: The gzip data is damaged" },
    { "b.gz", "b.gz: The file is cut short" },
  };
  g_autoptr (GnTestDir) dir = make_job_folder ();

  g_free (gn_test_dir_write (dir, "logs/a.log", "text", -1));
  g_free (gn_test_dir_write (dir, "broken/a.json", "{\"timemory\": {", -1));
  g_free (gn_test_dir_write (dir, "a.gz", "\x1f\x8b is not all it takes", -1));
  g_free (gn_test_dir_write (dir, "b.gz", "\x1f\x8b\x08", -1));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_build_filename (dir->path, cases[i][0], NULL);
      g_autoptr (GnOpened) opened =
          gn_test_open (NULL, path, gn_test_fixture ("futile/time.yaml"), NULL);

      g_assert_cmpuint (opened->runs->len, ==, 1);
      g_assert_cmpuint (opened->errors->len, ==, 1);
      gn_assert_message (opened->errors, cases[i][1]);
    }
}

static void
test_forbidden_file (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "secret.yaml", "text", -1);
  g_autoptr (GnOpened) opened = NULL;

  chmod (path, 0);
  if (access (path, R_OK) == 0)
    {
      g_test_skip ("This user can read every file");
      return;
    }
  opened = gn_test_open (NULL, path, NULL);
  gn_assert_contains (gn_test_only_error (opened), "secret.yaml: Permission denied");
}

static void
test_order_of_many (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  for (guint i = 0; i < 200; i++)
    {
      g_autofree char *name = g_strdup_printf ("run%u", i);

      copy_fixture (dir, "timemory/wall.json", name);
    }
  opened = gn_test_open (NULL, dir->path, NULL);
  g_assert_cmpuint (opened->runs->len, ==, 200);
  for (guint i = 0; i < 200; i++)
    g_assert_cmpuint (g_ascii_strtoull (gn_run_get_title (opened->runs->pdata[i]) + 3, NULL, 10),
                      ==, i);
}

typedef struct
{
  double fraction;
  guint n_calls;
  GCancellable *to_cancel;
} Watcher;

static void
progress_cb (double fraction, const char *name, gpointer data)
{
  Watcher *watcher = data;

  g_assert_cmpfloat (fraction, >=, watcher->fraction);
  gn_assert_contains (name, "large.json");
  watcher->fraction = fraction;
  watcher->n_calls++;
  g_cancellable_cancel (watcher->to_cancel);
}

static void
test_progress_and_cancelling (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *text = gn_test_read_fixture ("timemory/wall.json");
  g_autofree char *blanks = g_strnfill (1 << 21, ' ');
  g_autofree char *large = g_strconcat (text, blanks, NULL);
  g_autofree char *path = gn_test_dir_write (dir, "large.json", large, -1);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GnOpened) opened = NULL;
  g_autoptr (GError) error = NULL;
  Watcher patient = { 0 }, impatient = { .to_cancel = cancellable };

  g_ptr_array_add (inputs, g_file_new_for_path (path));
  opened = gn_open (inputs, NULL, progress_cb, &patient, NULL, NULL);
  g_assert_cmpuint (opened->runs->len, ==, 1);
  g_assert_cmpuint (patient.n_calls, >, 10);
  gn_assert_close (patient.fraction, 1);

  g_assert_null (gn_open (inputs, NULL, progress_cb, &impatient, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat (impatient.fraction, <, 0.1);
}

/* Opens @n copies of @line, followed by @contents. */
static GnOpened *
open_below (const char *line, guint n, const char *contents)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    g_string_append (text, line);
  return gn_test_open_text (g_string_append (text, contents)->str, -1);
}

static void
test_text_above (void)
{
  static const char trace[] = "[{\"ph\": \"X\", \"name\": \"f\", \"ts\": 2, \"dur\": 3}]\n";
  static const char table[] = "benchmark,core_mhz,time_s,power_w\na,900,1,1\n";
  g_autoptr (GnOpened) quoted = open_below ("\"Results, at last\"\n", 1, trace);
  g_autoptr (GnOpened) logged = open_below ("[INFO] starting\n", 8, trace);
  g_autoptr (GnOpened) too_many = open_below ("[INFO] starting\n", 9, trace);
  g_autoptr (GnOpened) stacks = open_below ("2024-03-01, at noon\n", 8, "main;f 3\n");
  g_autoptr (GnOpened) fragment = open_below ("\"inner\":\n", 1, trace);
  g_autoptr (GnOpened) long_log = open_below ("one more step is done\n", 2000, table);
  g_autoptr (GnOpened) wide = open_below (
      "SQ_WAVES,", 4000, "Dispatch_ID,Kernel_Name,GPU_ID,Start_Timestamp,End_Timestamp\n");
  g_autoptr (GnOpened) reordered = gn_test_open_text ("64,I/O datasize\n0.5,Preprocess\n", -1);

  gn_assert_samples (gn_test_only_run (quoted), "time", "0:0 f 1 3 3\n");
  gn_assert_samples (gn_test_only_run (logged), "time", "0:0 f 1 3 3\n");
  gn_assert_contains (gn_test_only_error (too_many), "9 lines of other text stand above");
  g_assert_cmpstr (gn_run_get_format (gn_test_only_run (stacks)), ==, "folded");
  gn_assert_contains (gn_test_only_error (fragment), "not a profile");
  g_assert_cmpstr (gn_run_get_format (gn_test_only_run (long_log)), ==, "sweep-table");
  gn_assert_contains (gn_test_only_error (wide), "no rows below its header");
  gn_assert_contains (gn_test_only_error (reordered),
                      ":1: The column “I/O datasize” must come first");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/opener/job-folder", test_job_folder);
  g_test_add_func ("/opener/bad-inputs", test_bad_inputs);
  g_test_add_func ("/opener/forbidden-file", test_forbidden_file);
  g_test_add_func ("/opener/order-of-many", test_order_of_many);
  g_test_add_func ("/opener/progress-and-cancelling", test_progress_and_cancelling);
  g_test_add_func ("/opener/text-above", test_text_above);
  return g_test_run ();
}
