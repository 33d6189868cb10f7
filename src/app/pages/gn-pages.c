#include "config.h"

#include "app/pages/gn-pages.h"

#include <glib/gi18n.h>

#include "app/pages/gn-categories-page.h"
#include "app/pages/gn-kernels-page.h"
#include "app/pages/gn-metrics-page.h"
#include "app/pages/gn-overview-page.h"
#include "app/pages/gn-power-page.h"
#include "app/pages/gn-timeline-page.h"
#include "app/pages/routines/gn-diff-page.h"
#include "app/pages/routines/gn-routines-page.h"
#include "views/gpu/gn-dispatch-view.h"

#define MAX_VIEWS 8

typedef struct
{
  const char *id;           /* of the view */
  const char *title;        /* needed where a tab has several views */
  GType (*get_type) (void); /* NULL for a plain GnPage */
} ViewInfo;

static const struct
{
  const char *name;
  const char *title;
  ViewInfo views[MAX_VIEWS];
} tabs[] = {
  { "overview", N_ ("Overview"), { { "summary", NULL, gn_overview_page_get_type } } },
  { "routines",
    N_ ("Routines"),
    { { "tree", N_ ("Profile"), gn_routines_page_get_type },
      { "diff", N_ ("Changes"), gn_diff_page_get_type } } },
  { "timeline",
    N_ ("Timeline"),
    { { "timeline", N_ ("Tracks"), gn_timeline_page_get_type },
      { "activity", N_ ("Activity") },
      { "energy", N_ ("Energy") } } },
  { "categories",
    N_ ("Categories"),
    { { "breakdown", N_ ("Bars"), gn_categories_page_get_type }, { "phases", N_ ("By Size") } } },
  { "balance", N_ ("Balance"), { { "work", N_ ("Work") }, { "imbalance", N_ ("Details") } } },
  { "scaling", N_ ("Scaling"), { { "scaling" } } },
  { "frequency",
    N_ ("Sweep"),
    { { "configurations", N_ ("Configurations") },
      { "sweep", N_ ("Panels") },
      { "heat-map", N_ ("Heat Map") },
      { "optimum", N_ ("Best Setting") },
      { "savings", N_ ("Savings") },
      { "compare-sweeps", N_ ("Compare") } } },
  { "power", N_ ("Power"), { { "power", NULL, gn_power_page_get_type } } },
  { "kernels", N_ ("Kernels"), { { "kernels", NULL, gn_kernels_page_get_type } } },
  { "counters",
    N_ ("Counters"),
    { { "limits", N_ ("Limits"), gn_kernels_page_get_type },
      { "memory", N_ ("Memory") },
      { "roofline", N_ ("Roofline"), gn_kernels_page_get_type },
      { "metrics", N_ ("Metrics"), gn_metrics_page_get_type },
      { "counters", N_ ("Raw") } } },
};

/* Each tab is a GtkStack of its views' pages, which are made when it is first shown. */
struct _GnPages
{
  GObject parent_instance;

  AdwViewStack *stack;
  GnDocument *document;
  gboolean was_empty;
  gboolean is_arranging; /* the stack goes through tabs that will not stay on screen */
  gboolean awaits_other; /* a baseline was marked, but no other run has been current since */
};

enum
{
  SIGNAL_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnPages, gn_pages, G_TYPE_OBJECT)

static gpointer
get_view (GnPages *self, const char *id)
{
  return gn_document_get_view (self->document, id);
}

static void
changed_cb (GnPages *self)
{
  GnPage *page = gn_pages_get_shown (self);

  if (self->is_arranging)
    return;
  gn_document_set_shown (self->document, page != NULL ? gn_page_get_view (page) : NULL);
  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
}

/* A page that a finding leads to is set to show it. What the user has built up there, such as a
 * list of hidden routines, stays, and the page says so. */
static gboolean
is_kept_for_finding (const GnOption *option)
{
  return option->kind == GN_OPTION_LIST || option->is_premise ||
         g_str_equal (option->name, "baseline");
}

