/* All runs here are synthetic. */

#include "config.h"

#include "analysis/compare/gn-means.h"
#include "analysis/compare/gn-repeats.h"
#include "charts/axes/gn-color-scale.h"
#include "support/gn-test-profile.h"
#include "support/gn-test-scene.h"
#include "support/gn-test.h"
#include "views/gn-views.h"

#define N_REPEATS 6

static GnRun *
make_run (const GnTestRow *rows)
{
  return gn_test_run_new ("job", NULL, gn_test_profile_new (GN_GIVEN_EXCLUSIVE, rows));
}

#define RUN(...) make_run ((const GnTestRow[]){ __VA_ARGS__, { NULL } })
#define SELF(path, value)                                                                          \
  {                                                                                                \
    path, 0, 0, value, NAN                                                                         \
  }

static GnRun *
make_a (void)
{
  return RUN (SELF ("a/b", 5), SELF ("a/b/c", 5), SELF ("a/b/d", 4));
}

static GnRun *
make_b (void)
{
  return RUN (SELF ("a/a", 1), SELF ("a/b", 1), SELF ("a/b/a", 7), SELF ("b", 1));
}

/* A tree of one routine. */
static GnRun *
make_in_unit (const char *metric, const char *unit, double value)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint32 name = gn_tree_builder_intern (builder, "main", -1);
  GnSample sample = { gn_tree_builder_location (builder, 0, NULL, 0),
                      gn_tree_builder_child (builder, GN_TREE_TOP, name), value, value, NAN };

  gn_tree_builder_metric (builder, &(GnMetricInfo){ .name = metric, .unit = unit });
  gn_tree_builder_add (builder, 0, &sample, NULL);
  return gn_test_run_new (metric, NULL, gn_tree_builder_finish (builder));
}

static GnRun *
make_kernels (double gemm)
{
  GnKernels *kernels = gn_kernels_new ();

  gn_kernels_add_total (kernels, gn_kernels_ensure (kernels, "copy"), 4, 1, NAN);
  gn_kernels_add_total (kernels, gn_kernels_ensure (kernels, "gemm"), 2, gemm, NAN);
  gn_kernels_finish (kernels);
  return gn_test_run_new ("gpu", NULL, kernels);
}

static GnRun *
make_breakdown (double potential)
{
  GnBreakdown *breakdown = gn_breakdown_new (0);
  GnStage *stage = gn_breakdown_ensure_stage (breakdown, "LOOP");

  gn_stage_ensure_share (stage, "Communications")->seconds = 2;
  gn_stage_ensure_share (stage, "Potential")->seconds = potential;
  stage->seconds = 2 + potential;
  return gn_test_run_new ("time.yaml", NULL, breakdown);
}

/* Takes over the runs, which end with NULL. */
static GnRun *G_GNUC_NULL_TERMINATED
group (GError **error, ...)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  va_list args;

  va_start (args, error);
  for (GnRun *run; (run = va_arg (args, GnRun *)) != NULL;)
    g_ptr_array_add (runs, run);
  va_end (args);
  return gn_repeats_group (runs, error);
}

/* Takes over both runs. @options: "name=value", parted by blanks */
static GnResult *
ask (const char *command, GnRun *base, GnRun *other, const char *options, GError **error)
{
  g_autoptr (GnView) view = gn_views_create (command);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (GStrv) words = g_strsplit_set (options, " =", -1);
  g_autoptr (GnRunSet) set = NULL;

  for (char **word = words; *word != NULL; word += 2)
    g_assert_true (gn_options_parse (GN_OPTIONS (view), word[0], word[1], NULL));
  g_ptr_array_add (runs, base);
  g_ptr_array_add (runs, other);
  set = gn_run_set_new (runs);
  gn_run_set_pick (set, 0, "old");
  gn_run_set_pick (set, 1, "new");
  gn_run_set_set_ordered (set);
  return gn_view_compute (view, set, GN_COMPUTE_DEFAULT, NULL, error);
}

