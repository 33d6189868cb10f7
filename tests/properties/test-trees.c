/* What must hold for the numbers of any call tree, tried on seeded random ones. */

#include "config.h"

#include <string.h>

#include "analysis/compare/gn-difference.h"
#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-invert.h"
#include "analysis/tree/gn-reduce.h"
#include "model/breakdown/gn-offload.h"
#include "properties/gn-random-tree.h"
#include "support/gn-test-open.h"
#include "support/gn-test-profile.h"
#include "views/gn-convert.h"

#define N_SEEDS 40

typedef struct
{
  void (*check) (GnRandomTree *model, const GnSelection *selection, GnTreeValues *values);
} Property;

static void
test_property (gconstpointer data)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GnRandomTree) model = gn_random_tree_new (seed);
      const GnSelection selections[] = {
        { 0, GN_NONE, GN_NONE, GN_REDUCE_MEAN },
        { 0, GN_NONE, GN_NONE, GN_REDUCE_SUM },
        { 0, model->n_ranks - 1, GN_NONE, GN_REDUCE_MEAN },
        { 0, GN_NONE, model->n_threads - 1, GN_REDUCE_MEAN },
      };

      for (gsize i = 0; i < G_N_ELEMENTS (selections); i++)
        {
          g_autoptr (GnTreeValues) values = gn_reduce (model->tree, &selections[i], NULL, NULL);

          ((const Property *) data)->check (model, &selections[i], values);
        }
    }
}

/* @values may come from another tree than the model's, with the same paths. */
static void
check_sums (GnRandomTree *model, const GnSelection *selection, GnTreeValues *values)
{
  guint32 n_nodes = gn_call_tree_get_n_nodes (values->tree);

  g_assert_cmpuint (n_nodes, <=, model->n_rows + 1);
  gn_assert_close (values->inclusive[GN_TREE_TOP],
                   gn_random_tree_get_total (model, GN_NONE, selection));
  for (guint i = 0; i < model->n_rows; i++)
    {
      guint32 node = gn_call_tree_find_path (values->tree, model->rows[i].path);
      double below = 0;

      g_assert_cmpuint (node, !=, GN_NONE);
      for (guint32 inner = node; inner < values->nodes[node].end; inner++)
        below += values->exclusive[inner];
      gn_assert_close (values->exclusive[node], gn_random_tree_get_self (model, i, selection));
      gn_assert_close (values->inclusive[node], gn_random_tree_get_total (model, i, selection));
      gn_assert_close (below, values->inclusive[node]);
    }
}

static gboolean
passes_through (GnRandomTree *model, guint row, const char *name)
{
  while (row != GN_NONE && model->rows[row].name != name)
    row = model->rows[row].parent;
  return row != GN_NONE;
}

static void
check_flat (GnRandomTree *model, const GnSelection *selection, GnTreeValues *values)
{
  g_autoptr (GnFlatProfile) flat = gn_flat_profile_new (model->tree, selection, NULL, NULL);

  gn_assert_close (flat->exclusive_sum, gn_random_tree_get_total (model, GN_NONE, selection));
  for (guint i = 0; i < model->n_rows; i++)
    {
      const char *name = model->rows[i].name;
      guint32 id = gn_call_tree_find_string (model->tree, name);
      double self = 0, total = 0;

      for (guint j = 0; j < model->n_rows; j++)
        {
          double value = gn_random_tree_get_self (model, j, selection);

          self += model->rows[j].name == name ? value : 0;
          total += passes_through (model, j, name) ? value : 0;
        }
      g_assert_true ((flat->rows[id] != GN_NONE) == (total > 0));
      if (total > 0)
        {
          gn_assert_close (flat->exclusive[id], self);
          gn_assert_close (flat->inclusive[id], total);
        }
    }
}

static void
check_bottom_up (GnRandomTree *model, const GnSelection *selection, GnTreeValues *values)
{
  gboolean is_cut;
  g_autoptr (GnTreeValues) inverted =
      gn_invert (values, &(GnInvertExtent){ NULL, 1000, 1000000 }, &is_cut, NULL, NULL);
  guint32 n_nodes = gn_call_tree_get_n_nodes (inverted->tree);
  g_autofree double *expected = g_new0 (double, n_nodes);

  for (guint i = 0; i < model->n_rows; i++)
    {
      g_autoptr (GString) path = g_string_new (NULL);
      double self = gn_random_tree_get_self (model, i, selection);

      expected[GN_TREE_TOP] += self;
      for (guint row = i; row != GN_NONE && self > 0; row = model->rows[row].parent)
        {
          guint32 node;

          g_string_append_printf (path, "%s%s", row != i ? ";" : "", model->rows[row].name);
          node = gn_call_tree_find_path (inverted->tree, path->str);
          g_assert_cmpuint (node, !=, GN_NONE);
          expected[node] += self;
        }
    }
  g_assert_false (is_cut);
  for (guint32 node = 0; node < n_nodes; node++)
    gn_assert_close (inverted->inclusive[node], expected[node]);
}

