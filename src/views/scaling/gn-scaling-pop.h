/* The POP efficiencies of the runs of a scaling study, as a table and a chart. */

#pragma once

#include "charts/gn-chart.h"
#include "views/scaling/gn-scaling-table.h"

/* Both return (transfer full). The items of the chart are the rows of the table. */
GnTable *gn_scaling_pop_make_table (const GnScalingStudy *study, GArray *pops);
GnChart *gn_scaling_pop_make_chart (const GnScalingStudy *study, GArray *pops);
