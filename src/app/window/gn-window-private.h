#pragma once

#include "app/pages/gn-pages.h"
#include "app/sidebar/gn-sidebar.h"
#include "app/window/gn-banner.h"
#include "app/window/gn-loader.h"
#include "app/window/gn-watcher.h"
#include "app/window/gn-window.h"

struct _GnWindow
{
  AdwApplicationWindow parent_instance;

  AdwViewSwitcherTitle *title;
  AdwSplitButton *open_button;
  AdwSplitButton *export_button;
  GtkStack *stack;
  AdwFlap *flap;
  GnSidebar *sidebar;
  AdwViewStack *view_stack;
  GnLoader *loader;
  GMenu *convert_menu;
  GMenu *recent_menu;
  GMenu *example_menu;
  GnBanner *options_banner;
  GnBanner *reload_banner;

  GnDocument *document;
  GnPages *pages;
  gint64 read_since; /* when reading the open files began */
  GnWatcher *watcher;

  /* Of the load in progress. */
  GnLoadMode load_mode; /* what it does to the open runs */
  gint64 load_began;
  gboolean is_unasked;  /* a change on disk started it, so it must bring up no dialog */
  gboolean has_mounted; /* it has connected to the servers that it needs */
  GCancellable *mount_task;

  GCancellable *copy_task;
};

void gn_window_load (GnWindow *self, GPtrArray *inputs, GnLoadOptions *options, GnLoadMode mode);

/* Asks about the columns of @table, one of @inputs, and then loads those again. */
void gn_window_ask_columns (GnWindow *self, const GnUnmapped *table, GPtrArray *inputs,
                            GnLoadOptions *options);
/* Likewise for the encoding of the files that @opened has refused. */
void gn_window_ask_encoding (GnWindow *self, GnOpened *opened, GPtrArray *inputs,
                             GnLoadOptions *options);

/* Looks out for changes to the files that are open now. */
void gn_window_watch (GnWindow *self);
void gn_window_offer_reload (GnWindow *self);

/* Each adds its actions, in the gn-window-*.c of its concern. */
void gn_window_init_analysis (GnWindow *self);
void gn_window_init_options (GnWindow *self);
void gn_window_init_opening (GnWindow *self);
void gn_window_init_reloading (GnWindow *self);
void gn_window_init_exporting (GnWindow *self);

/* Returns: (transfer full): the last export's size and style, with the legend as it is on screen */
GnFigure *gn_window_create_figure (GnWindow *self);

/* Enables the exports that the page on screen offers. */
void gn_window_update_exporting (GnWindow *self);

void gn_window_enable_action (GnWindow *self, const char *name, gboolean enabled);

/* Ends the wait of gn_window_present_when_loaded(), for a dialog to have a window under it. */
void gn_window_present_once (GnWindow *self);
