/* The roofline, and the chart and verdict of the built-in metrics, on a synthetic workload. */

#include "config.h"

#include "charts/gpu/gn-memory-chart.h"
#include "charts/scene/gn-scene-private.h"
#include "support/gn-test-open.h"
#include "support/gn-test-scene.h"
#include "views/gn-views.h"
#include "views/gpu/metrics/gn-metrics-view.h"

#define V "SQ_INSTS_VALU_"
#define OPERATIONS(p) V "ADD_" p "," V "MUL_" p "," V "TRANS_" p "," V "FMA_" p ","

/* 100 CUs at 1 GHz give 12800 GFLOP/s on the vector units. "axpy" does 128 x 4000 FLOPs in 4000 ns
 * and reads 64 x 32000 bytes; "gemm" does 512 x 25000 in 1000 ns and reads nothing. */
/* clang-format off */
static const char facts[] =
  "gpu_arch,cu_per_gpu,max_sclk,total_l2_chan,hbm_bw\ngfx90a,100,1000,32,640\n";
static const char counters[] =
  "Dispatch_ID,Kernel_Name,GPU_ID,Start_Timestamp,End_Timestamp,"
  OPERATIONS ("F16") OPERATIONS ("F32") OPERATIONS ("F64")
  V "MFMA_MOPS_F16," V "MFMA_MOPS_BF16," V "MFMA_MOPS_F32," V "MFMA_MOPS_F64,"
  "TCC_EA_RDREQ_sum,TCC_EA_RDREQ_32B_sum,TCC_EA_WRREQ_sum,TCC_EA_WRREQ_64B_sum\n"
  "0,axpy,0,0,1000,0,0,0,0,0,0,0,0,0,0,0,3000,0,0,0,0,8000,0,0,0\n"
  "1,axpy,0,0,3000,0,0,0,0,0,0,0,0,0,0,0,1000,0,0,0,0,24000,0,0,0\n"
  "2,gemm,0,0,1000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,25000,0,0,0,0\n"
  "3,copy,0,0,500,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,100,0,0,0\n";
/* clang-format on */

/* @peaks: (nullable) */
static GnRun *
open_workload (const char *dispatches, const char *peaks)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "pmc_perf.csv", dispatches, -1));
  g_free (gn_test_dir_write (dir, "sysinfo.csv", facts, -1));
  if (peaks != NULL)
    g_free (gn_test_dir_write (dir, "roofline.csv", peaks, -1));
  opened = gn_test_open (NULL, dir->path, NULL);
  return g_object_ref (opened->runs->pdata[0]);
}

/* @peaks, @kernel: (nullable) */
static GnResult *
compute_for (const char *dispatches, const char *command, const char *peaks, const char *kernel)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnView) view = gn_views_create (command);
  g_autoptr (GnRunSet) runs = NULL;
  g_autoptr (GError) error = NULL;
  GnResult *result;

  g_ptr_array_add (open, open_workload (dispatches, peaks));
  runs = gn_run_set_new (open);
  gn_run_set_pick (runs, 0, NULL);
  if (kernel != NULL)
    g_assert_true (gn_options_parse (GN_OPTIONS (view), "kernel", kernel, NULL));
  result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static GnResult *
compute (const char *command, const char *peaks, const char *kernel)
{
  return compute_for (counters, command, peaks, kernel);
}

