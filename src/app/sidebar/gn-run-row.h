/* One line of the sidebar: a run with its tick, or the heading of a file that holds several. */

#pragma once

#include <gtk/gtk.h>

#include "document/gn-document.h"

#define GN_TYPE_RUN_ROW (gn_run_row_get_type ())
G_DECLARE_FINAL_TYPE (GnRunRow, gn_run_row, GN, RUN_ROW, GtkBox)

GtkWidget *gn_run_row_new (GnDocument *document);

void gn_run_row_show_heading (GnRunRow *self, const GnRunEntry *entry);
/* @grouped: the row stands under its file's heading */
void gn_run_row_show_run (GnRunRow *self, const GnRunEntry *entry, gboolean grouped);

/* Makes its run the current one, and offers what can be done with it. */
void gn_run_row_pop_up_menu (GnRunRow *self, double x, double y);
