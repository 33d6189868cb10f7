/* Dresses a figure, with a preview, saves it by name and exports it. Its edits go into the document
 * as they are made, so it has nothing to cancel.
 * It uses the action "win.save-analysis". Signal: "saved" (GnSavedFigure *).
 */

#pragma once

#include <adwaita.h>

#include "app/pages/gn-page.h"
#include "document/gn-document-figures.h"
#include "document/gn-history.h"

#define GN_TYPE_FIGURE_EDITOR (gn_figure_editor_get_type ())
G_DECLARE_FINAL_TYPE (GnFigureEditor, gn_figure_editor, GN, FIGURE_EDITOR, AdwWindow)

/* Edits the figure of @page, which has a chart. @saved: (nullable): the one that it came from */
GnFigureEditor *gn_figure_editor_new_for_page (GtkWindow *parent, GnHistory *history, GnPage *page,
                                               GnSavedFigure *saved);
/* Edits the saved @sheet itself. */
GnFigureEditor *gn_figure_editor_new_for_sheet (GtkWindow *parent, GnHistory *history,
                                                GnDocument *document, GnSavedFigure *sheet);
