/* Several figures as one, in a grid and with a letter each. Each keeps its own dress. The figure of
 * the sheet gives the size, the font, the theme, a title for all, and "columns".
 */

#pragma once

#include "charts/gn-chart.h"

#define GN_SHEET_USUAL_COLUMNS 2

#define GN_TYPE_SHEET (gn_sheet_get_type ())
G_DECLARE_FINAL_TYPE (GnSheet, gn_sheet, GN, SHEET, GnChart)

GnSheet *gn_sheet_new (void);
/* Keeps @chart, and a copy of @figure. */
void gn_sheet_add (GnSheet *self, GnChart *chart, GnFigure *figure);
