/* The chart of the Routines page: its zoom and its selection. */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include "app/gn-task.h"
#include "app/pages/routines/gn-zoom-animation.h"
#include "charts/tree/gn-flame-chart.h"
#include "model/tree/gn-routine-name.h"
#include "views/tree/gn-tree-root.h"
#include "views/tree/gn-tree-view.h"

G_DEFINE_FINAL_TYPE (GnRoutinesPage, gn_routines_page, GN_TYPE_PAGE)

static GnChartView *
get_chart_view (GnRoutinesPage *self)
{
  return gn_page_get_chart_view (GN_PAGE (self));
}

static GnTreeResult *
get_result (GnRoutinesPage *self)
{
  return GN_TREE_RESULT (gn_page_get_result (GN_PAGE (self)));
}

static gboolean
selects_namesakes (GnRoutinesPage *self)
{
  GnMark mark = gn_chart_view_get_selection (get_chart_view (self));

  return mark.item == GN_NONE && mark.group != GN_NONE;
}

guint32
gn_routines_page_get_routine (GnRoutinesPage *self)
{
  GnTreeValues *values = self->values;
  guint32 name = gn_chart_view_get_selection (get_chart_view (self)).group;
  guint32 heaviest = GN_TREE_TOP;

  if (!selects_namesakes (self))
    return self->selected != GN_NONE ? self->selected : self->root;

  for (guint32 node = GN_TREE_TOP + 1; node < values->nodes[GN_TREE_TOP].end; node++)
    if (values->nodes[node].name == name &&
        (heaviest == GN_TREE_TOP || values->inclusive[node] > values->inclusive[heaviest]))
      heaviest = node;
  return heaviest;
}

static void
follow_selection (GnRoutinesPage *self)
{
  guint32 node = gn_routines_page_get_routine (self);

  gn_routine_actions_set_routine (self->actions, self->values, node, self->root);
  gn_rank_spread_show (self->spread, get_result (self), node, selects_namesakes (self));
}

void
gn_routines_page_select_namesakes (GnRoutinesPage *self, const char *name)
{
  self->selected = GN_NONE;
  gn_chart_view_set_selection (
      get_chart_view (self),
      (GnMark){ GN_NONE, gn_call_tree_find_string (self->values->tree, name) });
  follow_selection (self);
}

void
gn_routines_page_select (GnRoutinesPage *self, guint32 node, gboolean in_table)
{
  self->selected = node;
  gn_chart_view_set_selection (get_chart_view (self),
                               node != GN_NONE ? (GnMark){ node, self->values->nodes[node].name }
                                               : GN_NO_MARK);
  if (in_table)
    gn_routines_page_select_in_table (self);
  follow_selection (self);
}

static void
show_chart (GnRoutinesPage *self)
{
  GArray *more_metrics = get_result (self)->more_metrics;
  g_autoptr (GnChart) chart =
      gn_tree_chart_zoom (gn_result_get_chart (gn_page_get_result (GN_PAGE (self))), self->root);

  gn_page_set_wants_width (GN_PAGE (self), GN_IS_FLAME_CHART (chart));
  gn_page_widen_table (GN_PAGE (self), more_metrics != NULL ? more_metrics->len : 0);
  gn_chart_view_set_chart (get_chart_view (self), chart);
  gn_breadcrumb_set_path (self->breadcrumb, self->values, self->root);
}

/* The table follows afterwards, since filling it would cost the animation its first frames. */
static void
animation_done_cb (GnRoutinesPage *self)
{
  if (self->mode == GN_TABLE_OF_TREE)
    gn_routines_page_show_table (self);
}

void
gn_routines_page_zoom_to (GnRoutinesPage *self, guint32 node)
{
  if (node != self->root && gn_chart_view_get_chart (get_chart_view (self)) != NULL &&
      gn_tree_values_has_node (self->values, node))
    gn_page_set_root (GN_PAGE (self), self->values, node);
}

void
gn_routines_page_go_to (GnRoutinesPage *self, guint32 node)
{
  if (!gn_node_is_within (self->values->nodes, node, self->root))
    gn_routines_page_zoom_to (self, gn_tree_values_get_home (self->values));
  gn_routines_page_select (self, node, TRUE);
}

static guint32
find_root (GnRoutinesPage *self)
{
  return gn_find_nearest_root (self->values,
                               gn_options_get_text (gn_page_get_view (GN_PAGE (self)), "root"));
}

/* Whoever has set the option: this page, the page of the changes, or Back.
 * Returns: whether the result still holds */
