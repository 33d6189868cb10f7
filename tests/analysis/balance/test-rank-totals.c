/* The tree here is synthetic. */

#include "config.h"

#include "analysis/balance/gn-rank-totals.h"
#include "support/gn-test-profile.h"

/* Rank 0 recurses and has a second thread, rank 1 lacks "solve", and rank 4 lost its value. */
static const GnTestRow rows[] = {
  { "main", 0, 1, 100, 1 },
  { "main/solve", 0, 1, 60, 1 },
  { "main/solve/solve", 0, 1, 20, 1 },
  { "main/solve", 0, 2, 30, 1 },
  { "main/io", 0, 1, 9, 1 },
  { "main/io/solve", 0, 1, 4, 1 },
  { "main", 1, 1, 120, 1 },
  { "main", 4, 1, 80, 1 },
  { "main/solve", 4, 1, NAN, 1 },
  { NULL },
};

static void
test_totals (void)
{
  static const struct
  {
    const char *path;
    gboolean by_name;
    guint32 thread;
    const char *expected;
  } cases[] = {
    { "main;solve", FALSE, GN_NONE, "90 0 nan, mean 45" },
    { "main;solve", FALSE, 1, "30 0 0, mean 10" },
    { "main;solve", TRUE, GN_NONE, "94 0 nan, mean 47" },
    { "main", FALSE, 1, "nan nan nan, mean nan" },
    { NULL, FALSE, GN_NONE, "100 120 80, mean 100" },
  };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GnSelection selection = { 0, 1, cases[i].thread };
      guint32 node =
          cases[i].path != NULL ? gn_call_tree_find_path (tree, cases[i].path) : GN_TREE_TOP;
      GnWorkerSpread spread;
      g_autofree double *totals =
          gn_rank_totals_new (tree, &selection, node, cases[i].by_name, &spread);
      g_autofree char *text =
          g_strdup_printf ("%g %g %g, mean %g", fabs (totals[0]), fabs (totals[1]),
                           fabs (totals[2]), fabs (spread.mean));

      g_assert_cmpstr (text, ==, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rank-totals/totals", test_totals);
  return g_test_run ();
}
