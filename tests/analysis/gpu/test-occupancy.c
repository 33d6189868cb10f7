/* What gn_occupancy_of() makes of several dispatches. tests/cli/gpu/test-occupancy.py has the
 * limits of single ones. */

#include "config.h"

#include "analysis/gpu/gn-occupancy.h"

#include <math.h>
#include <string.h>

#define N_COLUMNS 9

static const char *const columns[N_COLUMNS] = {
  "End_Timestamp", "Grid_Size", "Workgroup_Size",  "LDS_Per_Workgroup",    "Arch_VGPR",
  "Accum_VGPR",    "SGPR",      "GRBM_GUI_ACTIVE", "SQ_LEVEL_WAVES_ACCUM",
};

/* On 10 CUs of 32 slots. */
static const double dispatches[][N_COLUMNS] = {
  { 200, 1e6, 256, 0, 128, 0, 16, 200, 12800 },   /* registers allow 50%; 40% are taken */
  { 200, 1e6, 256, 0, 128, 0, 16, 200, 12800 },   /* the same */
  { 600, 1e6, 256, 32768, 8, 0, 16, 600, 19200 }, /* LDS allows 25%; 20% are taken */
  { 5000, 1e6, 256, 0, NAN, 0, 16, 5000, NAN },   /* unknown */
  { NAN, 256, 256, 0, 8, 0, 16, NAN, 1000 },      /* untimed */
};

static GnOccupancy
find (const char *architecture, const guint32 *chosen, guint n_chosen)
{
  g_autoptr (GnWorkload) workload = gn_workload_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  GnCounterPass *pass;

  for (guint i = 0; i < N_COLUMNS; i++)
    g_ptr_array_add (names, (char *) columns[i]);
  pass = gn_counter_pass_new (GN_MAIN_PASS, names);
  for (guint i = 0; i < G_N_ELEMENTS (dispatches); i++)
    memcpy (gn_counter_pass_add_row (pass), dispatches[i], sizeof dispatches[i]);
  gn_counter_pass_finish (pass);
  gn_workload_take_pass (workload, pass);
  gn_workload_set_fact (workload, "gpu_arch", architecture);
  gn_workload_set_fact (workload, "cu_per_gpu", "10");
  gn_workload_set_fact (workload, "max_waves_per_cu", "32");
  gn_workload_set_fact (workload, "num_xcd", "2");
  g_array_append_vals (rows, chosen, n_chosen);
  return gn_occupancy_of (workload, rows);
}

static void
test_time_decides (void)
{
  GnOccupancy occupancy = find ("gfx942", (const guint32[]){ 0, 1, 2, 4 }, 4);

  g_assert_cmpint (occupancy.limit, ==, GN_OCCUPANCY_LDS);
  g_assert_cmpfloat (occupancy.possible_percent, ==, 35);
  g_assert_cmpfloat (occupancy.achieved_percent, ==, 28);
  g_assert_cmpint (find ("gfx942", (const guint32[]){ 1 }, 1).limit, ==, GN_OCCUPANCY_REGISTERS);
}

static void
test_unknown (void)
{
  GnOccupancy mostly = find ("gfx942", (const guint32[]){ 0, 3 }, 2);
  GnOccupancy foreign = find ("gfx1151", (const guint32[]){ 0 }, 1);
  GnOccupancy none = find ("gfx950", NULL, 0);

  g_assert_cmpint (mostly.limit, ==, GN_OCCUPANCY_UNKNOWN);
  g_assert_cmpfloat (mostly.achieved_percent, ==, 40);
  g_assert_cmpint (foreign.limit, ==, GN_OCCUPANCY_UNKNOWN);
  g_assert_true (isnan (foreign.possible_percent));
  g_assert_cmpfloat (foreign.achieved_percent, ==, 40);
  g_assert_cmpint (none.limit, ==, GN_OCCUPANCY_UNKNOWN);
  g_assert_true (isnan (none.achieved_percent) && isnan (none.possible_percent));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/occupancy/time-decides", test_time_decides);
  g_test_add_func ("/occupancy/unknown", test_unknown);
  return g_test_run ();
}
