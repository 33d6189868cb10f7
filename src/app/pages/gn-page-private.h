#pragma once

#include "app/chart/gn-hover-card.h"
#include "app/pages/gn-page.h"

typedef struct
{
  GtkWidget *content;
  GnOptionBar *option_bar;
  GtkWidget *remarks;
  GtkMenuButton *more_button;
  GtkLabel *headline;
  GtkWidget *notes_bar;
  GtkLabel *notes;
  GtkStack *stack;
  GtkWidget *overlay;
  GtkPaned *paned;
  GtkBox *chart_box;
  GtkBox *table_box;
  GnChartView *chart_view;
  GtkWidget *caption_bar;
  GtkLabel *caption;
  GtkMenuButton *unit_button;
  GnTableView *table_view;
  GnHoverCard *hover_card;
  AdwStatusPage *status;

  GtkButton *back_button;
  GtkToggleButton *table_button;
  GtkBox *key_box;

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
  gboolean is_prepared;
  GnMark described; /* what the hover card shows */

  guint n_asked_columns;
  gboolean wants_width;
  gboolean has_chosen_fold; /* the user has said whether the table shows */
  gboolean is_splitting;    /* the change that is being signalled is not the user's */
  int split_length;         /* of the paned, along its orientation, when it was last allocated */
  double dragged_share;     /* of that, for the chart; 0 until the user drags the handle */
  guint n_rows;             /* the most that the table has had for these runs */
} GnPagePrivate;

GnPagePrivate *gn_page_get_private (GnPage *self);

/* gn-page-links.c: what clicks and keys do by default, which is to follow the view's links. */
void gn_page_class_init_links (GnPageClass *klass);
void gn_page_init_links (GnPage *self);
void gn_page_update_back_button (GnPage *self);

/* In gn-page-remarks.c. The first needs the template. */
void gn_page_class_init_remarks (GnPageClass *klass);
void gn_page_init_remarks (GnPage *self);
void gn_page_update_remarks (GnPage *self);
/* Returns: (transfer full): a view's @message, printable, with its flags named as the page's
 * controls are */
char *gn_page_reword (GnPage *self, const char *message);
/* Once the remarks are laid out. */
void gn_page_offer_more (GnPage *self);

/* gn-page-key.c */
void gn_page_update_key (GnPage *self);

/* gn-page-split.c. The last is for just before the page's content is allocated. */
void gn_page_init_split (GnPage *self);
void gn_page_update_split (GnPage *self);
void gn_page_split (GnPage *self, int width, int height);
