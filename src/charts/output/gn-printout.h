/* Headings, text and figures, which flow onto A4 pages. The functions copy their texts. */

#pragma once

#include "charts/gn-chart.h"

#define GN_DOCUMENT_WIDTH 595.0
#define GN_DOCUMENT_HEIGHT 842.0

#define GN_TYPE_DOCUMENT (gn_document_get_type ())
G_DECLARE_FINAL_TYPE (GnDocument, gn_document, GN, DOCUMENT, GObject)

GnDocument *gn_document_new (const char *title);
const char *gn_document_get_title (GnDocument *self);

void gn_document_add_heading (GnDocument *self, const char *text);
/* @term: (nullable): stands in a column of its own before the text */
void gn_document_add_text (GnDocument *self, const char *term, const char *text);
/* A heading and its figure stay on one page. */
void gn_document_add_figure (GnDocument *self, const char *heading, GnChart *chart);

/* Shows each page on @cr, which is that of a PDF surface. */
void gn_document_paint (GnDocument *self, cairo_t *cr);