/* Another page keeps what the user chose there, as far as the link does not say otherwise. */
static void
follow_link_cb (GnPages *self, const GnLink *link, GnPage *from)
{
  GnPage *page = gn_pages_show (self, gn_view_get_id (GN_VIEW (link->target)));
  g_autoptr (GPtrArray) options = gn_options_list (link->target);

  if (page == NULL)
    return;
  gn_document_set_current (self->document, gn_document_get_id (self->document, link->run));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = options->pdata[i];

      if (page == from || gn_options_is_set (link->target, option->name) ||
          (GN_VIEW_GET_CLASS (gn_page_get_view (from))->uses_peers &&
           !is_kept_for_finding (option)))
        gn_options_assign_one (GN_OPTIONS (gn_page_get_view (page)), link->target, option->name);
    }
}

static void
share_premise (GnPages *self, GnOptions *changed, const char *name)
{
  GPtrArray *views = gn_document_get_views (self->document);

  for (guint i = 0; i < views->len; i++)
    if (gn_options_find (views->pdata[i], name) != NULL &&
        gn_options_find (views->pdata[i], name)->is_premise)
      gn_options_assign_one (views->pdata[i], changed, name);
}

/* The pages that list kernels show the chosen ones as a selection, and stay whole. */
static gboolean
is_narrowed (GnOptions *view, const char *option)
{
  const char *kept = GN_VIEW_GET_CLASS (view)->toolbar_option;

  return !g_str_equal (option, "kernel") || g_strcmp0 (kept, option) == 0;
}

/* Views of one family, such as the sweep and its best setting, answer about the same choice. */
static void
share_option_cb (GnPages *self, GParamSpec *pspec, GnOptions *changed)
{
  const GnOption *option = gn_options_find (changed, pspec->name);
  /* A stored analysis may have each view zoomed to another place. */
  gboolean moves = option->is_place && !gn_document_is_restoring (self->document);

  if (option->is_premise)
    share_premise (self, changed, pspec->name);
  /* An analysis may have its choice of kernels for only some of the views, which must keep it. */
  if (pspec->owner_type == GN_TYPE_DISPATCH_VIEW &&
      (!is_narrowed (changed, pspec->name) || gn_document_is_restoring (self->document)))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      gboolean is_in_tab = FALSE;

      for (const ViewInfo *info = tabs[i].views; info->id != NULL; info++)
        is_in_tab |= get_view (self, info->id) == changed;
      for (const ViewInfo *info = tabs[i].views; is_in_tab && info->id != NULL; info++)
        {
          GnOptions *view = get_view (self, info->id);

          if (pspec->owner_type == GN_TYPE_DISPATCH_VIEW && !is_narrowed (view, pspec->name))
            continue;
          if (G_TYPE_CHECK_INSTANCE_TYPE (view, pspec->owner_type) ||
              (moves && gn_options_find (view, pspec->name) == option))
            gn_options_assign_one (view, changed, pspec->name);
        }
    }
}

static GtkStack *
get_tab (GnPages *self, gsize index)
{
  return GTK_STACK (adw_view_stack_get_child_by_name (self->stack, tabs[index].name));
}