static void
assert_writes (GnResult *result, GnTableFormat format, const char *expected)
{
  g_autofree char *text =
      gn_test_write_table (gn_result_get_table_for (result, format), format, NULL, NULL);

  gn_assert_contains (text, expected);
}

/* Frees @result. */
static void
assert_outcome (GnResult *result, gboolean has_failed, GnTableFormat format, const char *expected)
{
  assert_writes (result, format, expected);
  g_assert_cmpint (gn_result_has_failed (result), ==, has_failed);
  g_object_unref (result);
}

static void
test_difference (void)
{
  g_autoptr (GnResult) result = ask ("diff", make_a (), make_b (), "", NULL);

  assert_writes (result, GN_TABLE_CSV, "unit\na;b;a,,7,7,,,7,7,,,,s\na;b,14,8,-6,-42.857142");
  assert_writes (result, GN_TABLE_CSV, "\na;b;d,4,,-4,-100,4,,-4,-100,");
  assert_writes (result, GN_TABLE_CSV, "\nb,,1,1,,");
  assert_writes (result, GN_TABLE_TEXT, "35.7% of the base and 10.0% of the other");
  assert_writes (result, GN_TABLE_MARKDOWN, "| a | +7 s | new |  | 7 s | b |\n");

  assert_outcome (ask ("diff", make_a (), make_b (), "normalize=true", NULL), FALSE, GN_TABLE_CSV,
                  "\na;b,100,80,-20,");
  assert_outcome (ask ("diff", make_a (), make_b (), "self=true", NULL), FALSE, GN_TABLE_CSV,
                  "unit\na;b;a,,7,7,,,7,7,,,,s\na;b;c,");
  assert_outcome (ask ("diff", RUN (SELF ("run(id=\"one\")/f", 2)),
                       RUN (SELF ("run(id=\"two\")/f", 3)), "", NULL),
                  FALSE, GN_TABLE_CSV, "\nrun;f,2,3,1,50,");
  assert_outcome (ask ("diff", RUN (SELF ("m/f", 2), { "m", 1, 0, 1, NAN }), RUN (SELF ("m/f", 3)),
                       "reduce=min", NULL),
                  FALSE, GN_TABLE_CSV, "\nm;f,0,3,3,,");
}

static void
test_units (void)
{
  g_autoptr (GError) error = NULL;

  assert_outcome (
      ask ("diff", make_in_unit ("wall", "s", 2), make_in_unit ("time", "ms", 3000), "", NULL),
      FALSE, GN_TABLE_CSV, "\nmain,2,3,1,50,");
  g_assert_null (
      ask ("diff", make_in_unit ("time", "s", 2), make_in_unit ("time", NULL, 3), "", &error));
  gn_assert_contains (error->message, "do not convert");
  g_assert_null (ask ("diff", make_in_unit ("a", NULL, 2), make_in_unit ("b", NULL, 3), "", NULL));
}

static guint
map_change (double value)
{
  GnColorScale scale = { .is_diverging = TRUE, .min = -2, .max = 2 };
  GnColor color = gn_color_scale_map (&scale, value, FALSE);

  return lround (255 * color.red) << 16 | lround (255 * color.green) << 8 |
         lround (255 * color.blue);
}

static void
test_chart (void)
{
  g_autoptr (GnResult) rings = ask ("diff", make_a (), make_b (), "", NULL);
  g_autoptr (GnResult) flame = ask ("diff", make_a (), make_b (), "chart=flame", NULL);
  g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (flame), 1200, 400, NULL);
  g_autofree char *labels = gn_test_scene_text (scene);
  g_autofree char *tooltip = gn_test_tooltip_text (gn_result_get_chart (rings), (GnMark){ 2, 0 });

  gn_test_check_chart (gn_result_get_chart (rings));
  gn_test_check_chart (gn_result_get_chart (flame));
  gn_assert_contains (labels, "|d|");
  gn_assert_contains (labels, "+7 s");
  gn_assert_contains (tooltip, "Base|14 s|");
  gn_assert_contains (tooltip, "42.9%");

  g_assert_cmphex (map_change (-2), ==, 0x0072B2);
  g_assert_cmphex (map_change (-1), ==, 0x7CB5D5);
  g_assert_cmphex (map_change (0), ==, 0xF7F7F7);
  g_assert_cmphex (map_change (1), ==, 0xE6AB7C);
  g_assert_cmphex (map_change (2), ==, 0xD55E00);
}

