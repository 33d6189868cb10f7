/* Upright stacked bars, and a line over them on a second axis.
 *
 * A segment's mark is { its item, its series }, and a legend entry's { GN_NONE, the series }. The
 * line is the group after the last series, and the lanes are those after that. Only they have
 * tooltips of their own. A figure gathers the series that are
 * too thin to see. The functions copy their texts.
 */

#pragma once

#include "charts/gn-chart.h"
#include "charts/gn-palette.h"

/* Styles below GN_PALETTE_SIZE are plain colours, and the others hatched. */
#define GN_STACK_N_STYLES (4 * GN_PALETTE_SIZE)
#define GN_STACK_GREY GN_NONE

typedef enum
{
  GN_STACK_STACKED,
  GN_STACK_TOTALS, /* each bar is of one piece, in the colour of its lane */
  GN_STACK_PARTS,  /* the segments of a bar stand side by side; there are no lanes */
} GnStackForm;

#define GN_TYPE_STACK_CHART (gn_stack_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnStackChart, gn_stack_chart, GN, STACK_CHART, GnChart)

/* @x_quantity: (nullable) */
GnStackChart *gn_stack_chart_new (const char *x_quantity, const char *quantity, const char *unit,
                                  guint digits);

void gn_stack_chart_set_form (GnStackChart *self, GnStackForm form);

/* Series and bars count from 0. One that @is_off is only in the legend, and only on screen. */
void gn_stack_chart_add_series (GnStackChart *self, const char *name, guint style, gboolean is_off);
/* The heaviest series lies at the bottom. Those of equal weight stay as they were added. */
void gn_stack_chart_weigh_series (GnStackChart *self, guint series, double weight);
/* @line_value: NaN if the line has no point there.
 * @line: which line that point is on, from 0; with GN_NONE it stands alone */
void gn_stack_chart_add_bar (GnStackChart *self, const char *name, double line_value, guint line);

/* For grouped bars, in place of that: each slot of the x axis has room for a bar of each lane. */
void gn_stack_chart_add_slot (GnStackChart *self, const char *name);
void gn_stack_chart_add_lane (GnStackChart *self, const char *name);
void gn_stack_chart_place_bar (GnStackChart *self, guint slot, guint lane);

/* Add them bar by bar. A line's point has the item of its bar's first. */
void gn_stack_chart_add_segment (GnStackChart *self, guint bar, GnMark mark, double value);
/* What to write as the total of @bar, where the sum of its rounded segments would be off. */
void gn_stack_chart_set_total (GnStackChart *self, guint bar, double total);
/* Gives @bar an error bar of @reach either way or, unless @item is GN_NONE, its latest segment. */
void gn_stack_chart_set_error (GnStackChart *self, guint bar, guint32 item, double reach);
void gn_stack_chart_name_errors (GnStackChart *self, const char *name);

/* Turns the line on. */
void gn_stack_chart_set_line (GnStackChart *self, const char *quantity, const char *unit);
