/* Upright stacked bars, and a line over them on a second axis.
 *
 * A segment's mark is { its item, its series }, and a legend entry's { GN_NONE, the series }. The
 * line is the group after the last series. It has no tooltips of its own.
 * The functions copy their texts.
 */

#pragma once

#include "charts/gn-chart.h"
#include "charts/gn-palette.h"

/* Styles below GN_PALETTE_SIZE are plain colours, and the others hatched. */
#define GN_STACK_N_STYLES (4 * GN_PALETTE_SIZE)
#define GN_STACK_GREY GN_NONE

#define GN_TYPE_STACK_CHART (gn_stack_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnStackChart, gn_stack_chart, GN, STACK_CHART, GnChart)

/* @x_quantity: (nullable) */
GnStackChart *gn_stack_chart_new (const char *x_quantity, const char *quantity, const char *unit,
                                  guint digits);

/* Series and bars count from 0. One that @is_off is only in the legend, and only on screen. */
void gn_stack_chart_add_series (GnStackChart *self, const char *name, guint style, gboolean is_off);
/* @line_value: NaN if the line has no point there.
 * @line: which line that point is on, from 0; with GN_NONE it stands alone */
void gn_stack_chart_add_bar (GnStackChart *self, const char *name, double line_value, guint line);
/* Add them bar by bar, from the bottom up. A line's point has the item of its bar's first. */
void gn_stack_chart_add_segment (GnStackChart *self, guint bar, GnMark mark, double value);

/* Turns the line on. */
void gn_stack_chart_set_line (GnStackChart *self, const char *quantity, const char *unit);
