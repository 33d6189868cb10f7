/* A page: a view's controls, its chart and its table. It asks the view again, off the main thread,
 * whenever the options or the runs change, but only while it is on screen.
 * Properties: "document" and "view", set at construction, and "result".
 * Signal: "follow-link" (const GnLink *).
 */

#pragma once

#include <adwaita.h>

#include "app/chart/gn-chart-view.h"
#include "app/gn-question.h"
#include "app/options/gn-option-bar.h"
#include "app/table/gn-table-view.h"
#include "document/gn-document.h"

#define GN_TYPE_PAGE (gn_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnPage, gn_page, GN, PAGE, GtkWidget)

/* By default a mark's item is a row of the table, and selecting one selects the other. */
struct _GnPageClass
{
  GtkWidgetClass parent_class;

  gboolean has_table_beside; /* suits a round chart; otherwise only a very wide page has */

  /* @result: (nullable): NULL when there is nothing to show */
  void (*show_result) (GnPage *self, GnResult *result);
  /* Optional. Returns: TRUE if the page follows a change of @option without a new result */
  gboolean (*follow_option) (GnPage *self, const char *option);
  /* Returns: (transfer full): the question whose table is on screen */
  GnQuestion *(*ask_table) (GnPage *self);

  void (*mark_selected) (GnPage *self, GnMark mark);
  void (*row_selected) (GnPage *self, guint32 row);
  /* By default these follow the view's links. */
  void (*mark_activated) (GnPage *self, GnMark mark);
  void (*row_activated) (GnPage *self, guint32 row);
  void (*secondary) (GnPage *self, GnMark mark, double x, double y);
  void (*back) (GnPage *self);
  void (*reset) (GnPage *self);
};

/* Starts to compute for a page that is about to be shown. */
void gn_page_prepare (GnPage *self);

GnView *gn_page_get_view (GnPage *self);
GnDocument *gn_page_get_document (GnPage *self);
/* Returns: (transfer none) (nullable) */
GnResult *gn_page_get_result (GnPage *self);

/* Return (transfer full) the question whose chart, or table, is on screen, for an export. */
GnQuestion *gn_page_ask_chart (GnPage *self);
GnQuestion *gn_page_ask_table (GnPage *self);

/* How the user has zoomed the chart, and dressed it for an export. */
GnFigure *gn_page_get_figure (GnPage *self);
/* Returns: (transfer full): that as it is exported: with only the zoom that is in force and, until
 * the user dresses it, in the style of the last export */
GnFigure *gn_page_create_figure (GnPage *self);
/* Whether its result is that of the document as it is now. */
gboolean gn_page_is_up_to_date (GnPage *self);
GnOptionBar *gn_page_get_option_bar (GnPage *self);

/* For subclasses. */
/* Replaces that of the result, until the next. @text: (nullable) */
void gn_page_set_headline (GnPage *self, const char *text);
/* Sets an option of the view, with no more digits than @precision calls for. */
void gn_page_set_seconds (GnPage *self, const char *option, double seconds, double precision);
/* Puts the table below the chart even where the class would put it beside. */
void gn_page_set_wants_width (GnPage *self, gboolean wants_width);
/* Takes room from the chart for that many columns, which the user has asked for. */
void gn_page_widen_table (GnPage *self, guint n_columns);
GnChartView *gn_page_get_chart_view (GnPage *self);
GnTableView *gn_page_get_table_view (GnPage *self);
/* The boxes that hold those two, for more widgets above or below them. */
GtkBox *gn_page_get_chart_box (GnPage *self);
GtkBox *gn_page_get_table_box (GnPage *self);
