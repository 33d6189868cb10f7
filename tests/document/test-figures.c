#include "config.h"

#include <glib/gstdio.h>

#include "document/gn-document-changes.h"
#include "document/gn-document-figures.h"
#include "document/gn-document-file.h"
#include "document/gn-history.h"
#include "gn-test-document.h"

typedef struct
{
  GnTestDir *dir;
  char *runs, *path;
  GnDocument *document;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->dir = gn_test_dir_new ();
  self->runs = g_build_filename (self->dir->path, "runs", NULL);
  self->path = g_build_filename (self->dir->path, "paper.gnomon", NULL);
  gn_test_write_profile (self->dir, "runs/b", 10);
  gn_test_write_profile (self->dir, "runs/c", 20);
  gn_test_write_profile (self->dir, "runs/d", 60);
  gn_test_write_profile (self->dir, "runs/e", 70);
  self->document = gn_document_new ();
  gn_test_load_into (self->document, GN_LOAD_REPLACE, self->runs);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->document);
  g_free (self->runs);
  g_free (self->path);
  gn_test_dir_free (self->dir);
}

static GnRunId
find (Fixture *self, const char *label)
{
  return gn_test_find_run (self->document, label);
}

/* As the window does. */
static void
save (Fixture *self, const char *name, const char *id)
{
  GnView *view = gn_document_get_view (self->document, id);
  g_autoptr (GnRunSet) runs = gn_document_pick_runs (self->document, view);
  g_autoptr (GnSavedFigure) figure = gn_saved_figure_new_for_view (
      name, view, runs, gn_document_get_figure (self->document, view));

  figure->fitting = gn_find_fitting_options (view, runs, NULL);
  gn_document_save_figure (self->document, figure);
}

static void
save_sheet (Fixture *self, const char *name, const char *part)
{
  g_autoptr (GnSavedFigure) sheet = gn_saved_figure_new (name);

  g_ptr_array_add (sheet->parts, g_strdup (part));
  gn_document_save_figure (self->document, sheet);
}

/* Returns: (transfer full): the file's text */
static char *
write_and_reopen (Fixture *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  char *text;

  g_assert_true (gn_document_write (self->document, file, NULL));
  g_assert_true (g_file_get_contents (self->path, &text, NULL, NULL));
  gn_test_load_into (self->document, GN_LOAD_REPLACE, self->path);
  return text;
}

static void
open_figure (Fixture *self, const char *name)
{
  g_autoptr (GError) error = NULL;

  gn_document_open_figure (self->document, gn_document_find_figure (self->document, name), &error);
  g_assert_no_error (error);
}

/* @cause: (nullable): a part of the error that is expected */
static void
assert_drawing (Fixture *self, const char *name, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GnChart) chart = gn_document_draw_figure (
      self->document, gn_document_find_figure (self->document, name), NULL, NULL, &error);

  g_assert_true ((chart == NULL) == (cause != NULL));
  if (cause != NULL && strstr (error->message, cause) == NULL)
    g_error ("“%s” lacks “%s”", error->message, cause);
}

static void
test_opening (Fixture *self, gconstpointer data)
{
  g_autoptr (GnRun) mean = gn_test_average (self->document, "d|b");
  GnView *scaling = gn_document_get_view (self->document, "scaling");
  GnFigure *figure = gn_document_get_figure (self->document, scaling);
  GnRunId c = find (self, "c"), d = find (self, "d"), e = find (self, "e");

  gn_document_add_group (self->document, mean);
  gn_document_rename (self->document, c, "slow");
  gn_document_move (self->document, c, 1);
  gn_document_set_ticked (self->document, e, FALSE);
  gn_document_set_baseline (self->document, c);
  g_object_set (scaling, "baseline", "2", NULL);
  g_object_set (figure, "title", "T_{1}", "x-range", "1:2", NULL);
  save (self, "speed", "scaling");

  gn_document_ungroup (self->document, d);
  gn_document_rename (self->document, c, NULL);
  gn_document_sort (self->document, GN_RUN_ORDER_OPENED);
  gn_document_remove (self->document, d);
  gn_document_set_ticked (self->document, e, TRUE);
  gn_document_set_baseline (self->document, e);
  gn_document_set_current (self->document, e);
  g_object_set (figure, "title", NULL, "x-range", NULL, "size", "9x9cm", NULL);
  /* A new run changes every number. */
  gn_test_write_profile (self->dir, "runs/a", 5);
  g_free (write_and_reopen (self));

  open_figure (self, "speed");
  gn_assert_list (self->document, "3:d, mean of 2|4:e-*|0:a-|2:slow^");
  g_assert_true (gn_document_get_shown (self->document) == scaling);
  g_assert_cmpstr (gn_options_get_text (scaling, "baseline"), ==, "3");
  g_assert_cmpstr (gn_options_get_text (figure, "title"), ==, "T_{1}");
  g_assert_cmpstr (gn_options_get_text (figure, "x-range"), ==, "1:2");
  g_assert_null (gn_options_get_text (figure, "size"));
}