static GtkWidget *
add_page (GnPages *self, GtkStack *tab, const ViewInfo *info)
{
  GtkWidget *page =
      g_object_new (info->get_type != NULL ? info->get_type () : GN_TYPE_PAGE, "document",
                    self->document, "view", get_view (self, info->id), "visible", FALSE, NULL);

  if (GN_IS_KERNELS_PAGE (page))
    gn_kernels_page_set_target (GN_KERNELS_PAGE (page), get_view (self, "memory"));
  g_signal_connect_object (page, "notify::result", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "follow-link", G_CALLBACK (follow_link_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_stack_add_titled (tab, page, info->id, info->title != NULL ? _ (info->title) : "");
  return page;
}

static void
show_switchers (GtkStack *tab, gboolean shown)
{
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (tab)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    gn_option_bar_set_siblings (gn_page_get_option_bar (GN_PAGE (page)), shown ? tab : NULL);
}

static gboolean
is_offered (GnPages *self, const ViewInfo *info)
{
  return gn_view_has_enough_runs (get_view (self, info->id), gn_document_get_runs (self->document));
}

static gboolean
offers_tab (GnPages *self, gsize index)
{
  for (const ViewInfo *info = tabs[index].views; info->id != NULL; info++)
    if (is_offered (self, info))
      return TRUE;
  return FALSE;
}

/* A stack cannot reorder its pages, so those before one on offer are made too. */
static void
fill_tab (GnPages *self, gsize index)
{
  const ViewInfo *views = tabs[index].views;
  GtkStack *tab = get_tab (self, index);
  guint n_offered = 0, n_needed = 0;

  for (guint i = 0; views[i].id != NULL; i++)
    if (is_offered (self, &views[i]))
      {
        n_offered++;
        n_needed = i + 1;
      }
  for (guint i = 0; views[i].id != NULL; i++)
    {
      GtkWidget *page = gtk_stack_get_child_by_name (tab, views[i].id);

      if (page == NULL && i < n_needed)
        page = add_page (self, tab, &views[i]);
      if (page == NULL)
        continue;
      gtk_widget_set_visible (page, is_offered (self, &views[i]));
      /* The switcher goes by this, not by the widget. */
      gtk_stack_page_set_visible (gtk_stack_get_page (tab, page), gtk_widget_get_visible (page));
    }
  show_switchers (tab, n_offered > 1);
}

/* Returns: (nullable): the page of the view @id, if that is on offer */
static GtkWidget *
ensure_page (GnPages *self, const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    for (const ViewInfo *info = tabs[i].views; info->id != NULL; info++)
      if (g_str_equal (info->id, id) && is_offered (self, info))
        {
          fill_tab (self, i);
          return gtk_stack_get_child_by_name (get_tab (self, i), id);
        }
  return NULL;
}

static void
tab_shown_cb (GnPages *self)
{
  if (self->is_arranging)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    if (GTK_WIDGET (get_tab (self, i)) == adw_view_stack_get_visible_child (self->stack))
      fill_tab (self, i);
  changed_cb (self);
}

static gboolean
may_have_findings (GnPages *self)
{
  GPtrArray *views = gn_document_get_views (self->document);

  for (guint i = 0; i < views->len; i++)
    if (GN_VIEW_GET_CLASS (views->pdata[i])->find_in_run != NULL &&
        gn_view_has_enough_runs (views->pdata[i], gn_document_get_runs (self->document)))
      return TRUE;
  return FALSE;
}

/* The overview, unless it would be empty. Returns: (nullable) */
static GtkWidget *
find_first_tab (GnPages *self)
{
  for (gsize i = may_have_findings (self) ? 0 : 1; i < G_N_ELEMENTS (tabs); i++)
    if (offers_tab (self, i))
      return GTK_WIDGET (get_tab (self, i));
  return NULL;
}

static void
runs_changed_cb (GnPages *self)
{
  GtkWidget *shown = self->was_empty ? NULL : adw_view_stack_get_visible_child (self->stack);

  self->is_arranging = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      GtkWidget *tab = GTK_WIDGET (get_tab (self, i));
      gboolean offered = offers_tab (self, i);

      if (gtk_widget_get_first_child (tab) != NULL)
        fill_tab (self, i);
      adw_view_stack_page_set_visible (adw_view_stack_get_page (self->stack, tab), offered);
      if (!offered && tab == shown)
        shown = NULL;
    }
  if (shown == NULL)
    shown = find_first_tab (self);
  if (shown != NULL)
    adw_view_stack_set_visible_child (self->stack, shown);
  self->is_arranging = FALSE;

  self->was_empty = gn_document_get_n_runs (self->document) == 0;
  tab_shown_cb (self);
}

/* Once a baseline is marked, the routines of any other run are shown as changes against it. */
static void
follow_baseline_cb (GnPages *self)
{
  GnRunId baseline = gn_document_get_baseline (self->document);
  GtkWidget *page;

  if (self->awaits_other && baseline != gn_document_get_current (self->document) &&
      (page = ensure_page (self, "diff")) != NULL)
    {
      gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (page)), page);
      self->awaits_other = FALSE;
    }
}

