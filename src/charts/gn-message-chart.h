/* Stands in for a chart that has nothing to draw, and says why. */

#pragma once

#include "charts/gn-chart.h"

#define GN_TYPE_MESSAGE_CHART (gn_message_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnMessageChart, gn_message_chart, GN, MESSAGE_CHART, GnChart)

GnChart *gn_message_chart_new (const char *text);