static void
test_one_run_and_two (Fixture *self, gconstpointer data)
{
  gn_document_set_current (self->document, find (self, "d"));
  save (self, "one", "tree");
  save (self, "two", "diff");
  gn_document_set_baseline (self->document, find (self, "c"));
  gn_document_set_current (self->document, find (self, "e"));
  gn_document_set_ticked (self->document, find (self, "d"), FALSE);

  open_figure (self, "one");
  gn_assert_list (self->document, "0:b|1:c^|2:d-*|3:e");
  gn_document_set_current (self->document, find (self, "e"));
  open_figure (self, "two");
  gn_assert_list (self->document, "0:b^|1:c|2:d-*|3:e");
}

static void
test_versions (Fixture *self, gconstpointer data)
{
  g_autofree char *without = write_and_reopen (self);
  g_autofree char *with = NULL;

  save (self, "tree", "tree");
  with = write_and_reopen (self);
  g_assert_true (g_str_has_prefix (without, "{\n  \"gnomon-analysis\" : 1,"));
  g_assert_true (g_str_has_prefix (with, "{\n  \"gnomon-analysis\" : 2,"));
}

/* What the released Gnomon wrote is all still there once a figure has been added. */
static void
test_version_1_gains_a_figure (Fixture *self, gconstpointer data)
{
  g_autoptr (GnDocument) old = gn_document_new ();
  g_autofree char *old_list = NULL;

  gn_test_load_into (old, GN_LOAD_REPLACE,
                     gn_test_fixture ("analysis/saved-by-version-1/study.gnomon"));
  g_assert_cmpuint (gn_document_get_saved_figures (old)->len, ==, 0);
  old_list = gn_test_describe_list (old);
  gn_document_replace (self->document, old);
  save (self, "tree", "tree");
  g_free (write_and_reopen (self));

  gn_assert_list (self->document, old_list);
  assert_drawing (self, "tree", NULL);
  gn_document_delete_figure (self->document, "tree");
  g_assert_true (gn_document_same_work (self->document, old));
  g_assert_true (gn_document_same_place (self->document, old));
}

static void
assert_undone (GnHistory *history, const char *description)
{
  g_assert_cmpstr (gn_history_step (history, GN_HISTORY_UNDO), ==, description);
}

static void
test_history (Fixture *self, gconstpointer data)
{
  g_autoptr (GnHistory) history = gn_history_new (self->document);

  save (self, "one", "tree");
  gn_history_settle (history);
  save (self, "one", "diff");
  gn_history_settle (history);
  gn_document_rename_figure (self->document, "one", "two");
  gn_history_settle (history);
  gn_test_load_into (self->document, GN_LOAD_AGAIN, self->runs);
  gn_history_settle (history);
  assert_drawing (self, "two", NULL);
  gn_document_delete_figure (self->document, "two");

  assert_undone (history, "Deleted the figure “two”");
  g_assert_true (gn_history_is_modified (history));
  assert_undone (history, "Renamed “one” to “two”");
  assert_undone (history, "Updated the figure “one”");
  g_assert_cmpstr (gn_view_get_id (gn_document_find_figure (self->document, "one")->view), ==,
                   "tree");
  assert_undone (history, "Saved the figure “one”");
  g_assert_cmpuint (gn_document_get_saved_figures (self->document)->len, ==, 0);
  g_assert_false (gn_history_is_modified (history));
  gn_history_step (history, GN_HISTORY_REDO);
  assert_drawing (self, "one", NULL);
}

static void
test_sheets (Fixture *self, gconstpointer data)
{
  save (self, "one", "tree");
  save (self, "other", "tree");
  save_sheet (self, "sheet", "one");
  save_sheet (self, "loop", "loop");
  g_assert_false (gn_document_rename_figure (self->document, "one", "OTHER"));
  g_assert_true (gn_document_rename_figure (self->document, "one", "first"));
  g_free (write_and_reopen (self));

  assert_drawing (self, "sheet", NULL);
  assert_drawing (self, "loop", "“loop” is a sheet itself");
  gn_document_delete_figure (self->document, "first");
  assert_drawing (self, "sheet", "“first” is no longer among the saved figures");
}

