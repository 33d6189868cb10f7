#include "config.h"

#include "analysis/gpu/gn-roofs.h"

static const struct
{
  const char *measured;
  const char *count; /* the fact that says how many there are */
} levels[GN_N_LEVELS] = {
  { "HBMBw" },
  { "L2Bw", "total_l2_chan" },
  { "L1Bw", "cu_per_gpu" },
  { "LDSBw", "cu_per_gpu" },
};

static const char *const measured_peaks[GN_N_PRECISIONS][GN_N_PIPES] = {
  { "FP64Flops", "MFMAF64Flops" }, { "FP32Flops", "MFMAF32Flops" },
  { "FP16Flops", "MFMAF16Flops" }, { "BF16Flops", "MFMABF16Flops" },
  { "FP8Flops", "MFMAF8Flops" },   { "F6F4Flops", "MFMAF6F4Flops" },
  { "I8Ops", "MFMAI8Ops" },
};

static double
if_positive (double value)
{
  return value > 0 && isfinite (value) ? value : NAN;
}

static GnRoofs
get_measured_roofs (GnWorkload *workload, guint32 device)
{
  GnRoofs roofs = { 0 };
  double *narrowest = &roofs.peaks[GN_PIPE_MATRIX][GN_PRECISION_FP6_FP4];

  for (guint level = 0; level < GN_N_LEVELS; level++)
    {
      roofs.bandwidths[level] =
          if_positive (gn_workload_get_peak (workload, device, levels[level].measured));
      roofs.is_measured |= !isnan (roofs.bandwidths[level]);
    }
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      roofs.peaks[pipe][i] =
          if_positive (gn_workload_get_peak (workload, device, measured_peaks[i][pipe]));
  /* Some versions of the benchmark measure the two apart. */
  *narrowest = fmax (*narrowest,
                     if_positive (fmax (gn_workload_get_peak (workload, device, "MFMAF6Flops"),
                                        gn_workload_get_peak (workload, device, "MFMAF4Flops"))));
  return roofs;
}

static GnRoofs
get_theoretical_roofs (GnWorkload *workload)
{
  static const GnGpuArchitecture unknown = { NULL };
  const GnGpuArchitecture *known =
      gn_gpu_architecture_find (gn_workload_get_architecture (workload));
  const GnGpuArchitecture *gpu = known != NULL ? known : &unknown;
  double ghz = known != NULL ? gn_workload_get_number (workload, "max_sclk") / 1000 : NAN;
  double units = ghz * gn_workload_get_number (workload, "cu_per_gpu");
  double channels = ghz * gn_workload_get_number (workload, "total_l2_chan");
  GnRoofs roofs = { 0 };

  roofs.bandwidths[GN_LEVEL_HBM] = if_positive (gn_workload_get_number (workload, "hbm_bw"));
  roofs.bandwidths[GN_LEVEL_L2] = if_positive (gpu->l2_channel_bytes * channels);
  roofs.bandwidths[GN_LEVEL_L1] = if_positive (gpu->request_bytes * units);
  roofs.bandwidths[GN_LEVEL_LDS] = if_positive (
      GN_LDS_BANK_BYTES * gn_workload_get_number (workload, "lds_banks_per_cu") * units);
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint i = 0; i < GN_N_PRECISIONS; i++)
      roofs.peaks[pipe][i] = if_positive (gpu->operations[pipe][i] * units);
  return roofs;
}

GnRoofs
gn_roofs_of (GnWorkload *workload, guint32 device, gboolean may_be_measured)
{
  GnRoofs measured = get_measured_roofs (workload, device);
  GnRoofs roofs =
      may_be_measured && measured.is_measured ? measured : get_theoretical_roofs (workload);
  double *vector = roofs.peaks[GN_PIPE_VECTOR];

  /* Vector instructions are counted alike whatever their precision. */
  for (guint i = GN_PRECISION_FP64; i <= GN_PRECISION_FP16; i++)
    if (isnan (vector[i]))
      vector[i] = vector[GN_PRECISION_FP32];
  return roofs;
}

const char *
gn_roofs_find_missing_fact (GnWorkload *workload, GnMemoryLevel level)
{
  const char *needed[] = { level == GN_LEVEL_HBM ? "hbm_bw" : "max_sclk", levels[level].count };

  for (gsize i = 0; i < G_N_ELEMENTS (needed) && needed[i] != NULL; i++)
    if (isnan (if_positive (gn_workload_get_number (workload, needed[i]))))
      return needed[i];
  return NULL;
}
