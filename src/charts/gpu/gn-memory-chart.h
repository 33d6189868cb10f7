/* The memory of a GPU as a diagram: a box for each unit, and between them arrows that are as wide
 * as their traffic and colored by its share of the peak. It runs from left to right, or where the
 * canvas is narrow from top to bottom. A unit and the arrows to it have the mark { unit, GN_NONE }.
 */

#pragma once

#include "charts/gn-chart.h"

typedef enum
{
  GN_UNIT_CORES,
  GN_UNIT_LDS,
  GN_UNIT_L1,
  GN_UNIT_L2,
  GN_UNIT_MEMORY,
  GN_N_UNITS,
} GnMemoryUnit;

#define GN_UNIT_FACTS 3

/* A number in words, and how it differs from the baseline's. */
typedef struct
{
  const char *text;   /* NULL for none */
  const char *change; /* nullable */
  double direction;   /* whose sign colors that */
} GnReading;

typedef enum
{
  GN_FLOW_READ, /* towards the cores */
  GN_FLOW_WRITTEN,
  GN_FLOW_BOTH,
} GnFlowKind;

typedef struct
{
  GnFlowKind kind;
  double rate;         /* in any one unit; NaN if it is not known */
  const char *caption; /* NULL for an arrow without a label */
  GnReading reading;
} GnFlow;

typedef struct
{
  const char *name; /* NULL leaves the unit out; only the LDS can be */
  GnReading facts[GN_UNIT_FACTS];
  gboolean is_limit;

  /* Between it and the unit before it. */
  guint n_flows;
  GnFlow flows[2];
  double percent; /* of the peak, or NaN */
} GnUnitBox;

#define GN_TYPE_MEMORY_CHART (gn_memory_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnMemoryChart, gn_memory_chart, GN, MEMORY_CHART, GnChart)

GnMemoryChart *gn_memory_chart_new (void);
/* Call it once for each unit. Copies @box. Returns: (transfer none): its tooltip, to be filled in
 */
GnTooltip *gn_memory_chart_set_unit (GnMemoryChart *self, GnMemoryUnit unit, const GnUnitBox *box);
