#pragma once

#include "app/pages/routines/gn-breadcrumb.h"
#include "app/pages/routines/gn-routines-page.h"

typedef enum
{
  GN_TABLE_OF_TREE,
  GN_TABLE_OF_NAMES,
  GN_TABLE_OF_CALLERS,
} GnTableMode;

struct _GnRoutinesPage
{
  GnPage parent_instance;

  GnBreadcrumb *breadcrumb;
  AdwAnimation *animation;

  GnTreeValues *values;
  guint32 root;
  guint32 previous_root; /* where the animation starts */
  guint32 selected;
  gboolean zooming; /* the "root" option is being set from here */

  /* gn-routines-table.c */
  GnTableMode mode;
  GnResult *listing; /* the answer of the flat or the callers view */
  GCancellable *listing_task;
  char *routine;         /* the name that was selected last */
  gboolean selects_name; /* that name is selected in the flat list, and no one node */

  /* gn-routines-search.c */
  GtkSearchBar *search_bar;
  GtkEditable *search_entry;
  GtkLabel *search_label;
  guint match; /* the one stepped to, or GN_NONE */
  gboolean wants_hot_end;
};

void gn_routines_page_zoom_to (GnRoutinesPage *self, guint32 node);
/* Selects @node (or GN_NONE) in the chart, and with @in_table there too. */
void gn_routines_page_select (GnRoutinesPage *self, guint32 node, gboolean in_table);

/* The table beside the chart. */
void gn_routines_page_class_init_table (GnPageClass *klass);
void gn_routines_page_init_table (GnRoutinesPage *self);
void gn_routines_page_show_table (GnRoutinesPage *self);
void gn_routines_page_select_in_table (GnRoutinesPage *self);

/* Search and the hot path. */
void gn_routines_page_class_init_search (GtkWidgetClass *klass);
void gn_routines_page_init_search (GnRoutinesPage *self);
void gn_routines_page_show_matches (GnRoutinesPage *self);

/* What can be done with the selected routine. */
void gn_routines_page_class_init_actions (GtkWidgetClass *klass);
GtkWidget *gn_routines_page_create_menu (GnRoutinesPage *self);
void gn_routines_page_update_actions (GnRoutinesPage *self);
