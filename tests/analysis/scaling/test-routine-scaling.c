#include "config.h"

#include "analysis/scaling/gn-routine-scaling.h"
#include "analysis/tree/gn-reduce.h"
#include "support/gn-test-profile.h"
#include "support/gn-test.h"

#define N_RUNS 2

/* From 2 to 8 cores, "solve" falls from 40 s to 14 s, "write" stays at 4 s, and "wait" appears. */
static const GnTestRow rows[N_RUNS][4] = {
  { { "solve", 0, 0, 40, 1 }, { "write", 0, 0, 4, 1 }, { NULL } },
  { { "solve", 0, 0, 14, 1 }, { "write", 0, 0, 4, 1 }, { "wait", 0, 0, 1, 1 }, { NULL } },
};

static void
check_ranking (GnScalingKind kind, const char *const *names, const double *excesses)
{
  GnRunEntry entries[N_RUNS] = { { 0 } };
  GnScalingProfile profiles[N_RUNS];
  g_autoptr (GArray) series =
      g_array_set_size (g_array_new (FALSE, TRUE, sizeof (GnSeriesInfo)), 1);
  g_autoptr (GArray) ranking = NULL;
  GnScalingStudy study = {
    .points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint)),
    .profiles = g_array_new (FALSE, FALSE, sizeof (GnScalingProfile)),
    .target = NAN,
    .kind = kind,
  };

  for (guint i = 0; i < N_RUNS; i++)
    {
      GnCallTree *tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows[i]);

      entries[i].run = gn_test_run_new ("run", NULL, tree);
      gn_run_set_parallelism (entries[i].run, i == 0 ? 2 : 8, 1);
      profiles[i] =
          (GnScalingProfile){ gn_elapsed_new (tree, &GN_SELECTION_DEFAULT, NULL, NULL), 1 };
      gn_scaling_add_point (study.points, &entries[i], profiles[i].times->total);
    }
  g_array_append_vals (study.profiles, profiles, N_RUNS);
  gn_scaling_study_set_series (&study, series);

  ranking = gn_routine_scaling_rank (&study, NULL, NULL);
  g_assert_cmpuint (ranking->len, ==, 3);
  for (guint i = 0; i < ranking->len; i++)
    {
      g_assert_cmpstr (g_array_index (ranking, GnRoutineScaling, i).name, ==, names[i]);
      g_assert_cmpfloat (g_array_index (ranking, GnRoutineScaling, i).excess, ==, excesses[i]);
    }

  gn_scaling_study_clear (&study);
  for (guint i = 0; i < N_RUNS; i++)
    {
      gn_elapsed_free (profiles[i].times);
      g_object_unref (entries[i].run);
    }
}

/* Ideally each would take a quarter: 10 s, 1 s and nothing. */
static void
test_strong (void)
{
  check_ranking (GN_SCALING_STRONG, (const char *[]){ "solve", "write", "wait" },
                 (double[]){ 4, 3, 1 });
}

static void
test_weak (void)
{
  check_ranking (GN_SCALING_WEAK, (const char *[]){ "wait", "write", "solve" },
                 (double[]){ 1, 0, -26 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/routine-scaling/strong", test_strong);
  g_test_add_func ("/routine-scaling/weak", test_weak);
  return g_test_run ();
}
