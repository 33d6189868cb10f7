/* The payload sizes of an offload to an accelerator. Such a run has a breakdown with
 * a size and one stage, whose shares are the phases.
 */

#pragma once

#include "model/breakdown/gn-breakdown.h"

/* The first cell of final_stat.csv. */
#define GN_FINAL_STAT_CORNER "I/O datasize"

/* Returns: the run's payload in bytes, or 0 */
guint64 gn_run_get_payload (GnRun *run);
/* Sorts a GPtrArray of runs by that. */
int gn_compare_payloads (gconstpointer a, gconstpointer b);

/* Reads "64", "512k" or "2g", in steps of 1024. Returns: the bytes, or 0 if @label is no size */
guint64 gn_payload_parse (const char *label);
/* Both are exact, and return a new string: "512k" and "512 KiB". */
char *gn_payload_to_label (guint64 bytes);
char *gn_payload_format (guint64 bytes);
