/* The orders in which runs can be listed. */

#pragma once

#include "model/gn-run-set.h"

typedef enum
{
  GN_RUN_ORDER_OPENED,
  GN_RUN_ORDER_CORES,
  GN_RUN_ORDER_PAYLOAD,
} GnRunOrder;

/* @numbers: (element-type guint): of open @runs. Those that lack what they are sorted by go last,
 * and equal ones keep their order. */
void gn_sort_runs (GArray *numbers, GnRunSet *runs, GnRunOrder order);

/* Why the first of some runs is the one that the others are compared with. */
typedef enum
{
  GN_BASE_STATED, /* by the user */
  GN_BASE_EARLIEST,
  GN_BASE_UNKNOWN, /* it only happens to be listed first */
} GnBaseReason;

/* Orders @entries (element-type GnRunEntry), which are among @runs, for a comparison: by their
 * dates if all have one and the user has not given an order, and with the baseline first. */
GnBaseReason gn_order_for_comparison (GPtrArray *entries, GnRunSet *runs);

/* Returns: like strcmp(), by their recorded dates; 0 unless both have one */
int gn_run_compare_dates (GnRun *a, GnRun *b);
