/* The GPUs of one power log together. Each of them is a run of its own as well. */

#pragma once

#include "model/energy/gn-power-trace.h"

#define GN_TYPE_POWER_LOG (gn_power_log_get_type ())
G_DECLARE_FINAL_TYPE (GnPowerLog, gn_power_log, GN, POWER_LOG, GnPart)

/* Whether the log says of all @traces (element-type GnPowerTrace) that they are of GPUs. */
gboolean gn_power_are_gpus (GPtrArray *traces);

/* @traces: (transfer none) (element-type GnPowerTrace): whole ones, on one time axis */
GnPowerLog *gn_power_log_new (GPtrArray *traces);

/* Returns: (transfer none) (element-type GnPowerTrace) */
GPtrArray *gn_power_log_get_traces (GnPowerLog *self);

/* Returns: (transfer none) (nullable) */
static inline GnPowerLog *
gn_run_get_power_log (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_POWER_LOG);
}

/* Returns: (transfer full) (element-type GnPowerTrace) (nullable): those of its log, or its own */
GPtrArray *gn_run_list_power_traces (GnRun *run);
