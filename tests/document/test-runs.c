#include "config.h"

#include <glib/gstdio.h>

#include "gn-test-document.h"
#include "readers/gn-change-check.h"

typedef struct
{
  GnTestDir *dir;
  GnDocument *document;
  GnRunId b, c, d;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->dir = gn_test_dir_new ();
  gn_test_write_profile (self->dir, "b", 10);
  gn_test_write_profile (self->dir, "c", 20);
  gn_test_write_profile (self->dir, "d", 60);
  self->document = gn_document_new ();
  gn_test_load_into (self->document, GN_LOAD_REPLACE, self->dir->path);
  gn_assert_list (self->document, "0:b*|1:c|2:d");
  self->b = gn_test_find_run (self->document, "b");
  self->c = gn_test_find_run (self->document, "c");
  self->d = gn_test_find_run (self->document, "d");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_add_weak_pointer (G_OBJECT (self->document), (gpointer *) &self->document);
  g_object_unref (self->document);
  g_assert_null (self->document);
  gn_test_dir_free (self->dir);
}

static void
remove_profile (Fixture *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->dir->path, name, NULL);

  g_assert_cmpint (g_remove (path), ==, 0);
}

static void
reload (Fixture *self)
{
  gn_test_load_into (self->document, GN_LOAD_AGAIN, self->dir->path);
}

static void
group (Fixture *self, const char *labels)
{
  g_autoptr (GnRun) mean = gn_test_average (self->document, labels);

  g_assert_true (gn_document_add_group (self->document, mean));
}

static void
assert_picks (Fixture *self, const char *view, const char *expected)
{
  g_autoptr (GnRunSet) set =
      gn_document_pick_runs (self->document, gn_document_get_view (self->document, view));
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < gn_run_set_get_n_picked (set); i++)
    g_string_append (labels, gn_run_set_get_picked (set, i)->label);
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_edits (Fixture *self, gconstpointer data)
{
  gn_document_move (self->document, self->d, 0);
  gn_document_rename (self->document, self->c, "mine");
  gn_document_set_ticked (self->document, self->b, FALSE);
  gn_document_set_baseline (self->document, self->d);
  gn_document_set_current (self->document, self->c);
  gn_assert_list (self->document, "2:d^|0:b-|1:mine*");

  gn_document_sort (self->document, GN_RUN_ORDER_OPENED);
  gn_document_rename (self->document, self->c, NULL);
  gn_document_set_baseline (self->document, GN_NO_RUN);
  gn_document_tick_last (self->document);
  gn_assert_list (self->document, "0:b|1:c*|2:d");
}