static void
check_row (GnResult *result, gsize row, const char *expected)
{
  GnTable *table = gn_result_get_table (result);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint column = 0; column < gn_table_get_n_columns (table); column++)
    {
      GnCell cell = gn_table_get_cell (table, row, column);

      if (cell.text != NULL || isnan (cell.number))
        g_string_append_printf (text, "%s|", cell.text != NULL ? cell.text : "");
      else
        g_string_append_printf (text, "%g|", cell.number);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_theoretical (void)
{
  g_autoptr (GnResult) result = compute ("roofline", NULL, NULL);

  g_assert_cmpuint (gn_table_get_n_rows (gn_result_get_table (result)), ==, 2);
  check_row (result, 0, "axpy|128|FP64 vector|HBM|80|||0.25|");
  check_row (result, 1, "gemm|12800|FP64 matrix|FP64 matrix|50||||");
  gn_assert_message (gn_result_get_notes (result), "theoretical peaks");
  gn_assert_message (gn_result_get_notes (result), "1 kernel has no floating-point");
  g_assert_cmpstr (gn_result_get_filters (result), ==, "Without 1 kernel that has no FLOPs");
}

static void
test_measured (void)
{
  g_autoptr (GnResult) result =
      compute ("roofline", "device,HBMBw,FP64Flops,MFMAF64Flops\n0,512,10000,16000\n", NULL);
  g_autoptr (GnTooltip) tooltip =
      gn_chart_describe (gn_result_get_chart (result), (GnMark){ 1, GN_NONE });

  check_row (result, 0, "axpy|128|FP64 vector|HBM|100|||0.25|");
  check_row (result, 1, "gemm|12800|FP64 matrix|FP64 matrix|80||||");
  g_assert_cmpuint (gn_result_get_notes (result)->len, ==, 1);
  g_assert_cmpstr (tooltip->title, ==, "gemm");
}

static void
test_summary (void)
{
  g_autoptr (GnResult) result = compute ("metrics", NULL, "0");
  g_auto (GStrv) limits = gn_metrics_result_describe_limits (GN_METRICS_RESULT (result), FALSE);

  gn_assert_contains (limits[0], "the nearest is that of the memory: 80.0% of the theoretical");
  g_assert_cmpstr (gn_result_get_filters (result), ==, "Only 1 of 3 kernels");
  g_assert_cmpstr (gn_chart_get_title (gn_result_get_chart (result)), ==, "Speed of Light");
}

/* The slopes lie close together, and the first run only copies. */
static void
test_several_runs (void)
{
  static const char peaks[] = "device,HBMBw,L2Bw,L1Bw,LDSBw,FP64Flops,MFMAF64Flops\n"
                              "0,1380,5020,9220,20900,21000,41400\n";
  g_autofree char *header = g_strndup (counters, strcspn (counters, "\n"));
  g_autofree char *copying = g_strconcat (header, strstr (counters, "\n3,copy"), NULL);
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnView) view = gn_views_create ("roofline");
  g_autoptr (GnRunSet) runs = NULL;
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *labels = NULL;

  g_ptr_array_add (open, open_workload (copying, peaks));
  g_ptr_array_add (open, open_workload (counters, peaks));
  runs = gn_run_set_new (open);
  gn_run_set_pick (runs, 0, "idle");
  gn_run_set_pick (runs, 1, "busy");
  g_object_set (view, "level", "all", NULL);
  result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, NULL);
  scene = gn_test_layout (gn_result_get_chart (result), 500, 345, NULL);
  labels = gn_test_scene_text (scene);

  gn_assert_contains (labels, "|busy: 3 kernels, 4 dispatches; measured peaks|");
  gn_assert_contains (labels, "|HBM 1.38 TB/s|L2 5.02 TB/s|L1 9.22 TB/s|LDS 20.9 TB/s|");
  gn_assert_message (gn_result_get_notes (result), "idle: 1 kernel has no floating-point");
  gn_test_check_chart (gn_result_get_chart (result));
}

/* "axpy" is the first point of the old run, and the third of all is the same in the new one. */
static void
check_both_show (const GnScene *scene)
{
  const GnShape *markers[2] = { NULL };

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const GnShape *shape = gn_scene_get_shape (scene, i);

      if (shape->kind == GN_SHAPE_MARKER && (shape->mark.item == 0 || shape->mark.item == 2))
        markers[shape->mark.item / 2] = shape;
    }
  g_assert_true (markers[0] != NULL && markers[1] != NULL);
  g_assert_cmpfloat (markers[0]->marker.centre.x, ==, markers[1]->marker.centre.x);
  g_assert_cmpfloat (markers[0]->marker.size, ==, markers[1]->marker.size);
  g_assert_cmpfloat (markers[1]->style.fill.alpha, <, 1);
  g_assert_cmpfloat (markers[0]->style.fill.alpha, ==, 0);
  g_assert_cmpfloat (markers[0]->style.stroke.alpha, ==, 1);
}

