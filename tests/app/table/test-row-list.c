#include "config.h"

#include "analysis/tree/gn-reduce.h"
#include "app/table/gn-row-list.h"
#include "support/gn-test-profile.h"

typedef struct
{
  GnTreeValues *tree;
  GnTable *names; /* a row for each node */
  GnRowList *list;
  guint n_told; /* the length that "items-changed" adds up to */
} Fixture;

static void
items_changed_cb (Fixture *self, guint position, guint n_removed, guint n_added)
{
  g_assert_cmpuint (position + n_removed, <=, self->n_told);
  self->n_told += n_added - n_removed;
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (self->list)), ==, self->n_told);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  static const GnTestRow rows[] = {
    { "main", 0, 1, 100, 1 },
    { "main/solve", 0, 1, 60, 1 },
    { "main/solve/fft", 0, 1, 20, 1 },
    { "main/solve/fft/twiddle", 0, 1, 5, 1 },
    { "main/io", 0, 1, 30, 1 },
    { "main/io/write", 0, 1, 10, 1 },
    { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  GnSelection selection = GN_SELECTION_DEFAULT;

  self->tree = gn_reduce (tree, &selection, NULL, NULL);
  self->names = gn_table_new ();
  gn_table_add_column (self->names, &(GnColumn){ "name", "Name", GN_COLUMN_TEXT });
  for (guint32 node = 0; node < gn_call_tree_get_n_nodes (tree); node++)
    gn_table_append_text (self->names, gn_call_tree_get_name (tree, node));
  self->list = gn_row_list_new ();
  g_signal_connect_swapped (self->list, "items-changed", G_CALLBACK (items_changed_cb), self);
  gn_row_list_set_table (self->list, self->names, self->tree, GN_TREE_TOP);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_finalize_object (self->list);
  g_object_unref (self->names);
  g_object_unref (self->tree);
}

static guint32
find_node (Fixture *self, const char *name)
{
  guint32 node = 1;

  while (!g_str_equal (gn_call_tree_get_name (self->tree->tree, node), name))
    node++;
  return node;
}

/* @expected: the names, each behind a dot for every level */
static void
assert_rows (Fixture *self, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->n_told; i++)
    {
      guint32 id = gn_row_list_get_id (self->list, i);

      g_string_append_printf (text, "%s%.*s%s", i > 0 ? " " : "",
                              (int) gn_row_list_get_level (self->list, id), "....",
                              gn_call_tree_get_name (self->tree->tree, id));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
sort (Fixture *self, gboolean descending)
{
  gboolean is_sorted = FALSE;
  gulong handler =
      g_signal_connect_swapped (self->list, "sorted", G_CALLBACK (set_flag), &is_sorted);

  gn_row_list_sort (self->list, 0, descending);
  while (!is_sorted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (self->list, handler);
}

static void
test_expanding (Fixture *self, gconstpointer data)
{
  /* The heaviest path is open as long as a child has half of its parent. */
  assert_rows (self, "main .solve ..fft .io");
  gn_row_list_set_expanded (self->list, 3, TRUE);
  assert_rows (self, "main .solve ..fft .io ..write");
  g_assert_false (gn_row_list_is_expandable (self->list, find_node (self, "write")));

  gn_row_list_set_expanded (self->list, 0, FALSE);
  assert_rows (self, "main");
  gn_row_list_set_expanded (self->list, 0, TRUE);
  assert_rows (self, "main .solve ..fft .io ..write");
}

static void
test_revealing (Fixture *self, gconstpointer data)
{
  gn_row_list_set_expanded (self->list, 1, FALSE);
  g_assert_cmpuint (gn_row_list_reveal (self->list, find_node (self, "twiddle")), ==, 3);
  assert_rows (self, "main .solve ..fft ...twiddle .io");

  gn_row_list_set_table (self->list, self->names, self->tree, find_node (self, "solve"));
  assert_rows (self, "solve .fft ..twiddle");
  g_assert_cmpuint (gn_row_list_reveal (self->list, find_node (self, "write")), ==, GN_NONE);
}

static void
test_expanded_in_another_run (Fixture *self, gconstpointer data)
{
  static const GnTestRow rows[] = {
    { "main", 0, 1, 100, 1 },          { "main/init", 0, 1, 1, 1 },
    { "main/init/read", 0, 1, 1, 1 },  { "main/io", 0, 1, 5, 1 },
    { "main/io/write", 0, 1, 1, 1 },   { "main/solve", 0, 1, 90, 1 },
    { "main/solve/fft", 0, 1, 80, 1 }, { NULL },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);

  gn_row_list_set_expanded (self->list, 3, TRUE);
  gn_row_list_set_expanded (self->list, 1, FALSE);
  gn_row_list_set_table (self->list, self->names, self->tree, GN_TREE_TOP);
  assert_rows (self, "main .solve .io ..write");

  gn_row_list_set_table (self->list, NULL, NULL, GN_NONE);
  g_object_unref (self->tree);
  self->tree = gn_reduce (tree, &GN_SELECTION_DEFAULT, NULL, NULL);
  gn_row_list_set_table (self->list, self->names, self->tree, GN_TREE_TOP);
  assert_rows (self, "main .solve .io ..write .init");
}

static void
test_sorting_siblings (Fixture *self, gconstpointer data)
{
  sort (self, FALSE);
  assert_rows (self, "main .io .solve ..fft");
}

static void
test_missing_values_last (Fixture *self, gconstpointer data)
{
  static const double values[] = { 2, NAN, 3, 2 };
  static const guint32 expected[2][4] = { { 0, 3, 2, 1 }, { 2, 0, 3, 1 } };
  g_autoptr (GnTable) table = gn_table_new ();

  gn_table_add_column (table, &(GnColumn){ "value", "Value", GN_COLUMN_QUANTITY });
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    gn_table_append_number (table, values[i]);
  gn_row_list_set_table (self->list, table, NULL, GN_NONE);
  for (int descending = 0; descending < 2; descending++)
    {
      sort (self, descending);
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        g_assert_cmpuint (gn_row_list_get_id (self->list, i), ==, expected[descending][i]);
    }
}

static void
test_long_list (Fixture *self, gconstpointer data)
{
  g_autoptr (GnTable) table = gn_table_new ();

  gn_table_add_column (table, &(GnColumn){ "value", "Value", GN_COLUMN_QUANTITY });
  for (guint i = 0; i < 1000; i++)
    gn_table_append_number (table, i);

  gn_row_list_set_table (self->list, table, NULL, GN_NONE);
  g_assert_cmpuint (self->n_told, <, 1000);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_cmpuint (self->n_told, ==, 1000);

  gn_row_list_clear (self->list);
  g_assert_cmpuint (self->n_told, ==, 0);
  gn_row_list_set_table (self->list, table, NULL, GN_NONE);
  g_assert_cmpuint (gn_row_list_reveal (self->list, 900), ==, 900);
  g_assert_cmpuint (self->n_told, ==, 1000);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/row-list/expanding", test_expanding);
  add ("/row-list/revealing", test_revealing);
  add ("/row-list/expanded-in-another-run", test_expanded_in_another_run);
  add ("/row-list/sorting-siblings", test_sorting_siblings);
  add ("/row-list/missing-values-last", test_missing_values_last);
  add ("/row-list/long-list", test_long_list);
  return g_test_run ();
}
