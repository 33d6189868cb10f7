#pragma once

#include "app/pages/gn-pages.h"
#include "app/sidebar/gn-sidebar.h"
#include "app/window/gn-banner.h"
#include "app/window/gn-loader.h"
#include "app/window/gn-text-switcher.h"
#include "app/window/gn-watcher.h"
#include "app/window/gn-window.h"
#include "document/gn-draft.h"
#include "document/gn-history.h"

/* A load that was asked for. */
typedef struct
{
  GnLoadMode mode;
  GPtrArray *inputs;      /* GFile; reading again takes in those that are open by then */
  GnLoadOptions *options; /* (nullable): NULL for those of the document by then */
  GnDraft *draft;         /* (nullable): what it recovers */
  gboolean is_unasked;    /* a change on disk started it, so it must bring up no dialog */
  gboolean has_mounted;   /* it has connected to the servers that it needs */
} GnLoadRequest;

/* @inputs, @options: (nullable): are copied */
GnLoadRequest *gn_load_request_new (GnLoadMode mode, GPtrArray *inputs, GnLoadOptions *options);
/* Returns: (transfer full): a new request for the same */
GnLoadRequest *gn_load_request_retry (const GnLoadRequest *request);
void gn_load_request_free (gpointer data);

/* What follows once unsaved work is out of the way. @data: (transfer full) */
typedef void (*GnProceedFunc) (GnWindow *self, gpointer data);

struct _GnWindow
{
  AdwApplicationWindow parent_instance;

  GtkWidget *switchers_bin;
  AdwViewSwitcher *switcher;
  GnTextSwitcher *text_switcher;
  AdwViewSwitcherBar *switcher_bar;
  GtkWidget *modified_mark;
  GtkLabel *name_label;
  GtkLabel *run_label;
  GtkWidget *warning_button;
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
  GnBanner *draft_banner;

  GnDocument *document;
  GnHistory *history;
  GnPages *pages;
  GnWatcher *watcher;
  AdwToast *edit_toast;   /* (weak) (nullable): about the latest step */
  gboolean wants_sidebar; /* where the window is wide enough for it */
  guint n_runs;           /* when the sidebar was last arranged */

  GnLoadRequest *request; /* (nullable): the load in progress, or else the last one */
  GQueue waiting;         /* GnLoadRequest: those that follow it */
  GCancellable *mount_task;

  GFile *analysis;  /* (nullable): where Save writes to */
  guint n_replaced; /* tells whether the work is still that of which a save has ended */
  gboolean is_saving;
  gboolean is_asking;   /* whether to save */
  gboolean may_discard; /* the user has given up the work as it is */

  GnDraft *draft;  /* (nullable): of the unsaved work */
  GnDraft *orphan; /* (nullable): the one on offer */
  GCancellable *orphan_task, *draft_task;
  guint draft_source;
  gboolean is_draft_stale, has_draft_failed;

  GCancellable *copy_task;

  GtkWindow *figure_dialog; /* (weak) (nullable): the editor, or the list of saved figures */
  GHashTable *figure_names; /* a view's id -> the saved figure that its page last showed */
  gboolean wants_editor;    /* once the page has the chart of the figure that is being opened */
  GCancellable *figure_task;
};

/* Opening ends all other loads; adding and reading again wait for them. @request: (transfer full)
 */
void gn_window_load (GnWindow *self, GnLoadRequest *request);
/* Likewise, but asks first if that would replace unsaved work. */
void gn_window_ask_and_load (GnWindow *self, GnLoadRequest *request);

/* Calls @proceed at once if nothing is unsaved, else when the user has saved or given up the work.
 * @free_data: (nullable): frees @data if @proceed is never called */
void gn_window_secure_work (GnWindow *self, GnProceedFunc proceed, gpointer data,
                            GDestroyNotify free_data);
/* Follows the replacing of the document. @analysis: (nullable): its file
 * @draft: (nullable): what it was recovered from */
void gn_window_begin_work (GnWindow *self, GFile *analysis, GnDraft *draft);
/* Returns: (transfer full) (nullable): the printable name of the analysis, or of what is open */
char *gn_window_dup_name (GnWindow *self);

void gn_window_discard_draft (GnWindow *self);
/* Looks for work that a crash has left, and offers it. */
void gn_window_offer_orphan (GnWindow *self);

/* Asks about the columns of @table, which the last load has met, and then repeats that load. */
void gn_window_ask_columns (GnWindow *self, GnUnmapped *table);
/* Likewise for the encoding of the files that @opened has refused. */
void gn_window_ask_encoding (GnWindow *self, GnOpened *opened);

/* Looks out for changes to the files that are open now. */
void gn_window_watch (GnWindow *self);
void gn_window_offer_reload (GnWindow *self);

/* Each adds its actions, in the gn-window-*.c of its concern. */
void gn_window_init_command (GnWindow *self);
void gn_window_init_drafts (GnWindow *self);
void gn_window_init_header (GnWindow *self);
void gn_window_init_history (GnWindow *self);
void gn_window_init_saving (GnWindow *self);
void gn_window_init_options (GnWindow *self);
void gn_window_init_opening (GnWindow *self);
void gn_window_init_reloading (GnWindow *self);
void gn_window_init_exporting (GnWindow *self);
void gn_window_init_figures (GnWindow *self);

/* Enables the exports that the page on screen offers. */
void gn_window_update_exporting (GnWindow *self);

void gn_window_enable_action (GnWindow *self, const char *name, gboolean enabled);

/* Ends the wait of gn_window_present_when_loaded(), for a dialog to have a window under it. */
void gn_window_present_once (GnWindow *self);