static GnDifference *
differ (GnTreeValues *values, double factor)
{
  double total = values->inclusive[GN_TREE_TOP];
  const GnOperand operands[] = { { GN_SIDE_BASE, values, total, 1 },
                                 { GN_SIDE_OTHER, values, total, factor } };

  return gn_difference_new (operands, 2, &(GnMetricInfo){ "time", NULL, "s" }, NULL, NULL);
}

/* The run against three times itself shows that the zeros are not all that comes out. */
static void
check_difference (GnRandomTree *model, const GnSelection *selection, GnTreeValues *values)
{
  g_autoptr (GnDifference) same = differ (values, 1);
  g_autoptr (GnDifference) tripled = differ (values, 3);

  gn_assert_close (gn_difference_get_matched (same, GN_SIDE_BASE), 100);
  for (guint32 node = 0; node < same->n_nodes; node++)
    for (GnMeasure measure = 0; measure < GN_N_MEASURES; measure++)
      if (node != GN_TREE_TOP || measure == GN_MEASURE_TOTAL)
        g_assert_cmpfloat (gn_difference_get_change (same, measure, node), ==, 0);

  for (guint i = 0; i < model->n_rows; i++)
    {
      guint32 node = gn_call_tree_find_path (tripled->sizes->tree, model->rows[i].path);
      double total = gn_random_tree_get_total (model, i, selection);

      g_assert_true (node != GN_NONE || total == 0);
      if (node != GN_NONE)
        gn_assert_close (gn_difference_get_change (tripled, GN_MEASURE_TOTAL, node), 2 * total);
    }
}

/* Returns: (transfer full): @runs, all of them, in that format */
static char *
convert (GPtrArray *runs, const char *format)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autoptr (GPtrArray) notes = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < runs->len; i++)
    gn_run_set_pick (set, i, NULL);
  notes = gn_convert (gn_converters_find (format), set, NULL, stream, NULL, &error);
  g_assert_no_error (error);
  return g_strndup (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)),
                    g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (stream)));
}

static void
test_tree_round_trip (gconstpointer format)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GnRandomTree) model = gn_random_tree_new (seed);
      g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GnTreeValues) values = NULL;
      g_autoptr (GnOpened) opened = NULL;
      g_autofree char *text = NULL;

      g_ptr_array_add (runs, gn_test_run_new ("random", NULL, g_object_ref (model->tree)));
      text = convert (runs, format);
      opened = gn_test_open_text (text, -1);
      values = gn_reduce (gn_run_get_call_tree (gn_test_only_run (opened)), &GN_SELECTION_DEFAULT,
                          NULL, NULL);
      check_sums (model, &GN_SELECTION_DEFAULT, values);
    }
}

static void
check_rewritten (const char *text, const char *format)
{
  g_autoptr (GnOpened) opened = gn_test_open_text (text, -1);
  g_autofree char *written = NULL;

  g_assert_cmpuint (opened->runs->len, >, 0);
  written = convert (opened->runs, format);
  g_assert_cmpstr (written, ==, text);
}

static void
test_sweep_round_trip (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint benchmark = 0; benchmark <= seed % 5; benchmark++)
        {
          g_string_append_printf (text, "benchmark%u\n", benchmark);
          for (guint point = 0; point < 2 + seed % 7; point++)
            {
              int ms = g_rand_int_range (random, 1, 90000);
              int watts = g_rand_int_range (random, 20, 300);

              g_string_append_printf (text, "3505,%u,%d.%03d000,%d.000000,%d.%03d000\n",
                                      600 + 38 * point, ms / 1000, ms % 1000, watts,
                                      ms * watts / 1000, ms * watts % 1000);
            }
        }
      check_rewritten (text->str, "aggregated");
    }
}

static void
test_phases_round_trip (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (GN_FINAL_STAT_CORNER ",16k,1m,64m\n");

      for (guint phase = 0; phase < 2 + seed % 6; phase++)
        {
          g_string_append_printf (text, "phase%u", phase);
          for (guint size = 0; size < 3; size++)
            g_string_append_printf (text, ",0.%08d", g_rand_int_range (random, 1000, 100000000));
          g_string_append_c (text, '\n');
        }
      check_rewritten (text->str, "final-stat");
    }
}

int
main (int argc, char **argv)
{
  static const Property sums = { check_sums }, flat = { check_flat };
  static const Property bottom_up = { check_bottom_up }, difference = { check_difference };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/trees/self-adds-up-to-total", &sums, test_property);
  g_test_add_data_func ("/trees/flat-agrees", &flat, test_property);
  g_test_add_data_func ("/trees/bottom-up-agrees", &bottom_up, test_property);
  g_test_add_data_func ("/trees/no-difference-from-itself", &difference, test_property);
  g_test_add_data_func ("/round-trip/folded", "folded", test_tree_round_trip);
  g_test_add_data_func ("/round-trip/speedscope", "speedscope", test_tree_round_trip);
  g_test_add_data_func ("/round-trip/hatchet", "hatchet", test_tree_round_trip);
  g_test_add_func ("/round-trip/aggregated", test_sweep_round_trip);
  g_test_add_func ("/round-trip/final-stat", test_phases_round_trip);
  return g_test_run ();
}
