/* Asks where figures go, and writes them there. @dialog is transient for a window of the
 * application, which tells how that ended. It is closed once the writing starts.
 */

#pragma once

#include <gtk/gtk.h>

#include "document/gn-document-figures.h"

/* Exports @chart with the name, style and formats of @figure. One format goes through a save
 * dialog. Several need a folder, as a portal lets a program write only what the user chose. */
void gn_export_drawn_figure (GtkWindow *dialog, GnDocument *document, GnSavedFigure *figure,
                             GnChart *chart);

/* Exports all the saved figures of @document into a folder. */
void gn_export_saved_figures (GtkWindow *dialog, GnDocument *document);