/* A page keeps options that were chosen for other runs, and passes them over. */
static void
test_options_must_go_on_fitting (Fixture *self, gconstpointer data)
{
  g_object_set (gn_document_get_view (self->document, "tree"), "metric", "of another run", "root",
                "main;solve", NULL);
  save (self, "tree", "tree");
  g_free (write_and_reopen (self));
  assert_drawing (self, "tree", NULL);

  g_free (gn_test_dir_write (self->dir, "runs/b", "main;renamed 10\n", -1));
  gn_test_load_into (self->document, GN_LOAD_AGAIN, self->runs);
  assert_drawing (self, "tree", "solve");
}

static void
test_a_repeat_is_gone (Fixture *self, gconstpointer data)
{
  g_autoptr (GnRun) mean = gn_test_average (self->document, "b|c|d");
  g_autofree char *repeat = g_build_filename (self->runs, "c", NULL);

  gn_document_add_group (self->document, mean);
  save (self, "tree", "tree");
  g_unlink (repeat);
  gn_test_load_into (self->document, GN_LOAD_AGAIN, self->runs);
  /* Saving again must not make it a mean of two. */
  g_free (write_and_reopen (self));
  assert_drawing (self, "tree", "runs/c is no longer there");

  gn_test_write_profile (self->dir, "runs/c", 20);
  gn_test_load_into (self->document, GN_LOAD_AGAIN, self->runs);
  assert_drawing (self, "tree", NULL);
}

#define RUN "\"runs\": [{\"source\": \"runs/b\"}]"

static void
test_what_is_not_understood (Fixture *self, gconstpointer data)
{
  static const char *const unreadable[] = { "view", "option", "value", "format", "runs", "twice" };
  g_autofree char *text = NULL;

  g_free (gn_test_dir_write (
      self->dir, "paper.gnomon",
      "{\"gnomon-analysis\": 2, \"inputs\": [{\"path\": \"runs\"}], \"saved-figures\": [7,"
      "{\"name\": \"good\", \"view\": \"tree\", " RUN "},"
      "{\"name\": \"GOOD\", \"view\": \"tree\", " RUN "},"
      "{\"name\": \"view\", \"view\": \"hologram\", " RUN "},"
      "{\"name\": \"option\", \"view\": \"tree\", \"options\": {\"spin\": [\"1\"]}, " RUN "},"
      "{\"name\": \"value\", \"view\": \"tree\", \"figure\": {\"size\": [\"big\"]}, " RUN "},"
      "{\"name\": \"format\", \"view\": \"tree\", \"formats\": [\"eps\"], " RUN "},"
      "{\"name\": \"runs\", \"view\": \"diff\", " RUN "},"
      "{\"name\": \"twice\", \"view\": \"tree\", \"runs\": [{\"source\": \"runs/b\","
      "  \"repeats\": [{\"source\": \"runs/b\"}]}]}]}",
      -1));
  gn_test_load_into (self->document, GN_LOAD_REPLACE, self->path);
  text = write_and_reopen (self);

  g_assert_nonnull (strstr (text, "hologram"));
  assert_drawing (self, "good", NULL);
  assert_drawing (self, "2 GOOD", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (unreadable); i++)
    assert_drawing (self, unreadable[i], "damaged");
}

static void
test_stems (void)
{
  static const char *const cases[][2] = {
    { "Fig. 2: strong scaling", "Fig-2-strong-scaling" },
    { "../../etc/passwd", "etc-passwd" },
    { "..", "figure" },
    { "-rf $(x)", "rf-x" },
    { "énergie_C++", "énergie_C++" },
  };
  g_autofree char *long_name = g_strnfill (1000, 'a');
  g_autofree char *long_stem = gn_figure_name_to_stem (long_name);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *stem = gn_figure_name_to_stem (cases[i][0]);

      g_assert_cmpstr (stem, ==, cases[i][1]);
    }
  g_assert_cmpuint (strlen (long_stem), <, 200);
  g_assert_true (gn_figure_names_collide ("É a", "e\xcc\x81/A"));
  g_assert_false (gn_figure_names_collide ("α", "β"));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*test) (Fixture *self, gconstpointer data);
  } tests[] = {
    { "/figures/opening", test_opening },
    { "/figures/one-run-and-two", test_one_run_and_two },
    { "/figures/versions", test_versions },
    { "/figures/version-1-gains-a-figure", test_version_1_gains_a_figure },
    { "/figures/history", test_history },
    { "/figures/sheets", test_sheets },
    { "/figures/options-must-go-on-fitting", test_options_must_go_on_fitting },
    { "/figures/a-repeat-is-gone", test_a_repeat_is_gone },
    { "/figures/what-is-not-understood", test_what_is_not_understood },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].test, tear_down);
  g_test_add_func ("/figures/stems", test_stems);
  return g_test_run ();
}
