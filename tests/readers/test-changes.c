#include "config.h"

#include <glib/gstdio.h>
#include <utime.h>

#include "readers/gn-change-check.h"
#include "support/gn-test-open.h"

#define STACKS "main;solve 3\nmain;read 1\n"

typedef struct
{
  const char *path;
  const char *name, *contents; /* what is written; NULL contents delete the file */
  gboolean is_change;
} Edit;

static void
write_dated (GnTestDir *dir, const char *name, const char *contents, time_t age)
{
  g_autofree char *path = gn_test_dir_write (dir, name, contents != NULL ? contents : "", -1);
  time_t then = time (NULL) - age;

  g_assert_cmpint (
      contents != NULL ? utime (path, &(struct utimbuf){ then, then }) : g_remove (path), ==, 0);
}

/* The files are a minute old and were read half a minute ago. An edit that comes before the first
 * check stands for one made during the load. */
static void
check_edit (const Edit *edit, gboolean comes_first)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnChangeCheck) check = NULL;
  g_autoptr (GHashTable) read_at = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  gint64 since = g_get_real_time () - 30 * G_TIME_SPAN_SECOND;
  g_autoptr (GnOpened) opened = NULL;

  write_dated (dir, "a.folded", STACKS, 60);
  write_dated (dir, "empty.folded", "", 60);
  write_dated (dir, "job.log", "Started.\n", 60);
  g_ptr_array_add (inputs, g_file_new_for_path (dir->path));
  opened = gn_test_open (NULL, dir->path, NULL);
  g_hash_table_insert (read_at, inputs->pdata[0], &since);
  for (guint i = 0; i < opened->files->len; i++)
    g_hash_table_insert (read_at, opened->files->pdata[i], &since);
  check = gn_change_check_new (inputs, opened->files, read_at);

  for (int i = 0; i < 2 && !comes_first; i++)
    g_assert_false (gn_change_check_run (check, NULL));
  write_dated (dir, edit->name, edit->contents, 10);
  g_assert_cmpint (gn_change_check_run (check, NULL), ==, edit->is_change);
}

static void
test_edit (gconstpointer edit)
{
  check_edit (edit, FALSE);
  check_edit (edit, TRUE);
}

int
main (int argc, char **argv)
{
  static const Edit edits[] = {
    { "/changes/grown", "a.folded", STACKS "main 2\n", TRUE },
    { "/changes/same-size", "a.folded", "main;solve 9\nmain;read 1\n", TRUE },
    { "/changes/deleted", "a.folded", NULL, TRUE },
    { "/changes/new-profile", "later/b.folded", STACKS, TRUE },
    { "/changes/filled", "empty.folded", STACKS, TRUE },
    { "/changes/log", "job.log", "Started.\nStill running.\n", FALSE },
    { "/changes/figure", "figure.svg", "<svg/>\n", FALSE },
    { "/changes/hidden", ".a.folded", STACKS, FALSE },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    g_test_add_data_func (edits[i].path, &edits[i], test_edit);
  return g_test_run ();
}
