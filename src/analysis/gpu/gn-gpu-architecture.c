#include "config.h"

#include "analysis/gpu/gn-gpu-architecture.h"

/* The L2 of gfx90a is as in AMD's white paper on CDNA 2. Their panels of version 3.0 have half
 * that, which their own benchmark exceeds. */
static const GnGpuArchitecture architectures[] = {
  { "gfx908", 64, 64 },
  { "gfx90a", 64, 128, { { 128, 128 }, { 256, 256, 1024, 1024, 0, 0, 1024 } }, TRUE },
  {
      .prefix = "gfx94",
      .request_bytes = 128,
      .l2_channel_bytes = 128,
      .operations = { { 128, 128 }, { 256, 256, 2048, 2048, 4096, 0, 4096 } },
      .counts_matrix_work = TRUE,
      .has_dual_issue = TRUE,
      .has_infinity_cache = TRUE,
  },
  {
      .prefix = "gfx950",
      .request_bytes = 128,
      .l2_channel_bytes = 128,
      .operations = { { 128, 128 }, { 128, 256, 4096, 4096, 8192, 16384, 8192 } },
      .counts_matrix_work = TRUE,
      .has_dual_issue = TRUE,
      .has_infinity_cache = TRUE,
      .counts_reads_by_size = TRUE,
  },
};

const GnGpuArchitecture *
gn_gpu_architecture_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_str_has_prefix (name, architectures[i].prefix))
      return &architectures[i];
  return NULL;
}

const char *
gn_memory_level_get_name (GnMemoryLevel level, GnVendor vendor)
{
  static const char *const names[GN_N_VENDORS][GN_N_LEVELS] = {
    { "HBM", "L2", "L1", "LDS" },
    { "DRAM", "L2", "L1", "Shared" },
  };

  return names[vendor][level];
}

const char *
gn_precision_get_name (GnPrecision precision)
{
  static const char *const names[GN_N_PRECISIONS] = {
    "FP64", "FP32", "FP16", "BF16", "FP8", "FP6/FP4", "INT8",
  };

  return names[precision];
}
