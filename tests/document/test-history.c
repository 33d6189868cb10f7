#include "config.h"

#include "document/gn-document-file.h"
#include "document/gn-history.h"
#include "gn-test-document.h"

#define AS_OPENED "0:b*|1:c|2:d"

typedef struct
{
  GnTestDir *dir;
  GnDocument *document;
  GnHistory *history;
  GnView *tree, *scaling;
  GnRunId b, c, d;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autofree char *runs = NULL;

  self->dir = gn_test_dir_new ();
  runs = g_build_filename (self->dir->path, "runs", NULL);
  gn_test_write_profile (self->dir, "runs/b", 10);
  gn_test_write_profile (self->dir, "runs/c", 20);
  gn_test_write_profile (self->dir, "runs/d", 60);
  self->document = gn_document_new ();
  gn_test_load_into (self->document, GN_LOAD_REPLACE, runs);
  self->b = gn_test_find_run (self->document, "b");
  self->c = gn_test_find_run (self->document, "c");
  self->d = gn_test_find_run (self->document, "d");
  self->tree = gn_document_get_view (self->document, "tree");
  self->scaling = gn_document_get_view (self->document, "scaling");
  gn_document_set_shown (self->document, self->tree);
  self->history = gn_history_new (self->document);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_add_weak_pointer (G_OBJECT (self->document), (gpointer *) &self->document);
  g_object_unref (self->history);
  g_object_unref (self->document);
  g_assert_null (self->document);
  gn_test_dir_free (self->dir);
}

static void
turn_loop (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
load (Fixture *self, GnLoadMode mode, const char *name)
{
  g_autofree char *path = g_build_filename (self->dir->path, name, NULL);

  gn_test_load_into (self->document, mode, path);
  turn_loop ();
}

static const char *
step (Fixture *self, GnHistoryStep kind)
{
  turn_loop ();
  g_assert_true (gn_history_can_step (self->history, kind));
  return gn_history_step (self->history, kind);
}

static void
test_runs (Fixture *self, gconstpointer data)
{
  static const char *const edits[][2] = {
    { NULL, AS_OPENED },
    { "Unticked “c”", "0:b*|1:c-|2:d" },
    { "Renamed “d” to “last”", "0:b*|1:c-|2:last" },
    { "Reordered the runs", "2:last|0:b*|1:c-" },
    { "Marked “c” as the baseline", "2:last|0:b*|1:c-^" },
    { "Grouped 2 runs as repeats", "2:last|0:b, mean of 2*^" },
    { "Removed “b, mean of 2”", "2:last*" },
    { "Added 1 run", "2:last|3:e*" },
  };
  g_autoptr (GnRun) mean = gn_test_average (self->document, "b|c");

  gn_document_set_ticked (self->document, self->c, FALSE);
  turn_loop ();
  gn_document_rename (self->document, self->d, "last");
  turn_loop ();
  gn_document_move (self->document, self->d, 0);
  turn_loop ();
  gn_document_set_baseline (self->document, self->c);
  turn_loop ();
  gn_document_add_group (self->document, mean);
  turn_loop ();
  gn_document_remove (self->document, self->b);
  gn_test_write_profile (self->dir, "e", 5);
  turn_loop ();
  load (self, GN_LOAD_BESIDE, "e");

  for (gsize i = G_N_ELEMENTS (edits) - 1; i > 0; i--)
    {
      g_assert_true (gn_history_is_modified (self->history));
      g_assert_cmpstr (step (self, GN_HISTORY_UNDO), ==, edits[i][0]);
      gn_assert_list (self->document, edits[i - 1][1]);
    }
  g_assert_false (gn_history_is_modified (self->history));
  g_assert_false (gn_history_can_step (self->history, GN_HISTORY_UNDO));
  g_assert_cmpuint (gn_document_get_sources (self->document)->inputs->len, ==, 1);

  for (gsize i = 1; i < G_N_ELEMENTS (edits); i++)
    {
      g_assert_cmpstr (step (self, GN_HISTORY_REDO), ==, edits[i][0]);
      gn_assert_list (self->document, edits[i][1]);
    }
  g_assert_false (gn_history_can_step (self->history, GN_HISTORY_BACK));
}

static void
test_one_turn_is_one_step (Fixture *self, gconstpointer data)
{
  gn_document_set_ticked (self->document, self->b, FALSE);
  gn_document_set_ticked (self->document, self->c, FALSE);
  g_assert_cmpstr (step (self, GN_HISTORY_UNDO), ==, "Changed the ticks of 2 runs");
  gn_assert_list (self->document, AS_OPENED);

  gn_document_rename (self->document, self->b, "other");
  turn_loop ();
  g_assert_false (gn_history_can_step (self->history, GN_HISTORY_REDO));
}

static void
test_edits_and_places_are_apart (Fixture *self, gconstpointer data)
{
  GnFigure *figure = gn_document_get_figure (self->document, self->scaling);

  gn_options_toggle_item (self->tree, "hide-routine", "fft");
  turn_loop ();
  gn_document_set_shown (self->document, self->scaling);
  turn_loop ();
  g_object_set (figure, "y-range", "1:2", NULL);

  step (self, GN_HISTORY_BACK);
  g_assert_null (gn_options_get_text (figure, "y-range"));
  step (self, GN_HISTORY_BACK);
  g_assert_true (gn_document_get_shown (self->document) == self->tree);
  g_assert_cmpstr (gn_options_get_text (self->tree, "hide-routine"), ==, "fft");
  step (self, GN_HISTORY_FORWARD);
  step (self, GN_HISTORY_FORWARD);

  g_assert_true (g_str_has_suffix (step (self, GN_HISTORY_UNDO), ": fft"));
  g_assert_null (gn_options_get_text (self->tree, "hide-routine"));
  g_assert_true (gn_document_get_shown (self->document) == self->tree);
  g_assert_cmpstr (gn_options_get_text (figure, "y-range"), ==, "1:2");
  g_assert_false (gn_history_is_modified (self->history));
}

static void
test_burst (Fixture *self, gconstpointer data)
{
  static const char *const ranges[] = { "0:8", "0:4", "0:2" };
  GnFigure *figure = gn_document_get_figure (self->document, self->tree);

  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      g_object_set (figure, "y-range", ranges[i], NULL);
      turn_loop ();
    }
  gn_history_settle (self->history);
  g_object_set (figure, "y-range", "0:1", NULL);

  step (self, GN_HISTORY_BACK);
  g_assert_cmpstr (gn_options_get_text (figure, "y-range"), ==, "0:2");
  step (self, GN_HISTORY_BACK);
  g_assert_null (gn_options_get_text (figure, "y-range"));
  g_assert_false (gn_history_can_step (self->history, GN_HISTORY_BACK));
}