static void
test_repeats (void)
{
  g_autoptr (GnRun) trees = group (NULL, RUN (SELF ("m", 9)), RUN (SELF ("m", 10)),
                                   RUN (SELF ("m", 8), SELF ("m/f", 3)), NULL);
  g_autoptr (GnRun) breakdowns =
      group (NULL, make_breakdown (3), make_breakdown (5), make_breakdown (7), NULL);
  g_autoptr (GnRun) kernels = group (NULL, make_kernels (2), make_kernels (4), NULL);
  const GnMetric *metric = gn_call_tree_get_metric (gn_run_get_call_tree (trees), 0);
  const GnShare *share =
      gn_breakdown_get_stage (gn_run_get_breakdown (breakdowns), 0)->shares->pdata[1];
  g_autoptr (GError) error = NULL;
  GnRun *wider = make_a ();

  gn_assert_close (metric->samples[0].inclusive, 10);
  gn_assert_close (metric->samples[1].inclusive, 1);
  gn_assert_contains (gn_run_get_fact (trees, "total"), "10 s ± 1");
  gn_assert_close (share->seconds, 5);
  gn_assert_close (share->stddev, 2);
  gn_assert_close (share->max, 7);
  gn_assert_close (gn_kernels_get_total (gn_run_get_kernels (kernels)), 4);
  assert_outcome (ask ("diff", g_object_ref (trees), RUN (SELF ("m", 12)), "", NULL), FALSE,
                  GN_TABLE_CSV, "\nm,10,12,2,20,9,12,3,33.333333333333336,1,,s\n");

  gn_run_set_parallelism (wider, 8, 1);
  g_assert_null (group (&error, make_a (), wider, NULL));
  gn_assert_contains (error->message, "numbers of ranks");
  g_assert_null (group (NULL, make_a (), make_kernels (1), NULL));
}

/* About 10 s, each routine varying by up to 3%. */
static GnRun *
make_noisy_repeats (guint32 seed, double slowdown)
{
  g_autoptr (GRand) noise = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < N_REPEATS; i++)
    {
      double io = 6 * g_rand_double_range (noise, 0.97, 1.03);
      double fft = (4 + slowdown) * g_rand_double_range (noise, 0.97, 1.03);

      g_ptr_array_add (runs, RUN (SELF ("main/io", io), SELF ("main/solve/fft", fft)));
    }
  return gn_repeats_group (runs, NULL);
}

static void
test_planted_slowdown (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (GnResult) result =
          ask ("check", make_noisy_repeats (seed, 0), make_noisy_repeats (100 + seed, 1), "", NULL);
      GnTable *records = gn_result_get_table_for (result, GN_TABLE_CSV);

      g_assert_true (gn_result_has_failed (result));
      g_assert_cmpstr (gn_table_get_cell (records, 1, 0).text, ==, "main;solve;fft");
      assert_outcome (
          ask ("check", make_noisy_repeats (seed, 0), make_noisy_repeats (100 + seed, 0), "", NULL),
          FALSE, GN_TABLE_TEXT, "Passed");
    }
}

/* Of the total's rise of 52, "io" has 4: over a twentieth, but with t = 0.57 on 2 degrees. */
static void
test_noise_is_not_blamed (void)
{
  g_autoptr (GnResult) result = ask ("check",
                                     group (NULL, RUN (SELF ("fft", 100), SELF ("io", 10)),
                                            RUN (SELF ("fft", 101), SELF ("io", 20)), NULL),
                                     group (NULL, RUN (SELF ("fft", 148), SELF ("io", 14)),
                                            RUN (SELF ("fft", 149), SELF ("io", 24)), NULL),
                                     "", NULL);
  GnTable *records = gn_result_get_table_for (result, GN_TABLE_CSV);

  g_assert_true (gn_result_has_failed (result));
  g_assert_cmpuint (gn_table_get_n_rows (records), ==, 2);
  g_assert_cmpstr (gn_table_get_cell (records, 1, 0).text, ==, "fft");
}

