#include "support/gn-test-samples.h"

#include "views/gn-views.h"

const GnTestSample gn_test_samples[] = {
  { "futile/time.yaml", "sweep" },
  { "futile/oldest.yaml" },
  { "timemory/wall.json", "solve" },
  { "timemory/wall.tree.json", "worker" },
  { "phases/logs", "solve" },
  { "phases/final_stat.csv", "solve", "*", 0 },
  { "timings/synthetic.csv", "solve", "*", 0 },
  { "sweeps/raw", NULL, "*/times.csv", 0 },
  { "sweeps/aggregated.csv", "solve", "*", -1 },
  { "sweeps/table.csv", "solve", "*", 0 },
  { "sweeps/stages.csv", "solve", "*", 0 },
  { "sweeps/headings.csv", "solve", "*", 0 },
  { "sweeps/tuner.json", "solve" },
  { "nvidia/forms/nvprof-summary.csv", "solve", "*", 1 },
  { "nvidia/forms/nvprof-summary.txt", "solve" },
  { "nvidia/forms/nvprof-trace.txt", "solve" },
  { "nvidia/forms/nvprof-metrics.txt", "dram_use" },
  { "nvidia/forms/nsys-summary.csv", "solve", "*", 0 },
  { "nvidia/forms/nsys-stats.txt", "solve" },
  { "nvidia/forms/nsys-trace.csv", "solve", "*", 0 },
  { "nvidia/forms/ncu-long.csv", "solve", "*", 1 },
  { "nvidia/forms/ncu-wide.csv", "solve", "*", 0 },
  { "nvidia/forms/smi.csv", NULL, "*", 0 },
  { "nvidia/forms/smi-bare.csv", NULL, "*", -1 },
  { "power/watts.csv", NULL, "*", 0 },
  { "power/counter.csv", NULL, "*", 0 },
  { "power/amd-smi.csv", NULL, "*", 0 },
  { "power/dmon.txt" },
  { "power/amd-smi.txt" },
  { "power/rocm-smi.txt" },
  { "nvidia/synthetic", "scale", "*", 2 },
  { "rocprof-compute/before", "solve", "*", 0 },
  { "rocprof-compute/long", "solve", "*", 0 },
  { "rocprof/process", "solve", "*", 0 },
  { "rocprof/counter_collection.csv", "solve", "*", 0 },
  { "rocprof/kernel_stats.csv", "solve", "*", 0 },
  { "rocprof/results.csv", "solve", "*", 0 },
  { "call-trees/ranks.cali", "main" },
  { "call-trees/split.json", "main" },
  { "call-trees/literal.json", "tiny" },
  { "call-trees/graph.json", "solve" },
  { "call-trees/evented.json" },
  { "call-trees/timed.json" },
  { "call-trees/trace.json", "next" },
  { "call-trees/traces", "solve" },
  { "call-trees/paths.tau", "main" },
  { "call-trees/tau", "solve" },
  { "call-trees/shared.callgrind", "leaf" },
  { "call-trees/gprof.txt", "solve" },
  { "call-trees/mesh.pstats", .is_binary = TRUE },
  { "call-trees/hpctoolkit", .is_binary = TRUE },
  { "call-trees/stacks.folded", "main" },
  { "perf/stacks.txt", "solve" },
  { "perf/no-stacks.txt", "solve" },
  { NULL },
};

GnOpened *
gn_test_open_sample (GFile *file)
{
  g_autoptr (GnLoadOptions) options = gn_load_options_new ();
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  g_object_set (options, "panels", gn_test_fixture ("rocprof-compute/panels"), NULL);
  g_ptr_array_add (inputs, file);
  return gn_open (inputs, options, NULL, NULL, NULL, NULL);
}

static void
append_lines (GString *text, GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "%s\n", (char *) lines->pdata[i]);
}

char *
gn_test_dump_messages (GnOpened *opened)
{
  GString *text = g_string_new (NULL);

  append_lines (text, opened->errors);
  append_lines (text, opened->broken);
  append_lines (text, opened->warnings);
  for (guint i = 0; i < opened->runs->len; i++)
    append_lines (text, gn_run_get_warnings (opened->runs->pdata[i]));
  return g_string_free (text, FALSE);
}

char *
gn_test_dump_results (GnOpened *opened)
{
  static const char *const commands[] = {
    "tree",     "breakdown", "phases",   "sweep",  "power",  "kernels",
    "counters", "metrics",   "roofline", "limits", "memory",
  };
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GnRunSet) runs = gn_run_set_new (opened->runs);

  for (guint i = 0; i < opened->runs->len; i++)
    gn_run_set_pick (runs, i, "run");
  for (gsize i = 0; opened->runs->len > 0 && i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GnView) view = gn_views_create (commands[i]);
      g_autoptr (GnResult) result = NULL;

      if (gn_options_find (GN_OPTIONS (view), "long") != NULL)
        g_object_set (view, "long", TRUE, NULL);
      result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, NULL);
      if (result != NULL)
        g_assert_true (gn_result_write (result, GN_TABLE_CSV, NULL, NULL, stream, NULL, NULL));
    }
  g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
  return g_strdup (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)));
}

void
gn_test_add_for_samples (const char *prefix, GTestDataFunc func)
{
  for (const GnTestSample *sample = gn_test_samples; sample->path != NULL; sample++)
    {
      g_autofree char *path = g_strjoin ("/", prefix, sample->path, NULL);

      g_test_add_data_func (path, sample, func);
    }
}
