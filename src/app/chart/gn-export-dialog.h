/* Dresses a figure, with a preview, and asks where to put it.
 * Signal: "export" (const GnQuestion *, GnFigure *, GFile *), just before it closes.
 */

#pragma once

#include <adwaita.h>

#include "app/gn-question.h"

#define GN_TYPE_EXPORT_DIALOG (gn_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (GnExportDialog, gn_export_dialog, GN, EXPORT_DIALOG, AdwWindow)

/* @question, @figure: (transfer full) */
GnExportDialog *gn_export_dialog_new (GtkWindow *parent, GnQuestion *question, GnFigure *figure);
