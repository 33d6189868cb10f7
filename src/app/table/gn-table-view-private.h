#pragma once

#include "app/table/gn-row-list.h"
#include "app/table/gn-table-view.h"
#include "model/gn-name-set.h"

typedef struct
{
  GnTableView *view;
  guint index; /* in the table */
  GtkColumnViewColumn *widget;
  GHashTable *cells; /* GnTableCell -> its GtkListItem, while they are bound */
  gboolean numeric;
  GnNameSet *names; /* of the cells that have been shown, unless numeric */
  int natural_width;
  int given_width; /* the widget has another once the user has resized it */
} GnShownColumn;

struct _GnTableView
{
  AdwBin parent_instance;

  GtkColumnView *column_view;
  GtkSingleSelection *selection;
  GtkSelectionModel *several; /* nullable: takes the place of @selection */
  GtkBitset *chosen;          /* the rows that are selected in it */
  GnRowList *rows;
  GPtrArray *columns;
  char *column_signature;
  guint squeeze_source;

  GnTable *table;
  GnTreeValues *tree;
  guint32 selected;
  GnShownColumn *sort_column;
  gboolean descending;
  gboolean updating; /* the change that is being signalled is not the user's */
};

/* Returns: (transfer full): what makes and fills the cells of @column */
GtkListItemFactory *gn_shown_column_create_factory (GnShownColumn *column);

/* gn-table-columns.c */
void gn_table_view_class_init_columns (GtkWidgetClass *klass);
void gn_table_view_init_columns (GnTableView *self);
void gn_table_view_update_columns (GnTableView *self);
void gn_table_view_remove_columns (GnTableView *self);

/* gn-table-menu.c */
void gn_table_view_class_init_menu (GtkWidgetClass *klass);
void gn_table_view_init_menu (GnTableView *self);

/* gn-table-widths.c */
void gn_table_view_fit_columns (GnTableView *self);
void gn_table_view_queue_squeeze (GnTableView *self);
