#include "config.h"

#include <string.h>

#include "model/gn-name-set.h"
#include "model/gn-text.h"
#include "support/gn-test.h"

/* Synthetic, in the manner of PyTorch's, CUTLASS's, Tensile's and Kokkos's kernels. */
static const char *const kernels[] = {
  "void ml::ops::elementwise_kernel<4, ml::ops::AddFunctor<float>, ml::Array<char*, 3> >(int)",
  "void ml::ops::elementwise_kernel<4, ml::ops::FillFunctor<float>, ml::Array<char*, 3> >(int)",
  "void ml::ops::elementwise_kernel<4, ml::ops::FillFunctor<double>, ml::Array<char*, 3> >(int)",
  "void ml::ops::elementwise_kernel<2, ml::ops::AddFunctor<float>, ml::Array<char*, 3> >(int)",
  "void ml::ops::elementwise_kernel<2, ml::ops::AddFunctor<float>, ml::Array<char*, 3> >(long)",
  "void ml::ops::elementwise_kernel<2, other::AddFunctor<float>, ml::Array<char*, 3> >(long)",
  "Cijk_Ailk_Bljk_SB_MT128x64x16_MI32x32x2x1_SN_1LDSB0_APM1_WG32_8_1_WGM8",
  "Cijk_Ailk_Bljk_SB_MT64x64x16_MI32x32x2x1_SN_1LDSB0_APM1_WG32_8_1_WGM8",
  "Cijk_Ailk_Bjlk_SB_MT64x64x16_MI32x32x2x1_SN_1LDSB0_APM1_WG32_8_1_WGM8",
  "Par::For<Forces::Pair, Par::Range<int> >::execute() const",
  "Par::For<Forces::Bond, Par::Range<int> >::execute() const",
  "(anonymous namespace)::execute(int)",
  "résoudre_le_système_à_gauche_par_itérations_successives",
  "résoudre_le_système_à_droite_par_itérations_successives",
};

static GPtrArray *
shorten (const char *const *names, guint n_names, guint max_chars)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();

  for (guint i = 0; i < n_names; i++)
    g_ptr_array_add (given, (gpointer) names[i]);
  return gn_names_shorten (given, max_chars);
}

static void
assert_told_apart (const char *const *names, guint n_names, guint max_chars)
{
  g_autoptr (GPtrArray) labels = shorten (names, n_names, max_chars);

  for (guint i = 0; i < n_names; i++)
    {
      g_assert_true (g_utf8_validate (labels->pdata[i], -1, NULL));
      g_assert_cmpint (g_utf8_strlen (labels->pdata[i], -1), <=, max_chars);
      for (guint j = 0; j < i && max_chars >= 10; j++)
        if (!g_str_equal (names[i], names[j]))
          g_assert_cmpstr (labels->pdata[i], !=, labels->pdata[j]);
    }
}

static void
test_distinct (void)
{
  for (guint max_chars = 0; max_chars < 100; max_chars++)
    assert_told_apart (kernels, G_N_ELEMENTS (kernels), max_chars);
}

static void
test_keeps_what_differs (void)
{
  g_autoptr (GPtrArray) functors = shorten (kernels, 3, 44);
  g_autoptr (GPtrArray) tiles = shorten (kernels + 6, 2, 20);
  g_autoptr (GPtrArray) classes = shorten (kernels + 9, 2, 13);

  g_assert_true (g_pattern_match_simple ("elementwise_kernel<*AddFunctor*>", functors->pdata[0]));
  g_assert_true (g_pattern_match_simple ("elementwise*FillFunctor*float*", functors->pdata[1]));
  g_assert_true (g_pattern_match_simple ("elementwise*FillFunctor*double*", functors->pdata[2]));
  g_assert_true (g_pattern_match_simple ("Cijk*MT128x64x16*", tiles->pdata[0]));
  g_assert_true (g_pattern_match_simple ("Cijk*MT64x64x16*", tiles->pdata[1]));
  g_assert_cmpstr (classes->pdata[0], ==, "Pair…execute");
  g_assert_cmpstr (classes->pdata[1], ==, "Bond…execute");
}

static void
test_alone (void)
{
  static const struct
  {
    const char *name;
    guint max_chars;
    const char *expected;
  } cases[] = {
    { "std::enable_if<!T7, void>::type gemv<int, int, float, float, 4>(T13)", 20,
      "gemv<int, int, flo…>" },
    { "std::enable_if<!T7, void>::type gemv<int, int, float, float, 4>(T13)", 10, "gemv" },
    { "solver::smooth ‹ solver::cycle", 24, "smooth ‹ solver::cycle" },
    { "java/util/concurrent/Queue.offer", 24, "concurrent/Queue.offer" },
    { "compression/decompression", 21, "compressio…ompression" },
    { "aten::convolution (waiting)", 22, "convolution (waiting)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) labels = shorten (&cases[i].name, 1, cases[i].max_chars);

      g_assert_cmpstr (labels->pdata[0], ==, cases[i].expected);
    }
}

/* Brackets that do not pair up, and names that start or end other names. */
static void
test_odd_names (void)
{
  static const char *const pieces[] = { "a", "bb", "::", "<", ">",       "(",
                                        ")", " ",  "_",  "é", "operator" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GPtrArray) labels = NULL;

      for (guint i = 0; i < 30; i++)
        g_ptr_array_add (
            names, g_strdup (g_string_append (
                                 text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))])
                                 ->str));
      labels = gn_names_shorten (names, round % 30);
      for (guint i = 0; i < labels->len; i++)
        {
          g_assert_true (g_utf8_validate (labels->pdata[i], -1, NULL));
          g_assert_cmpint (g_utf8_strlen (labels->pdata[i], -1), <=, round % 30);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/distinct", test_distinct);
  g_test_add_func ("/names/keeps-what-differs", test_keeps_what_differs);
  g_test_add_func ("/names/alone", test_alone);
  g_test_add_func ("/names/odd", test_odd_names);
  return g_test_run ();
}
