/* Headings, text and figures, which flow onto A4 pages. The functions copy their texts. */

#pragma once

#include "charts/gn-chart.h"

#define GN_PRINTOUT_WIDTH 595.0
#define GN_PRINTOUT_HEIGHT 842.0

#define GN_TYPE_PRINTOUT (gn_printout_get_type ())
G_DECLARE_FINAL_TYPE (GnPrintout, gn_printout, GN, PRINTOUT, GObject)

GnPrintout *gn_printout_new (const char *title);
const char *gn_printout_get_title (GnPrintout *self);

void gn_printout_add_heading (GnPrintout *self, const char *text);
/* @term: (nullable): stands in a column of its own before the text */
void gn_printout_add_text (GnPrintout *self, const char *term, const char *text);
/* A heading and its figure stay on one page. */
void gn_printout_add_figure (GnPrintout *self, const char *heading, GnChart *chart);

/* Shows each page on @cr, which is that of a PDF surface. */
void gn_printout_paint (GnPrintout *self, cairo_t *cr);