static gboolean
follow_root (GnRoutinesPage *self)
{
  guint32 root;

  if (gn_chart_view_get_chart (get_chart_view (self)) == NULL ||
      !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return FALSE;

  root = find_root (self);
  if (root != self->root)
    {
      self->previous_root = self->root;
      self->root = root;
      show_chart (self);
      gn_routines_page_select (self, GN_NONE, FALSE);
      adw_animation_play (self->animation);
    }
  return !get_result (self)->depends_on_root;
}

static void
gn_routines_page_show_result (GnPage *page, GnResult *result)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);
  GnTreeValues *values = result != NULL ? GN_TREE_RESULT (result)->values : NULL;
  GnMatches *matches = result != NULL ? GN_TREE_RESULT (result)->matches : NULL;
  g_autofree char *selected_path =
      self->selected != GN_NONE ? gn_call_tree_dup_path (self->values->tree, self->selected) : NULL;
  guint32 selected = GN_NONE;
  gboolean is_there = FALSE;

  g_set_object (&self->values, values);
  self->previous_root = self->root = GN_TREE_TOP;
  if (values != NULL && gn_result_get_chart (result) != NULL)
    {
      /* The user may have zoomed since the view was asked. */
      self->previous_root = self->root = find_root (self);
      show_chart (self);
    }
  else
    {
      gn_chart_view_set_chart (get_chart_view (self), NULL);
    }

  if (values != NULL && selected_path != NULL)
    selected = gn_tree_values_follow_path (values, selected_path, &is_there);
  gn_routines_page_select (self, is_there ? selected : GN_NONE, FALSE);
  gn_zoom_animation_stop (self->animation);
  gn_routines_page_show_table (self);
  gn_routine_search_set_matches (self->search, matches, values);
  gn_routines_page_show_hot_end (self, matches);
  if (gn_chart_view_get_chart (get_chart_view (self)) != NULL)
    gn_page_correct_root (page, values, self->root);
}

static gboolean
gn_routines_page_follow_option (GnPage *page, const char *option)
{
  /* A path means something else upside down. */
  if (g_str_equal (option, "invert"))
    gn_options_unset (GN_OPTIONS (gn_page_get_view (page)), "root");
  return g_str_equal (option, "root") && follow_root (GN_ROUTINES_PAGE (page));
}

static void
gn_routines_page_back (GnPage *page)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (self->values != NULL && self->root != gn_tree_values_get_home (self->values))
    gn_routines_page_zoom_to (self, self->values->nodes[self->root].parent);
}

static void
gn_routines_page_reset (GnPage *page)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (self->values == NULL)
    return;

  gn_routines_page_select (self, GN_NONE, TRUE);
  gn_routines_page_zoom_to (self, gn_tree_values_get_home (self->values));
  gn_options_unset (GN_OPTIONS (gn_page_get_view (page)), "hot-path");
}

static void
gn_routines_page_secondary (GnPage *page, GnMark mark, double x, double y)
{
  gn_routines_page_reset (page);
}

static void
gn_routines_page_mark_selected (GnPage *page, GnMark mark)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  /* A self value stands for its routine. */
  if (mark.group == GN_GROUP_SELF)
    gn_chart_view_select_item (get_chart_view (self), mark.item);
  self->selected = mark.item;
  gn_routines_page_select_in_table (self);
  follow_selection (self);
}

static void
gn_routines_page_mark_activated (GnPage *page, GnMark mark)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (mark.item == self->root && mark.group != GN_GROUP_SELF)
    gn_routines_page_back (page);
  else if (mark.item != GN_NONE)
    gn_routines_page_zoom_to (self, mark.item);
}

static void
reset_zoom_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_routines_page_reset (GN_PAGE (widget));
}

static void
gn_routines_page_constructed (GObject *object)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (object);
  GnPage *page = GN_PAGE (object);

  G_OBJECT_CLASS (gn_routines_page_parent_class)->constructed (object);

  self->actions = gn_routine_actions_new (page);
  gn_routines_page_init_table (self);
  self->spread = gn_rank_spread_new (gn_page_get_view (page));
  gtk_box_append (gn_page_get_table_box (page), GTK_WIDGET (self->spread));
  gn_routines_page_init_hot_path (self);
  self->search = gn_routine_search_add (page);
  g_signal_connect_swapped (self->search, "found", G_CALLBACK (gn_routines_page_go_to), self);
}

static void
gn_routines_page_dispose (GObject *object)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (object);

  gn_task_cancel (&self->listing_task);
  g_clear_object (&self->actions);
  g_clear_object (&self->animation);
  g_clear_object (&self->listing);
  g_clear_object (&self->values);
  g_clear_pointer (&self->routine, g_free);

  G_OBJECT_CLASS (gn_routines_page_parent_class)->dispose (object);
}

static void
gn_routines_page_class_init (GnRoutinesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = gn_routines_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = gn_routines_page_dispose;
  page_class->has_table_beside = TRUE;
  page_class->show_result = gn_routines_page_show_result;
  page_class->follow_option = gn_routines_page_follow_option;
  page_class->mark_selected = gn_routines_page_mark_selected;
  page_class->mark_activated = gn_routines_page_mark_activated;
  page_class->secondary = gn_routines_page_secondary;
  page_class->back = gn_routines_page_back;
  page_class->reset = gn_routines_page_reset;

  gtk_widget_class_install_action (widget_class, "routines.reset-zoom", NULL, reset_zoom_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "routines.reset-zoom",
                                       NULL);
  gn_routines_page_class_init_table (page_class);
}

static void
gn_routines_page_init (GnRoutinesPage *self)
{
  self->selected = GN_NONE;

  self->breadcrumb = g_object_new (GN_TYPE_BREADCRUMB, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->breadcrumb), "pane-header");
  g_signal_connect_swapped (self->breadcrumb, "chosen", G_CALLBACK (gn_routines_page_zoom_to),
                            self);
  gtk_box_prepend (gn_page_get_chart_box (GN_PAGE (self)), GTK_WIDGET (self->breadcrumb));

  self->animation = gn_zoom_animation_new (get_chart_view (self), &self->previous_root);
  g_signal_connect_object (self->animation, "done", G_CALLBACK (animation_done_cb), self,
                           G_CONNECT_SWAPPED);
}
