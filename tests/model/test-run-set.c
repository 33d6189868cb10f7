#include "config.h"

#include "model/gn-run-set.h"
#include "support/gn-test-profile.h"

static void
test_labels (void)
{
  static const char *const cases[][3] = {
    { "one.yaml", "alone", "alone" },
    { "md.yaml", "8-1", "8-1 #1" },
    { "md.yaml", "8-1", "8-1 #2" },
    { "x/fast.yaml", "16", "16 (fast.yaml)" },
    { "x/slow.yaml", "16", "16 (slow.yaml #1)" },
    { "x/slow.yaml", "16", "16 (slow.yaml #2)" },
    { "/jobs/before/wall.json", NULL, "before/wall.json" },
    { "/jobs/after/wall.json", NULL, "after/wall.json" },
  };
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnRunSet) set = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_ptr_array_add (runs, gn_test_run_new (cases[i][0], cases[i][1], NULL));
  gn_run_set_unfinished (g_ptr_array_index (runs, 2));
  set = gn_run_set_new (runs);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpstr (gn_run_set_get_open (set, i)->label, ==, cases[i][2]);
      g_assert_cmpint (gn_run_set_is_last_of_source (set, i), ==, i != 2 && i != 4);
    }

  gn_run_set_pick (set, 3, "mine");
  g_assert_cmpstr (gn_run_set_get_picked (set, 0)->label, ==, "mine");
  g_assert_cmpuint (gn_run_set_get_picked (set, 0)->number, ==, 3);
}

static void
test_long_names (void)
{
  /* Sources, and after each its label. */
  static const char *const cases[][7] = {
    { "x/lulesh-annotation-profile-27cores.json", "27 cores",
      "x/lulesh-annotation-profile-1core.json", "1 core", "x/notes.folded", "notes.folded" },
    { "lulesh-annotation-profile-27cores.json", "lulesh-annotation-profile-27cores.json" },
    { "short-1.json", "short-1.json", "short-2.json", "short-2.json" },
    { "weak_scaling_study_ranks_8.cali", "ranks_8", "weak_scaling_study_ranks_64.cali",
      "ranks_64" },
    { "solver-with-tolerance-0.5.json", "tolerance-0.5", "solver-with-tolerance-0.25.json",
      "tolerance-0.25" },
    { "the-long-baseline-run.json", "run", "the-long-baseline-run-tuned.json", "run-tuned" },
    { "/jobs/before/wall_clock.tree.json", "before", "/jobs/after/wall_clock.tree.json", "after" },
    { "a-very-long-name-of-été.json", "été", "a-very-long-name-of-ère.json", "ère" },
    { "a-very-long-name-of-one.json", "a-very-long-name-of-one.json",
      "a-very-long-name-of-two.json", "a-very-long-name-of-two.json", "one", "one" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GnRunSet) set = NULL;
      g_autoptr (GnRunSet) for_programs = NULL;

      for (const char *const *source = cases[i]; *source != NULL; source += 2)
        g_ptr_array_add (runs, gn_test_run_new (*source, NULL, NULL));
      set = gn_run_set_new (runs);
      for_programs = gn_run_set_spell_out (set);
      for (guint j = 0; j < runs->len; j++)
        {
          g_autofree char *file = g_path_get_basename (cases[i][2 * j]);

          g_assert_cmpstr (gn_run_set_get_open (set, j)->label, ==, cases[i][2 * j + 1]);
          g_assert_true (g_str_has_suffix (gn_run_set_get_open (for_programs, j)->label, file));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run-set/labels", test_labels);
  g_test_add_func ("/run-set/long-names", test_long_names);
  return g_test_run ();
}
