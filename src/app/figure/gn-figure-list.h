/* A dialog that lists the saved figures: to open, rename, delete and export them, and to put some
 * on a sheet. It uses the actions "win.open-figure", "win.edit-figure", "win.undo" and "win.redo".
 */

#pragma once

#include <adwaita.h>

#include "document/gn-document-figures.h"

#define GN_TYPE_FIGURE_LIST (gn_figure_list_get_type ())
G_DECLARE_FINAL_TYPE (GnFigureList, gn_figure_list, GN, FIGURE_LIST, AdwWindow)

GnFigureList *gn_figure_list_new (GtkWindow *parent, GnDocument *document);
