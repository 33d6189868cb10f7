/* A figure as it is exported, laid out off the main thread, in which a click picks a target.
 * Signals: "drawn", when there is a new scene; "picked" (const GnTarget *, nullable).
 */

#pragma once

#include <gtk/gtk.h>

#include "app/figure/gn-vision.h"
#include "charts/gn-chart.h"
#include "charts/scene/gn-targets.h"

/* What a layout has found. */
typedef struct
{
  GnScene *scene;     /* without its text */
  char *needed_size;  /* (nullable): a value for "size", if the stated one is too small */
  GPtrArray *remarks; /* utf8: what could not be drawn as it was asked for */
} GnDrawing;

#define GN_TYPE_FIGURE_PREVIEW (gn_figure_preview_get_type ())
G_DECLARE_FINAL_TYPE (GnFigurePreview, gn_figure_preview, GN, FIGURE_PREVIEW, GtkWidget)

/* It follows the changes of @figure. Call it once. */
void gn_figure_preview_set_figure (GnFigurePreview *self, GnFigure *figure);
void gn_figure_preview_set_chart (GnFigurePreview *self, GnChart *chart);
void gn_figure_preview_set_vision (GnFigurePreview *self, GnVision vision);
/* Points out @target (nullable), also in later scenes. */
void gn_figure_preview_select (GnFigurePreview *self, const GnTarget *target);

/* Returns: (nullable): valid until "drawn" */
const GnDrawing *gn_figure_preview_get_drawing (GnFigurePreview *self);
