/* Reading perf.data shows its progress, and Cancel ends perf. A script stands in for that. */

#include "config.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>

#include "support/gn-test-open.h"

/* It prints half of the recording's time, and then would stay for ever. */
#define STAND_IN                                                                                   \
  "#!/bin/sh\n"                                                                                    \
  "echo $$ > \"$0.pid\"\n"                                                                         \
  "echo '# time of last sample : 3.000000'\n"                                                      \
  "echo 'app 7 1.000000: 5 cycles: 4a0 main (/app)'\n"                                             \
  "yes 'app 7 2.000000: 5 cycles: 4a0 main (/app)' | head -n 1590\n"                               \
  "exec sleep 1000\n"

static void
progress_cb (double fraction, const char *name, gpointer cancellable)
{
  if (fraction == 0.5)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *perf = gn_test_dir_write (dir, "perf", STAND_IN, -1);
  g_autofree char *data = gn_test_dir_write (dir, "recording", "PERFILE2 and more.", -1);
  g_autofree char *path = g_strconcat (dir->path, ":", g_getenv ("PATH"), NULL);
  g_autofree char *pid_path = g_strconcat (perf, ".pid", NULL);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *pid = NULL;

  g_assert_cmpint (g_chmod (perf, 0755), ==, 0);
  g_setenv ("PATH", path, TRUE);
  g_ptr_array_add (inputs, g_file_new_for_path (data));
  g_assert_null (gn_open (inputs, NULL, progress_cb, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_assert_true (g_file_get_contents (pid_path, &pid, NULL, NULL));
  g_assert_cmpint (kill ((pid_t) strtol (pid, NULL, 10), 0), ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf-data/cancel", test_cancel);
  return g_test_run ();
}