static void
baseline_marked_cb (GnPages *self)
{
  self->awaits_other = gn_document_get_baseline (self->document) != GN_NO_RUN;
  follow_baseline_cb (self);
}

static void
shown_changed_cb (GnPages *self)
{
  GnView *view = gn_document_get_shown (self->document);
  GnPage *page = gn_pages_get_shown (self);

  if (view == (page != NULL ? gn_page_get_view (page) : NULL))
    return;
  if (view == NULL || gn_pages_show (self, gn_view_get_id (view)) == NULL)
    changed_cb (self);
}

static void
replaced_cb (GnPages *self)
{
  self->was_empty = TRUE;
  self->awaits_other = FALSE;
}

static void
gn_pages_finalize (GObject *object)
{
  GnPages *self = GN_PAGES (object);

  /* A switcher holds the stack that it is in. */
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    show_switchers (get_tab (self, i), FALSE);
  g_object_unref (self->document);

  G_OBJECT_CLASS (gn_pages_parent_class)->finalize (object);
}

static void
gn_pages_class_init (GnPagesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_pages_finalize;

  signals[SIGNAL_CHANGED] = g_signal_new ("changed", GN_TYPE_PAGES, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_pages_init (GnPages *self)
{
}

GnPages *
gn_pages_new (AdwViewStack *stack, GnDocument *document)
{
  GnPages *self = g_object_new (GN_TYPE_PAGES, NULL);
  GPtrArray *views = gn_document_get_views (document);

  self->stack = stack;
  self->document = g_object_ref (document);
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      GtkWidget *tab =
          g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
      g_autofree char *icon = g_strdup_printf ("gn-%s-symbolic", tabs[i].name);

      g_signal_connect_object (tab, "notify::visible-child", G_CALLBACK (changed_cb), self,
                               G_CONNECT_SWAPPED);
      adw_view_stack_add_titled_with_icon (stack, tab, tabs[i].name, _ (tabs[i].title), icon);
    }

  for (guint i = 0; i < views->len; i++)
    g_signal_connect_object (views->pdata[i], "notify", G_CALLBACK (share_option_cb), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (stack, "notify::visible-child", G_CALLBACK (tab_shown_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "runs-changed", G_CALLBACK (runs_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "replaced", G_CALLBACK (replaced_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "baseline-marked", G_CALLBACK (baseline_marked_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "current-changed", G_CALLBACK (follow_baseline_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "shown-changed", G_CALLBACK (shown_changed_cb), self,
                           G_CONNECT_SWAPPED);
  runs_changed_cb (self);
  return self;
}

GnPage *
gn_pages_get_shown (GnPages *self)
{
  GtkWidget *tab = adw_view_stack_get_visible_child (self->stack);

  return tab != NULL ? GN_PAGE (gtk_stack_get_visible_child (GTK_STACK (tab))) : NULL;
}

GnPage *
gn_pages_show (GnPages *self, const char *id)
{
  GtkWidget *page;

  self->is_arranging = TRUE;
  page = ensure_page (self, id);
  if (page != NULL)
    {
      gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (page)), page);
      adw_view_stack_set_visible_child (self->stack, gtk_widget_get_parent (page));
    }
  self->is_arranging = FALSE;
  if (page != NULL)
    changed_cb (self);
  return GN_PAGE (page);
}

void
gn_pages_show_tab (GnPages *self, int position, gboolean is_relative)
{
  GtkWidget *offered[G_N_ELEMENTS (tabs)];
  int n_offered = 0, shown = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      GtkWidget *tab = GTK_WIDGET (get_tab (self, i));

      if (tab == adw_view_stack_get_visible_child (self->stack))
        shown = n_offered;
      if (adw_view_stack_page_get_visible (adw_view_stack_get_page (self->stack, tab)))
        offered[n_offered++] = tab;
    }
  if (is_relative && n_offered > 0)
    position = (shown + n_offered + position % n_offered) % n_offered;
  if (position >= 0 && position < n_offered)
    adw_view_stack_set_visible_child (self->stack, offered[position]);
}
