#pragma once

#include "app/figure/gn-figure-editor.h"
#include "app/figure/gn-figure-preview.h"
#include "app/figure/gn-setting-form.h"
#include "app/figure/gn-target-panel.h"

struct _GnFigureEditor
{
  AdwWindow parent_instance;

  AdwWindowTitle *window_title;
  GtkWidget *save_button, *export_button;
  GtkStack *preview_stack;
  GnFigurePreview *preview;
  AdwStatusPage *failure;
  GtkWidget *warning_bar, *fit_button;
  GtkLabel *warning, *summary;
  GtkDropDown *vision;
  GtkBox *format_box; /* a toggle for each GnImageFormat */
  GtkStack *side_stack;
  AdwBin *form_bin;
  GnSettingForm *form; /* (nullable): until the first scene */
  GnTargetPanel *targets;

  GnDocument *document;
  GnHistory *history;
  GnPage *page;         /* NULL for a sheet */
  GnQuestion *question; /* likewise */
  char *name;           /* (nullable): that of the saved figure */

  /* What the controls edit. It has what a page takes over from the last export, and follows every
   * key, which the history must not. */
  GnFigure *figure;
  GnImageFormats formats;
  guint keep_source;
  gboolean is_loading;
  guint n_undoable, n_redoable; /* the steps that were made in here */

  GCancellable *task;
  GnChart *chart;  /* nullable */
  GnView *fitting; /* (nullable): see GnSavedFigure */
};

/* In gn-figure-editor-document.c: how the figure gets from the document and back into it. */
void gn_figure_editor_class_init_document (GtkWidgetClass *widget_class);
void gn_figure_editor_start (GnFigureEditor *self);
/* Keeps a change once the user pauses. */
void gn_figure_editor_keep_soon (GnFigureEditor *self);
/* Makes what is waiting a step of the history. */
void gn_figure_editor_keep (GnFigureEditor *self);
/* Returns: whether the saved figure lacks changes, so that the user has been asked about them */
gboolean gn_figure_editor_ask_to_update (GnFigureEditor *self);

/* In gn-figure-editor.c. */
void gn_figure_editor_show_chart (GnFigureEditor *self, GnChart *chart);
void gn_figure_editor_show_failure (GnFigureEditor *self, const GError *error);
/* Follows a change of the name or of the formats. */
void gn_figure_editor_show_files (GnFigureEditor *self);
/* Takes over what is still being typed. Returns: FALSE if that does not do */
gboolean gn_figure_editor_commit (GnFigureEditor *self);
