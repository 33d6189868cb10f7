#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/gn-output.h"
#include "support/gn-test.h"

static gboolean
write_text (const char *path, const char *text, gboolean commit, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GnOutput) output = gn_output_open (file, NULL, error);

  return output != NULL &&
         g_output_stream_write_all (gn_output_get_stream (output), text, strlen (text), NULL, NULL,
                                    error) &&
         (!commit || gn_output_commit (output, NULL, error));
}

static void
check_folder (GnTestDir *dir, guint n_files, const char *path, const char *expected)
{
  g_autoptr (GDir) listing = g_dir_open (dir->path, 0, NULL);
  g_autofree char *contents = NULL;
  guint n = 0;

  while (g_dir_read_name (listing) != NULL)
    n++;
  g_assert_cmpuint (n, ==, n_files);
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static void
test_commit_and_abort (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "out.csv", "old", -1);
  GStatBuf status;

  g_chmod (path, 0640);
  g_assert_true (write_text (path, "half", FALSE, NULL));
  check_folder (dir, 1, path, "old");
  g_assert_true (write_text (path, "new", TRUE, NULL));
  check_folder (dir, 1, path, "new");
  g_stat (path, &status);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_link (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *link = g_build_filename (dir->path, "link", NULL);
  g_autofree char *target = g_build_filename (dir->path, "target", NULL);

  g_assert_cmpint (symlink ("target", link), ==, 0);
  g_assert_true (write_text (link, "made", TRUE, NULL));
  g_assert_true (write_text (link, "replaced", TRUE, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  check_folder (dir, 2, target, "replaced");
}

static void
test_descriptor (void)
{
  g_autofree char *path = NULL;
  char received[8] = "";
  int ends[2];

  g_assert_cmpint (pipe (ends), ==, 0);
  path = g_strdup_printf ("/dev/fd/%d", ends[1]);
  g_assert_true (write_text (path, "piped", TRUE, NULL));
  g_assert_cmpint (read (ends[0], received, sizeof received - 1), ==, 5);
  g_assert_cmpstr (received, ==, "piped");
  close (ends[0]);
  close (ends[1]);
}

static void
test_failures (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = g_build_filename (dir->path, "absent", "out.csv", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (write_text (path, "text", TRUE, &error));
  gn_assert_contains (error->message, "absent/out.csv: No such file or directory");
  g_clear_error (&error);
  g_assert_false (write_text (dir->path, "text", TRUE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY);
}

static void
test_interruption (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = gn_test_dir_write (dir, "out.csv", "old", -1);
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      signal (SIGINT, SIG_DFL);
      signal (SIGHUP, SIG_IGN);
      gn_output_clean_up_on_signals ();
      if (gn_output_open (g_file_new_for_path (path), NULL, NULL) != NULL && raise (SIGHUP) == 0)
        raise (SIGINT);
      _exit (1);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (WIFSIGNALED (status) ? WTERMSIG (status) : 0, ==, SIGINT);
  check_folder (dir, 1, path, "old");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/commit-and-abort", test_commit_and_abort);
  g_test_add_func ("/output/link", test_link);
  g_test_add_func ("/output/descriptor", test_descriptor);
  g_test_add_func ("/output/failures", test_failures);
  g_test_add_func ("/output/interruption", test_interruption);
  return g_test_run ();
}
