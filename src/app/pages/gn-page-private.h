#pragma once

#include "app/chart/gn-hover-card.h"
#include "app/pages/gn-page.h"

typedef struct
{
  GtkWidget *content;
  GnOptionBar *option_bar;
  GtkWidget *filter_bar;
  GtkLabel *filters;
  GtkWidget *show_all_button;
  GtkLabel *headline;
  GtkWidget *notes_bar;
  GtkLabel *notes;
  GtkStack *stack;
  GtkWidget *overlay;
  GtkPaned *paned;
  GtkBox *chart_box;
  GtkBox *table_box;
  GnChartView *chart_view;
  GtkLabel *caption;
  GnTableView *table_view;
  GnHoverCard *hover_card;
  AdwStatusPage *status;

  GtkButton *back_button;
  GtkBox *side_box;

  GnDocument *document;
  GnFigure *figure;      /* how the chart on screen is dressed */
  GPtrArray *menu_links; /* those of the context menu that was opened last */
  GnView *view;
  GnRunSet *runs; /* those of the result */
  GnResult *result;
  GnRowKey *kept_row; /* what was selected when the runs changed, until the next result */
  GCancellable *task;
  guint refresh_source;
  gboolean stale;
  gboolean wants_width;
  GnMark described; /* what the hover card shows */
  int split_length; /* of the paned, along its orientation, when it was last allocated */
} GnPagePrivate;

GnPagePrivate *gn_page_get_private (GnPage *self);

/* gn-page-links.c: what clicks and keys do by default, which is to follow the view's links. */
void gn_page_class_init_links (GnPageClass *klass);
void gn_page_update_back_button (GnPage *self);

/* In gn-page-remarks.c. The first needs the template. */
void gn_page_class_init_remarks (GnPageClass *klass);
void gn_page_update_remarks (GnPage *self);
