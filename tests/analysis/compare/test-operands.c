#include "config.h"

#include "analysis/compare/gn-difference.h"
#include "analysis/gpu/gn-kernel-tree.h"
#include "analysis/tree/gn-reduce.h"
#include "support/gn-test-profile.h"
#include "support/gn-test.h"

static void
test_factors (void)
{
  static const GnTestRow rows[] = { { "a", 0, 0, 3, 1 }, { "b", 0, 0, 5, 1 }, { NULL } };
  g_autoptr (GnCallTree) tree = gn_test_profile_new (GN_GIVEN_INCLUSIVE, rows);
  g_autoptr (GnTreeValues) seconds = gn_reduce (tree, &GN_SELECTION_DEFAULT, NULL, NULL);

  gn_assert_close (gn_operand_find_factor (seconds, NULL), 100.0 / 8);
  gn_assert_close (gn_operand_find_factor (seconds, &(GnMetric){ .name = "wall", .unit = "ms" }),
                   1000);
  g_assert_true (
      isnan (gn_operand_find_factor (seconds, &(GnMetric){ .name = "time", .unit = "B" })));
  g_assert_true (isnan (gn_operand_find_factor (seconds, &(GnMetric){ .name = "visits" })));
}

static GnKernels *
make_kernel (const char *name, double seconds)
{
  GnKernels *kernels = gn_kernels_new ();

  gn_kernels_add_total (kernels, gn_kernels_ensure (kernels, name), 2, seconds, NAN);
  gn_kernels_finish (kernels);
  return kernels;
}

static void
test_kernel_spellings (void)
{
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GnKernels) older = make_kernel ("copy(int) [clone .kd]", 3);
  g_autoptr (GnKernels) newer = make_kernel ("copy(int)", 2);
  g_autoptr (GnCallTree) base = gn_kernel_tree_new (older, spellings);
  g_autoptr (GnCallTree) other = gn_kernel_tree_new (newer, spellings);
  g_autoptr (GnTreeValues) values = gn_reduce (other, &GN_SELECTION_DEFAULT, NULL, NULL);

  g_assert_cmpstr (gn_call_tree_get_name (other, 1), ==, gn_call_tree_get_name (base, 1));
  gn_assert_close (values->exclusive[1], 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/operands/factors", test_factors);
  g_test_add_func ("/operands/kernel-spellings", test_kernel_spellings);
  return g_test_run ();
}
