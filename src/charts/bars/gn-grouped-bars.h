/* Named rows of horizontal bars, with a bar for each series side by side. Where the rows do not all
 * fit, those with the longest bars are kept, in their order.
 * A bar's mark is { its row's item, its series }. The functions are only for whoever makes the
 * chart, and copy their texts.
 */

#pragma once

#include "charts/gn-chart.h"

typedef enum
{
  GN_BARS_AMOUNTS,
  GN_BARS_SHARES,  /* percentages, each in a track that ends at 100 */
  GN_BARS_CHANGES, /* signed percentages; a lone series is blue for less and orange for more */
} GnBarsKind;

#define GN_TYPE_GROUPED_BARS (gn_grouped_bars_get_type ())
G_DECLARE_FINAL_TYPE (GnGroupedBars, gn_grouped_bars, GN, GROUPED_BARS, GnChart)

/* @quantity: names the axis, with any unit */
GnGroupedBars *gn_grouped_bars_new (GnBarsKind kind, const char *quantity);

/* All series come before the first row. @style: its colour, as in the xy chart */
void gn_grouped_bars_add_series (GnGroupedBars *self, const char *name, guint style);
/* @values: one for each series; NaN has no bar. Returns: (transfer none): the row's tooltip,
 * titled @name, for the caller to fill */
GnTooltip *gn_grouped_bars_add_row (GnGroupedBars *self, guint32 item, const char *name,
                                    const double *values);
