/* A ranking: horizontal bars, each with its name before it and its value at its end.
 * It shows the first bars that fit, and says how many of how many those are.
 */

#pragma once

#include "charts/gn-chart.h"

/* No canvas shows more, so a caller need not add more. */
#define GN_BAR_CHART_MAX_BARS 200

#define GN_TYPE_BAR_CHART (gn_bar_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnBarChart, gn_bar_chart, GN, BAR_CHART, GnChart)

/* @quantity: names the axis, without its unit: "Self time". @unit, @digits: as in gn-format.h
 * @n_total: the length of the whole ranking, of which the bars to be added are the first */
GnBarChart *gn_bar_chart_new (const char *quantity, const char *unit, guint digits, guint n_total);

/* Adds a bar below the others; only for whoever makes the chart.
 * Returns: (transfer none): its tooltip, titled @name and with no rows, for the caller to fill.
 * One left empty shows the value. */
GnTooltip *gn_bar_chart_add (GnBarChart *self, GnMark mark, const char *name, double value);