static void
test_one_level (void)
{
  static const char peaks[] = "device,HBMBw,L2Bw,FP64Flops\n0,1380,5020,21000\n";
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GnView) view = gn_views_create ("roofline");
  g_autoptr (GnRunSet) runs = NULL;
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GnScene) scene = NULL;
  g_autofree char *labels = NULL;

  g_ptr_array_add (open, open_workload (counters, peaks));
  g_ptr_array_add (open, open_workload (counters, peaks));
  runs = gn_run_set_new (open);
  gn_run_set_pick (runs, 0, "old");
  gn_run_set_pick (runs, 1, "new");
  result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, NULL);
  scene = gn_test_layout (gn_result_get_chart (result), 500, 345, NULL);
  labels = gn_test_scene_text (scene);

  gn_assert_contains (labels, "|Arithmetic intensity at HBM (FLOP/byte)|");
  gn_assert_contains (labels, "|old|new|");
  gn_assert_contains (labels, "|HBM 1.38 TB/s|");
  g_assert_null (strstr (labels, "L2"));
  check_both_show (scene);
  g_assert_cmpstr (gn_result_get_filters (result), ==, "Without 1 kernel that has no FLOPs");
}

/* "axpy" takes four times as long as "gemm". */
static void
test_area_is_time (void)
{
  g_autofree char *text = g_strdup (counters);
  g_autoptr (GnResult) result = NULL;
  g_autoptr (GnScene) scene = NULL;
  double sizes[2] = { 0 };

  /* With one read, "gemm" has a place. */
  strstr (text, "25000,0,")[6] = '1';
  result = compute_for (text, "roofline", NULL, NULL);
  scene = gn_test_layout (gn_result_get_chart (result), 500, 345, NULL);
  for (guint i = 0; i < scene->shapes->len; i++)
    if (gn_scene_get_shape (scene, i)->kind == GN_SHAPE_MARKER &&
        gn_scene_get_shape (scene, i)->mark.item < 2)
      sizes[gn_scene_get_shape (scene, i)->mark.item] = gn_scene_get_shape (scene, i)->marker.size;
  g_assert_cmpfloat (fabs (sizes[0] / sizes[1] - 2), <, 1e-6);
}

static void
test_cards_and_memory_chart (void)
{
  g_autoptr (GnResult) limits = compute ("limits", NULL, NULL);
  g_autoptr (GnResult) memory = compute ("memory", NULL, "0");
  g_autoptr (GnTooltip) tooltip =
      gn_chart_describe (gn_result_get_chart (memory), (GnMark){ GN_UNIT_MEMORY, GN_NONE });

  gn_test_check_chart (gn_result_get_chart (limits));
  gn_test_check_chart (gn_result_get_chart (memory));
  g_assert_cmpstr (g_array_index (tooltip->rows, GnTooltipRow, 0).label, ==, "Read");
  gn_assert_contains (g_array_index (tooltip->rows, GnTooltipRow, 0).value, "512");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/roofline/theoretical", test_theoretical);
  g_test_add_func ("/roofline/measured", test_measured);
  g_test_add_func ("/roofline/summary", test_summary);
  g_test_add_func ("/roofline/several-runs", test_several_runs);
  g_test_add_func ("/roofline/one-level", test_one_level);
  g_test_add_func ("/roofline/area-is-time", test_area_is_time);
  g_test_add_func ("/roofline/cards-and-memory-chart", test_cards_and_memory_chart);
  return g_test_run ();
}