static void
test_check (void)
{
  g_autoptr (GError) error = NULL;
  GnRun *killed = make_a ();

  assert_outcome (ask ("check", make_a (), make_a (), "", NULL), FALSE, GN_TABLE_TEXT,
                  "Noise was not measured");
  assert_outcome (ask ("check", make_kernels (3), make_kernels (4), "", NULL), TRUE, GN_TABLE_CSV,
                  "\n(total),4,5,1,25,,regression,none,,,s\ngemm,3,4,1,");
  assert_outcome (ask ("check", make_kernels (3), make_kernels (4), "threshold=30", NULL), FALSE,
                  GN_TABLE_TEXT, "Passed, with a threshold of 30%");
  assert_outcome (ask ("check", make_kernels (3), make_kernels (4), "routine=copy", NULL), FALSE,
                  GN_TABLE_TEXT, "copy");
  assert_outcome (ask ("check", make_breakdown (3), make_breakdown (4), "", NULL), TRUE,
                  GN_TABLE_CSV, "\nLOOP;Potential,3,4,1,");
  assert_outcome (ask ("check", group (NULL, RUN (SELF ("m", 9)), RUN (SELF ("m", 11)), NULL),
                       RUN (SELF ("m", 11)), "", NULL),
                  FALSE, GN_TABLE_TEXT, "Inconclusive");
  /* More threads make more thread time, but the run is no slower. */
  assert_outcome (ask ("check", RUN ({ "m", 0, 1, 5, NAN }),
                       RUN ({ "m", 0, 1, 5, NAN }, { "m", 0, 2, 4, NAN }, { "m", 0, 12, 8, NAN }),
                       "", NULL),
                  FALSE, GN_TABLE_MARKDOWN, "| Total | 5 s | 5 s |");

  g_assert_null (ask ("check", make_a (), make_a (), "routine=nope", &error));
  gn_assert_contains (error->message, "no routine “nope”");
  gn_run_set_unfinished (killed);
  g_assert_null (ask ("check", make_a (), killed, "", NULL));
}

static void
test_markdown_is_harmless (void)
{
  assert_outcome (ask ("diff", RUN (SELF ("a|b<i>[x](y) @me #1\n`_", 1)), make_a (), "", NULL),
                  FALSE, GN_TABLE_MARKDOWN,
                  "| a\\|b\\<i\\>\\[x\\](y) @&#8288;me \\#&#8288;1\\\\n\\`\\_ |");
}

static void
test_lone_routine (void)
{
  g_autoptr (GnResult) result = ask ("diff", RUN (SELF ("f", 4)), RUN (SELF ("f", 5)), "", NULL);
  g_autoptr (GnScene) scene = gn_test_layout (gn_result_get_chart (result), 600, 400, NULL);
  g_autofree char *labels = gn_test_scene_text (scene);

  gn_assert_contains (labels, "|old (base) → new; f: +1 s (+25.0%); ");
  gn_assert_contains (labels, "|old|new|4 s|5 s|");
  gn_test_check_chart (gn_result_get_chart (result));

  /* Only kernels are matched without their ends. */
  assert_outcome (ask ("diff", RUN (SELF ("f.kd", 4)), RUN (SELF ("f", 5)), "", NULL), FALSE,
                  GN_TABLE_CSV, "\nf,,5,5,");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare/difference", test_difference);
  g_test_add_func ("/compare/units", test_units);
  g_test_add_func ("/compare/chart", test_chart);
  g_test_add_func ("/compare/repeats", test_repeats);
  g_test_add_func ("/compare/planted-slowdown", test_planted_slowdown);
  g_test_add_func ("/compare/noise-is-not-blamed", test_noise_is_not_blamed);
  g_test_add_func ("/compare/check", test_check);
  g_test_add_func ("/compare/markdown", test_markdown_is_harmless);
  g_test_add_func ("/compare/lone-routine", test_lone_routine);
  return g_test_run ();
}
