#include "fuzz/gn-fuzz.h"

#include <glob.h>

const GnFuzzTarget gn_fuzz_targets[] = {
  { "tokens", gn_fuzz_tokens, "io/*.c",
    "call-trees/literal.json futile/time.yaml nvidia/forms/ncu-long.csv" },
  { "futile", gn_fuzz_profile, "readers/futile/*.c", "futile/*.yaml" },
  { "timemory", gn_fuzz_profile, "readers/timemory/*.c", "timemory/*.json timemory" },
  { "phases", gn_fuzz_profile, "readers/phases/*.c model/breakdown/gn-offload.c",
    "phases/*.csv phases/logs phases/logs/res_64/*" },
  { "sweep-folder", gn_fuzz_profile, "readers/sweep/gn-sweep-folder.c readers/*/gn-gpu*",
    "sweeps/raw" },
  { "sweep-files", gn_fuzz_profile,
    "readers/sweep/gn-sweep* readers/sweep/gn-column* readers/sweep/gn-t* "
    "readers/sweep/gn-kernel-tuner.c",
    "sweeps/*.csv sweeps/*.json" },
  { "nvidia", gn_fuzz_profile, "readers/*/gn-gpu* readers/nvidia/gn-nvidia.c",
    "nvidia/*/* nvidia/synthetic" },
  { "power", gn_fuzz_profile, "readers/power/*.c model/energy/gn-power*",
    "power/*.csv power/*.txt" },
  { "workload", gn_fuzz_profile, "readers/rocprof/*.c analysis/gpu/gn-workload-scope.c",
    "rocprof-compute/before rocprof-compute/long rocprof-compute/results "
    "rocprof-compute/processes" },
  { "rocprof", gn_fuzz_profile, "readers/rocprof-trace/*.c", "rocprof/process rocprof/*.csv" },
  { "caliper", gn_fuzz_profile, "readers/caliper/*.c",
    "call-trees/ranks.cali call-trees/split.json" },
  { "hatchet", gn_fuzz_profile, "readers/hatchet/*.c",
    "call-trees/literal.json call-trees/graph.json" },
  { "speedscope", gn_fuzz_profile, "readers/stacks/gn-speedscope*.c",
    "call-trees/evented.json call-trees/timed.json" },
  { "chrome-trace", gn_fuzz_profile, "readers/trace/*.c",
    "call-trees/trace.json call-trees/traces call-trees/gpu-trace.json" },
  { "rocpd", gn_fuzz_profile, "readers/rocpd/*.c io/gn-database*.c",
    "databases/ranks databases/ranks/*" },
  { "nsys", gn_fuzz_profile, "readers/nsys/*.c io/gn-database*.c", "databases/*.sqlite" },
  { "tau", gn_fuzz_profile, "readers/tau/gn-tau.c", "call-trees/paths.tau call-trees/tau" },
  { "cube", gn_fuzz_archive, "readers/cube/*.c", "call-trees/cube" },
  { "callgrind", gn_fuzz_profile, "readers/callgrind/*.c model/tree/gn-call-cycles.c",
    "call-trees/shared.callgrind call-trees/parts" },
  { "gprof", gn_fuzz_profile, "readers/graphs/gn-gprof*.c", "call-trees/gprof.txt" },
  { "pstats", gn_fuzz_profile, "readers/graphs/gn-pstats.c io/parsers/gn-marshal.c",
    "call-trees/mesh.pstats" },
  { "hpctoolkit", gn_fuzz_profile, "readers/hpctoolkit/*.c", "call-trees/hpctoolkit" },
  { "folded", gn_fuzz_profile, "readers/stacks/gn-folded.c", "call-trees/stacks.folded" },
  { "timings", gn_fuzz_profile, "readers/timings/*.c", "timings/*.csv" },
  { "perf", gn_fuzz_profile, "readers/perf/*.c", "perf/*.txt" },
  { "analysis", gn_fuzz_analysis, "document/gn-document-file.c readers/gn-load-options.c",
    "analysis/*.gnomon" },
  { "formula", gn_fuzz_formula, "analysis/formula/*.c", "" },
  { "arguments", gn_fuzz_arguments,
    "analysis/tree/gn-pattern.c charts/gn-figure.c model/gn-format.c", "" },
  { NULL },
};

GStrv
gn_fuzz_expand (const char *folder, const char *patterns)
{
  g_auto (GStrv) words = g_strsplit (patterns, " ", -1);
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *pattern = g_build_filename (folder, words[i], NULL);
      glob_t found;

      if (glob (pattern, 0, NULL, &found) != 0)
        g_error ("Nothing matches %s", pattern);
      for (gsize j = 0; j < found.gl_pathc; j++)
        g_ptr_array_add (paths, g_strdup (found.gl_pathv[j]));
      globfree (&found);
    }
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

GPtrArray *
gn_fuzz_load_seeds (const GnFuzzTarget *target, const char *fixtures)
{
  g_auto (GStrv) paths = gn_fuzz_expand (fixtures, target->seeds);
  g_autofree char *own = g_build_filename (fixtures, "fuzz", target->name, NULL);
  GPtrArray *seeds =
      g_file_test (own, G_FILE_TEST_IS_DIR) ? gn_test_files_load (own) : gn_test_files_new ();

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) files = gn_test_files_load (paths[i]);
      g_autoptr (GString) pack = gn_fuzz_pack (files);
      g_autofree char *basename = g_path_get_basename (paths[i]);
      g_autofree char *name = g_strdup_printf ("%u-%s", i, basename);
      const GString *seed = g_file_test (paths[i], G_FILE_TEST_IS_DIR)
                                ? pack
                                : ((GnTestFile *) files->pdata[0])->contents;

      gn_test_files_add (seeds, name, seed->str, seed->len);
      if (target->run == gn_fuzz_archive)
        {
          g_autoptr (GString) tar = gn_test_files_to_tar (files);

          gn_test_files_add (seeds, "archive", tar->str, tar->len);
        }
    }
  return seeds;
}