static void
test_picks (Fixture *self, gconstpointer data)
{
  gn_document_move (self->document, self->d, 0);
  gn_document_set_ticked (self->document, self->c, FALSE);
  gn_document_set_current (self->document, self->c);
  gn_document_set_baseline (self->document, self->b);
  assert_picks (self, "breakdown", "db");
  assert_picks (self, "tree", "c");
  assert_picks (self, "diff", "bc");
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_quiet_setters (Fixture *self, gconstpointer data)
{
  static const char *const signals[] = { "runs-changed", "ticks-changed", "current-changed",
                                         "baseline-marked" };
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_swapped (self->document, signals[i], G_CALLBACK (count_cb), &count);
  gn_document_set_ticked (self->document, self->b, TRUE);
  gn_document_set_current (self->document, self->b);
  gn_document_set_baseline (self->document, GN_NO_RUN);
  g_assert_cmpuint (count, ==, 0);
  gn_document_set_ticked (self->document, self->b, FALSE);
  gn_document_set_current (self->document, self->c);
  g_assert_cmpuint (count, ==, 2);
}

/* A page may still show a run that a reload has taken away, and whose number another has now. */
static void
test_identities (Fixture *self, gconstpointer data)
{
  remove_profile (self, "b");
  reload (self);
  gn_document_rename (self->document, self->b, "gone");
  gn_document_set_baseline (self->document, self->b);
  gn_document_set_ticked (self->document, self->b, FALSE);
  gn_document_set_current (self->document, self->d);
  gn_assert_list (self->document, "0:c|1:d*");
}

static void
test_reload (Fixture *self, gconstpointer data)
{
  GnView *scaling = gn_document_get_view (self->document, "scaling");

  gn_document_move (self->document, self->d, 0);
  gn_document_rename (self->document, self->c, "mine");
  gn_document_set_ticked (self->document, self->b, FALSE);
  gn_document_set_baseline (self->document, self->d);
  g_object_set (scaling, "baseline", "1", NULL);

  gn_test_write_profile (self->dir, "a", 5);
  reload (self);
  gn_assert_list (self->document, "3:d^|1:b-*|2:mine|0:a");
  g_assert_cmpstr (gn_options_get_text (scaling, "baseline"), ==, "2");

  remove_profile (self, "c");
  remove_profile (self, "d");
  reload (self);
  gn_assert_list (self->document, "1:b-*|0:a");
  g_assert_null (gn_options_get_text (scaling, "baseline"));
}

static void
test_edits_during_load (Fixture *self, gconstpointer data)
{
  g_autoptr (GnLoad) load = NULL;

  group (self, "b|c");
  load = gn_test_load (self->document, GN_LOAD_AGAIN, self->dir->path);
  gn_document_rename (self->document, self->d, "meanwhile");
  gn_load_apply (load, self->document);
  gn_assert_list (self->document, "0:b, mean of 2*|2:meanwhile");
  /* The mean is the one that the load made, off the main thread. */
  g_assert_true (gn_document_get_entry (self->document, 0)->run ==
                 gn_document_get_entry (load->document, 0)->run);
}

static void
test_beside (Fixture *self, gconstpointer data)
{
  g_autofree char *path = g_build_filename (self->dir->path, "a", NULL);

  gn_test_write_profile (self->dir, "a", 5);
  gn_test_load_into (self->document, GN_LOAD_BESIDE, path);
  gn_assert_list (self->document, "0:b|1:c|2:d|3:a*");
  gn_test_load_into (self->document, GN_LOAD_BESIDE, self->dir->path);
  gn_assert_list (self->document, "0:b|1:c|2:d|3:a*");
  g_assert_cmpuint (gn_document_get_sources (self->document)->inputs->len, ==, 2);
}

static const char *
get_total (Fixture *self, GnRunId id)
{
  return gn_run_get_fact (gn_document_find_entry (self->document, id)->run, "total");
}

static void
test_groups (Fixture *self, gconstpointer data)
{
  gn_document_rename (self->document, self->d, "mine");
  gn_document_set_baseline (self->document, self->d);
  group (self, "c|mine");
  gn_assert_list (self->document, "0:b*|1:c, mean of 2^");
  g_assert_true (g_str_has_prefix (get_total (self, self->c), "40"));

  group (self, "b|c, mean of 2");
  gn_assert_list (self->document, "0:b, mean of 3*^");
  g_assert_true (g_str_has_prefix (get_total (self, self->b), "30"));

  gn_document_ungroup (self->document, self->b);
  gn_assert_list (self->document, "0:b*^|1:c|2:mine");
}

static void
test_groups_after_reload (Fixture *self, gconstpointer data)
{
  g_autoptr (GnRun) mean = gn_test_average (self->document, "b|c|d");

  g_assert_true (gn_document_add_group (self->document, mean));
  remove_profile (self, "b");
  gn_test_write_profile (self->dir, "d", 80);
  reload (self);
  gn_assert_list (self->document, "0:c, mean of 2*");
  g_assert_true (g_str_has_prefix (get_total (self, self->c), "50"));

  /* As when averaging ends only after the reload. */
  g_assert_false (gn_document_add_group (self->document, mean));
  remove_profile (self, "d");
  reload (self);
  gn_assert_list (self->document, "0:c*");
}

static void
test_copies (Fixture *self, gconstpointer data)
{
  GnView *tree = gn_document_get_view (self->document, "tree");
  g_autoptr (GnDocument) copy = NULL;

  group (self, "c|d");
  g_object_set (tree, "chart", "flame", NULL);
  copy = gn_document_copy (self->document);
  g_assert_true (gn_document_get_entry (copy, 1)->run ==
                 gn_document_get_entry (self->document, 1)->run);

  gn_document_replace (self->document, NULL);
  gn_assert_list (self->document, "");
  g_assert_null (gn_options_get_text (tree, "chart"));

  g_object_set (tree, "depth", "2", NULL);
  gn_document_replace (self->document, copy);
  gn_assert_list (self->document, "0:b*|1:c, mean of 2");
  g_assert_cmpstr (gn_options_get_text (tree, "chart"), ==, "flame");
  g_assert_null (gn_options_get_text (tree, "depth"));
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

static void
test_an_added_file_is_no_change (Fixture *self, gconstpointer data)
{
  g_autoptr (GnTestDir) other = gn_test_dir_new ();
  g_autoptr (GnChangeCheck) check = NULL;
  const GnSources *sources = gn_document_get_sources (self->document);

  /* File times are coarser than the clock. */
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  gn_test_write_profile (other, "e", 1);
  gn_test_load_into (self->document, GN_LOAD_BESIDE, other->path);
  check = gn_change_check_new (sources->inputs, sources->files, sources->read_at);
  g_assert_false (gn_change_check_run (check, NULL));

  /* Nor does adding hide a change of what was open. */
  gn_test_write_profile (self->dir, "b", 2);
  gn_test_write_profile (other, "f", 1);
  gn_test_load_into (self->document, GN_LOAD_BESIDE, other->path);
  g_object_unref (check);
  check = gn_change_check_new (sources->inputs, sources->files, sources->read_at);
  g_assert_true (gn_change_check_run (check, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/document/edits", test_edits);
  add ("/document/picks", test_picks);
  add ("/document/quiet-setters", test_quiet_setters);
  add ("/document/identities", test_identities);
  add ("/document/reload", test_reload);
  add ("/document/edits-during-load", test_edits_during_load);
  add ("/document/beside", test_beside);
  add ("/document/added-file", test_an_added_file_is_no_change);
  add ("/document/groups", test_groups);
  add ("/document/groups-after-reload", test_groups_after_reload);
  add ("/document/copies", test_copies);
  return g_test_run ();
}
