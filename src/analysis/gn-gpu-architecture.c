#include "config.h"

#include "analysis/gn-gpu-architecture.h"

/* The L2 of gfx90a is as in AMD's white paper on CDNA 2. Their panels of version 3.0 have half
 * that, which their own benchmark exceeds. */
static const GnGpuArchitecture architectures[] = {
  { "gfx908", 64, 64 },
  { "gfx90a", 64, 128, { { 128, 128 }, { 256, 256, 1024, 1024, 0, 1024 } }, TRUE },
  { "gfx94", 128, 128, { { 128, 128 }, { 256, 256, 2048, 2048, 4096, 4096 } }, TRUE, TRUE, TRUE },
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
gn_memory_level_get_name (GnMemoryLevel level)
{
  static const char *const names[GN_N_LEVELS] = { "HBM", "L2", "L1", "LDS" };

  return names[level];
}

const char *
gn_precision_get_name (GnPrecision precision)
{
  static const char *const names[GN_N_PRECISIONS] = {
    "FP64", "FP32", "FP16", "BF16", "FP8", "INT8",
  };

  return names[precision];
}