static void
test_a_link_is_nothing_to_save (Fixture *self, gconstpointer data)
{
  gn_document_set_shown (self->document, self->scaling);
  g_object_set (self->scaling, "hide-fits", TRUE, NULL);
  turn_loop ();
  g_assert_false (gn_history_is_modified (self->history));

  step (self, GN_HISTORY_UNDO);
  g_assert_false (gn_options_get_flag (self->scaling, "hide-fits"));
  g_assert_false (gn_history_is_modified (self->history));
}

static void
test_modified_since_saved (Fixture *self, gconstpointer data)
{
  g_autoptr (GnDocument) written = NULL;

  gn_document_rename (self->document, self->b, "saved");
  written = gn_document_copy (self->document);
  turn_loop ();
  gn_document_set_ticked (self->document, self->c, FALSE);
  gn_history_set_saved (self->history, written);
  g_assert_true (gn_history_is_modified (self->history));
  step (self, GN_HISTORY_UNDO);
  g_assert_false (gn_history_is_modified (self->history));
  step (self, GN_HISTORY_UNDO);
  g_assert_true (gn_history_is_modified (self->history));
}

static void
test_reload (Fixture *self, gconstpointer data)
{
  gpointer old_run = gn_document_get_entry (self->document, 0)->run;

  g_object_add_weak_pointer (old_run, &old_run);
  gn_document_set_current (self->document, self->d);
  turn_loop ();
  gn_document_remove (self->document, self->c);
  turn_loop ();
  gn_test_write_profile (self->dir, "runs/a", 1);
  load (self, GN_LOAD_AGAIN, "runs");
  gn_assert_list (self->document, "1:b|3:d*|0:a");
  g_assert_null (old_run);

  g_assert_cmpstr (step (self, GN_HISTORY_UNDO), ==, "Removed “c”");
  gn_assert_list (self->document, "1:b|2:c|3:d*|0:a");
  g_assert_false (gn_history_is_modified (self->history));
}

static void
test_removal_and_zoom_are_saved (Fixture *self, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_build_filename (self->dir->path, "work.gnomon", NULL);

  gn_document_remove (self->document, self->c);
  g_object_set (gn_document_get_figure (self->document, self->scaling), "y-range", "1:2", NULL);
  g_assert_true (gn_document_write (self->document, file, NULL));
  gn_document_replace (self->document, NULL);
  load (self, GN_LOAD_REPLACE, "work.gnomon");
  gn_history_clear (self->history);
  gn_assert_list (self->document, "0:b*|2:d");
  g_assert_cmpstr (
      gn_options_get_text (gn_document_get_figure (self->document, self->scaling), "y-range"), ==,
      "1:2");

  load (self, GN_LOAD_BESIDE, "runs");
  gn_assert_list (self->document, "0:b|2:d|1:c*");
  g_assert_cmpstr (step (self, GN_HISTORY_UNDO), ==, "Added 1 run");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*func) (Fixture *self, gconstpointer data);
  } tests[] = {
    { "/history/runs", test_runs },
    { "/history/one-turn", test_one_turn_is_one_step },
    { "/history/edits-and-places", test_edits_and_places_are_apart },
    { "/history/burst", test_burst },
    { "/history/link", test_a_link_is_nothing_to_save },
    { "/history/saved", test_modified_since_saved },
    { "/history/reload", test_reload },
    { "/history/removal-and-zoom", test_removal_and_zoom_are_saved },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].func, tear_down);
  return g_test_run ();
}
