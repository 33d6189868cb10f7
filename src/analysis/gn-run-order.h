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
