/* What the kinds of AMD GPU can do in a cycle, and the terms in which that is said of any GPU. */

#pragma once

#include "model/gpu/gn-workload.h"

/* What a bank of the local data share serves in a cycle. */
#define GN_LDS_BANK_BYTES 4

typedef enum
{
  GN_LEVEL_HBM,
  GN_LEVEL_L2,
  GN_LEVEL_L1,
  GN_LEVEL_LDS,
  GN_N_LEVELS,
} GnMemoryLevel;

typedef enum
{
  GN_PRECISION_FP64,
  GN_PRECISION_FP32,
  GN_PRECISION_FP16,
  GN_PRECISION_BF16,
  GN_PRECISION_FP8,
  GN_PRECISION_FP6_FP4, /* one counter counts both, and they have one peak */
  GN_PRECISION_INT8,
  GN_N_PRECISIONS,
} GnPrecision;

typedef enum
{
  GN_PIPE_VECTOR,
  GN_PIPE_MATRIX,
  GN_N_PIPES,
} GnPipe;

/* The pipes, and then the levels of memory. For NVIDIA, the first is the whole of an SM: its
 * busiest pipe. */
typedef enum
{
  GN_RESOURCE_VECTOR,
  GN_RESOURCE_MATRIX,
  GN_RESOURCE_MEMORY,
  GN_RESOURCE_L2,
  GN_RESOURCE_L1,
  GN_RESOURCE_LDS,
  GN_N_RESOURCES,
} GnResource;

typedef struct
{
  const char *prefix;      /* of its name */
  double request_bytes;    /* of a request to L1 or L2; an L1 serves one in a cycle */
  double l2_channel_bytes; /* in a cycle */
  double operations[GN_N_PIPES][GN_N_PRECISIONS]; /* of a compute unit in a cycle; 0 for none */
  gboolean counts_matrix_work;
  gboolean has_dual_issue;     /* so its vector units can be busy for up to 200% of the time */
  gboolean has_infinity_cache; /* whose hits are counted as traffic to memory */
  gboolean counts_reads_by_size;
} GnGpuArchitecture;

/* @name: such as "gfx90a". Returns: (nullable) */
const GnGpuArchitecture *gn_gpu_architecture_find (const char *name);

/* Returns: "HBM", "FP64" and so on */
const char *gn_memory_level_get_name (GnMemoryLevel level, GnVendor vendor);
const char *gn_precision_get_name (GnPrecision precision);
