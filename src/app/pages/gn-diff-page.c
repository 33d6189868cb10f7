#include "config.h"

#include "app/pages/gn-diff-page.h"

#include "app/pages/routines/gn-breadcrumb.h"
#include "views/compare/gn-diff-view.h"

struct _GnDiffPage
{
  GnPage parent_instance;

  GnBreadcrumb *breadcrumb;
};

G_DEFINE_FINAL_TYPE (GnDiffPage, gn_diff_page, GN_TYPE_PAGE)

/* Returns: (nullable) */
static GnTreeValues *
get_sizes (GnPage *page)
{
  GnResult *result = gn_page_get_result (page);

  return result != NULL ? GN_COMPARE_RESULT (result)->difference->sizes : NULL;
}

static guint32
get_root (GnPage *page)
{
  return GN_COMPARE_RESULT (gn_page_get_result (page))->root;
}

static guint32
node_in_row (GnPage *page, guint32 row)
{
  return g_array_index (GN_COMPARE_RESULT (gn_page_get_result (page))->nodes, guint32, row);
}

/* The view is asked again, since the table and the scale of the colours follow the root. */
static void
zoom_to (GnPage *page, guint32 node)
{
  GnTreeValues *sizes = get_sizes (page);
  g_autofree char *path = NULL;

  if (sizes == NULL)
    return;
  if (node != gn_tree_values_get_home (sizes))
    path = gn_call_tree_dup_path (sizes->tree, node);
  g_object_set (gn_page_get_view (page), "root", path, NULL);
}

static void
gn_diff_page_show_result (GnPage *page, GnResult *result)
{
  GnDiffPage *self = GN_DIFF_PAGE (page);
  GnTreeValues *sizes = get_sizes (page);

  GN_PAGE_CLASS (gn_diff_page_parent_class)->show_result (page, result);
  if (sizes != NULL)
    gn_breadcrumb_set_path (self->breadcrumb, sizes, get_root (page));
}

static void
gn_diff_page_mark_selected (GnPage *page, GnMark mark)
{
  guint32 row = gn_table_get_n_rows (gn_result_get_table (gn_page_get_result (page)));

  while (row-- > 0 && node_in_row (page, row) != mark.item)
    continue;
  gn_table_view_select (gn_page_get_table_view (page), row);
}

static void
gn_diff_page_row_selected (GnPage *page, guint32 row)
{
  guint32 node = node_in_row (page, row);

  gn_chart_view_set_selection (gn_page_get_chart_view (page),
                               (GnMark){ node, get_sizes (page)->nodes[node].name });
}

static void
gn_diff_page_back (GnPage *page)
{
  GnTreeValues *sizes = get_sizes (page);

  if (sizes != NULL && get_root (page) != gn_tree_values_get_home (sizes))
    zoom_to (page, sizes->nodes[get_root (page)].parent);
}

static void
gn_diff_page_reset (GnPage *page)
{
  gn_options_unset (GN_OPTIONS (gn_page_get_view (page)), "root");
}

static void
gn_diff_page_mark_activated (GnPage *page, GnMark mark)
{
  if (mark.item == get_root (page))
    gn_diff_page_back (page);
  else if (mark.item != GN_NONE)
    zoom_to (page, mark.item);
}

static void
gn_diff_page_row_activated (GnPage *page, guint32 row)
{
  zoom_to (page, node_in_row (page, row));
}

static void
gn_diff_page_secondary (GnPage *page, GnMark mark, double x, double y)
{
  gn_diff_page_reset (page);
}

static void
gn_diff_page_class_init (GnDiffPageClass *klass)
{
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  page_class->has_table_beside = TRUE;
  page_class->show_result = gn_diff_page_show_result;
  page_class->mark_selected = gn_diff_page_mark_selected;
  page_class->row_selected = gn_diff_page_row_selected;
  page_class->mark_activated = gn_diff_page_mark_activated;
  page_class->row_activated = gn_diff_page_row_activated;
  page_class->secondary = gn_diff_page_secondary;
  page_class->back = gn_diff_page_back;
  page_class->reset = gn_diff_page_reset;
}

static void
gn_diff_page_init (GnDiffPage *self)
{
  self->breadcrumb = g_object_new (GN_TYPE_BREADCRUMB, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->breadcrumb), "pane-header");
  g_signal_connect_swapped (self->breadcrumb, "chosen", G_CALLBACK (zoom_to), self);
  gtk_box_prepend (gn_page_get_chart_box (GN_PAGE (self)), GTK_WIDGET (self->breadcrumb));
}
