/* The figures that a document keeps by name. Two names count as one if their files would.
 * A change emits "figures-changed".
 */

#pragma once

#include "document/gn-document.h"
#include "document/gn-saved-figure.h"

/* Returns: (transfer none) (element-type GnSavedFigure): valid until the next change */
GPtrArray *gn_document_get_saved_figures (GnDocument *self);
/* Returns: (transfer none) (nullable) */
GnSavedFigure *gn_document_find_figure (GnDocument *self, const char *name);

/* Adds @figure, or puts it in place of the one of its name. */
void gn_document_save_figure (GnDocument *self, GnSavedFigure *figure);
/* Sheets follow. Returns: FALSE if there is no such figure, or another has @new_name */
gboolean gn_document_rename_figure (GnDocument *self, const char *name, const char *new_name);
/* A sheet that holds it fails from then on, rather than become another figure. */
void gn_document_delete_figure (GnDocument *self, const char *name);

/* The rest blocks, so a window calls it on a copy, off its main thread. */

/* Shows the view of @figure, which is no sheet, with its options, runs, zoom and style. Fails, and
 * may have done half of that, if one of its runs is gone. In gn-figure-opening.c. */
gboolean gn_document_open_figure (GnDocument *self, GnSavedFigure *figure, GError **error);

/* Makes the chart of @figure from the runs as they are now. It fails if a run is gone, or an option
 * no longer fits. In gn-figure-drawing.c, as is the next.
 * @notes: (nullable) (element-type utf8): gains what the user should know of it
 * Returns: (transfer full) */
GnChart *gn_document_draw_figure (GnDocument *self, GnSavedFigure *figure, GPtrArray *notes,
                                  GCancellable *cancellable, GError **error);

/* Writes it into @folder, which is made if need be, in each of its formats. No source is replaced.
 */
gboolean gn_document_write_figure (GnDocument *self, GnSavedFigure *figure, GFile *folder,
                                   GPtrArray *notes, GError **error);

/* Returns: (transfer full) (element-type GFile): what a figure of that @name is written to */
GPtrArray *gn_list_figure_files (const char *name, GnImageFormats formats, GFile *folder);
